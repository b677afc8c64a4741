"""The Python that a match runs: a fingerprint of it, and plug-ins packed for other machines."""

from __future__ import annotations

import functools
import hashlib
import importlib
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...behaviours import Plugin
from ...engine.contract import Game
from ..plugins import load_plugins
from .data_files import named_files

_ROOT = Path(__file__).resolve().parents[2]
_OWN_FOLDERS = ("engine", "behaviours", "learners", "games/kit")
# Drawing decides no result, and a level counts only for the matches that are played on it.
_LEFT_OUT = {"window", "screen", "levels"}
_unpacked: list[tempfile.TemporaryDirectory[str]] = []


@dataclass(frozen=True)
class PackedPlugin:
    """`files` are the plug-in and the modules that it has imported from its own folder, and
    `data` the other files that it reads there."""

    path: str
    files: tuple[tuple[str, bytes], ...]
    data: tuple[tuple[str, bytes], ...]

    @property
    def folder(self) -> Path:
        return Path(self.path).resolve().parent


@dataclass(frozen=True)
class Code:
    """`package` is an installed game's, and `installed` a hash of it and of Pardner."""

    package: str
    installed: str
    plugins: tuple[PackedPlugin, ...]

    @functools.cached_property
    def fingerprint(self) -> str:
        packed = (data for plugin in self.plugins for _, data in plugin.files + plugin.data)
        return _hash([self.installed.encode(), *packed])


def code_of(game: Game, paths: Sequence[Path], data: Sequence[Path]) -> Code:
    """Call it once the game's `playable` has been loaded, which may import more modules."""
    plugins, module = tuple(_pack(path, data) for path in paths), game.facts.__module__
    packed = {each.folder / name for each in plugins for name, _ in each.files}
    is_packed = Path(sys.modules[module].__file__ or "").resolve() in packed
    package = "" if is_packed else _game_package(module)
    return Code(package, installed_hash(package), plugins)


def _game_package(module: str) -> str:
    parts = module.split(".")
    if parts[0] != __name__.partition(".")[0]:
        return parts[0]
    return ".".join(parts[:3]) if parts[1] == "games" else ""


@functools.cache
def installed_hash(package: str) -> str:
    places = [_ROOT / folder for folder in _OWN_FOLDERS]
    if package:
        module = importlib.import_module(package)
        places += map(Path, getattr(module, "__path__", [module.__file__]))
    files = (file for place in places for file in _sources(place))
    return _hash(file.read_bytes().replace(b"\r\n", b"\n") for file in files)


def _sources(place: Path) -> Iterator[Path]:
    if place.is_file():
        yield place
    for file in sorted([*place.rglob("*.py"), *place.rglob("*.yaml")], key=Path.as_posix):
        if not _LEFT_OUT.intersection(file.relative_to(place).parts):
            yield file


def _hash(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()


def _pack(path: Path, listed: Sequence[Path]) -> PackedPlugin:
    folder = path.resolve().parent
    names = {path.resolve().name}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        stem = name.replace(".", "/")
        for relative in (f"{stem}.py", f"{stem}/__init__.py"):
            if file == str(folder / relative):
                names.add(relative)
    ordered = sorted(names, key=lambda name: (name != path.resolve().name, name))
    files = tuple((name, (folder / name).read_bytes()) for name in ordered)
    found = {*named_files(folder, [source for _, source in files]), *listed}
    inside = (each.relative_to(folder).as_posix() for each in found if each.is_relative_to(folder))
    data = tuple((name, (folder / name).read_bytes()) for name in sorted(set(inside) - names))
    return PackedPlugin(str(path), files, data)


@functools.lru_cache(maxsize=1)
def open_plugins(packed: tuple[PackedPlugin, ...], is_local: bool) -> list[Plugin]:
    """In a worker. A local one uses the files where they are, unless they have changed."""
    if is_local and all(map(_is_unchanged, packed)):
        return load_plugins(Path(plugin.path) for plugin in packed)
    _forget_unpacked()
    return load_plugins(map(_unpack, packed))


def _is_unchanged(plugin: PackedPlugin) -> bool:
    files = ((plugin.folder / name, data) for name, data in plugin.files)
    return all(file.is_file() and file.read_bytes() == data for file, data in files)


def _unpack(plugin: PackedPlugin) -> Path:
    _unpacked.append(tempfile.TemporaryDirectory(prefix="pardner-"))
    folder = Path(_unpacked[-1].name).resolve()
    for name, data in plugin.files + plugin.data:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    sys.path.insert(0, str(folder))
    return folder / plugin.files[0][0]


def _forget_unpacked() -> None:
    """A cluster's worker outlives a study, and the next may send new versions of the modules."""
    while _unpacked:
        with _unpacked.pop() as name:
            folder = Path(name).resolve()
            sys.path.remove(str(folder))
            for key, module in list(sys.modules.items()):
                file = getattr(module, "__dict__", {}).get("__file__")
                if isinstance(file, str) and Path(file).is_relative_to(folder):
                    del sys.modules[key]
