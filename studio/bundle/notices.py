"""The licences of all that is in a bundle, which must go with any copy of it.

Each file is traced to whatever installed it, so nothing that a library brings along is missed.
"""

from __future__ import annotations

import contextlib
import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)(?!.*\.pyc?$)", re.IGNORECASE)
_SHARED_TEXT = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")
# They are in every bundle, though no file of theirs is copied as it stands.
_ALWAYS = ("pardner", "pyinstaller")
# A name, the files that it covers, and its text.
Notice = tuple[str, set[Path], str]


def notices(files: Iterable[Path]) -> tuple[str, list[Path]]:
    """Gives the text, and the files whose licence could not be found."""
    unknown = {each.resolve() for each in files}
    texts: dict[str, str] = {}
    for find in (_python_packages, _conda_packages, _python, _debian_packages):
        for name, covered, text in list(find(unknown)):
            if text.strip():
                texts[name] = text
                unknown -= covered
    shared = {path for text in texts.values() for path in _SHARED_TEXT.findall(text)}
    texts |= {path: _text([Path(path)]) for path in sorted(shared)}
    parts = (f"==== {name} ====\n\n{text}\n\n" for name, text in texts.items())
    return "".join(parts), sorted(unknown)


def _python_packages(files: set[Path]) -> Iterator[Notice]:
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        home = Path(str(package.locate_file(""))).resolve()
        own = [home / each for each in package.files or ()]
        if (covered := files.intersection(own)) or package.name.lower() in _ALWAYS:
            text = _text(each for each in own if _LICENCE_FILE.match(each.name))
            yield f"{package.name} {package.version}", covered, text or _stated(package)


def _conda_packages(files: set[Path]) -> Iterator[Notice]:
    home = Path(sys.base_prefix).resolve()
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if covered := files.intersection(home / each for each in package["files"]):
            texts = Path(package.get("extracted_package_dir", home), "info", "licenses").rglob("*")
            yield f"{package['name']} {package['version']}", covered, _text(sorted(texts))


def _python(files: set[Path]) -> Iterator[Notice]:
    """On Windows and macOS, its licence has those of the libraries that come with it."""
    home, library = Path(sys.base_prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    own = home if home != Path("/usr") else library
    covered = {each for each in files if each.is_relative_to(own)}
    if covered := {each for each in covered if "site-packages" not in each.parts}:
        yield "Python", covered, _text([*home.glob("LICENSE*.txt"), library / "LICENSE.txt"])


def _debian_packages(files: set[Path]) -> Iterator[Notice]:
    for file in sorted(files):
        # A package may know it by a path with no /usr.
        command = ["dpkg", "--search", str(file), str(file).removeprefix("/usr")]
        with contextlib.suppress(OSError):
            if found := subprocess.run(command, capture_output=True, text=True).stdout:
                name = found.partition(":")[0]
                yield name, {file}, _text([Path("/usr/share/doc", name, "copyright")])


def _stated(package: Distribution) -> str:
    fields = package.metadata.json
    return str(fields.get("license_expression") or fields.get("license") or "")


def _text(files: Iterable[Path]) -> str:
    plain = (each for each in files if each.suffix.lower() not in (".docx", ".rtf", ".pdf"))
    return "\n\n".join(each.read_text("utf-8", "replace") for each in plain if each.is_file())
