"""Stages the parts of Pardner that the server needs, and hands them to PyInstaller."""

from __future__ import annotations

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .notices import notices

ROOT = Path(__file__).parents[2]
PROGRAM = "pardner.exe" if sys.platform == "win32" else "pardner"
NOTICES = "NOTICES.txt"
_PARTS = (
    "__init__.py",
    "decoding.py",
    "behaviours",
    "engine",
    "learners",
    "studio/__init__.py",
    "studio/node_states.py",
    "studio/rows.py",
    "studio/serve",
)
# Its libraries would use some of these if they were there, but not for anything asked of them.
LEFT_OUT = (
    *("pygame", "tcod", "matplotlib", "PIL", "typer", "click", "rich", "pygments", "starlette"),
    *("uvicorn", "dask", "distributed", "pandas", "polars", "pyarrow", "torch", "jax", "cupy"),
    *("IPython", "tkinter", "pytest", "hypothesis", "setuptools", "mypy", "psutil", "jinja2"),
    # readline would also bring the GPL into a game.
    *("tornado", "readline"),
)
_LOG_LINES_SHOWN = 15


class BundleError(Exception):
    pass


def make_bundle(folder: Path) -> tuple[Path, list[Path]]:
    """Gives the program's path, and any files in it that its notices do not cover. The folder may
    be new, empty or an earlier bundle."""
    _require_replaceable(folder)
    if importlib.util.find_spec("PyInstaller") is None:
        hint = 'in Pardner\'s folder, run: pip install ".[bundle]"'
        raise BundleError(f"making a bundle needs PyInstaller\n    hint: {hint}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Beside the folder, so that an old bundle gives way only to a whole new one.
    with tempfile.TemporaryDirectory(prefix=".pardner-", dir=folder.parent) as temporary:
        work = Path(temporary).resolve()
        stage(work / "source")
        _freeze(work)
        made = work / "dist" / "pardner"
        text, unknown = notices(_borrowed(work))
        (made / NOTICES).write_text(text, encoding="utf-8")
        # Or the Godot editor would import all that is in it.
        (made / ".gdignore").touch()
        if folder.exists():
            folder.rename(work / "old")
        made.rename(folder)
    return folder / PROGRAM, unknown


def stage(folder: Path) -> None:
    """A copy with no games in it, which PyInstaller can find however Pardner was installed."""
    for part in (*_PARTS, "trees"):
        source, copy = ROOT / part, folder / "pardner" / part
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, copy)
    (folder / "server.py").write_text("import pardner.studio.serve.__main__\n", encoding="utf-8")


def _borrowed(work: Path) -> set[Path]:
    """Where each of the bundle's modules and files came from, by PyInstaller's own tables."""
    tables = (work / "work" / "pardner" / f"{name}-00.toc" for name in ("PYZ", "COLLECT"))
    rows = (row for table in tables for row in ast.literal_eval(table.read_text("utf-8"))[-1])
    sources = {Path(source) for _, source, _ in rows}
    return {each for each in sources if each.is_absolute() and not each.is_relative_to(work)}


def _require_replaceable(folder: Path) -> None:
    if folder.is_dir():
        held = {each.name for each in folder.iterdir()}
        if not held or held == {PROGRAM, NOTICES, ".gdignore", "_internal"}:
            return
    if folder.exists():
        cause = "exists and holds more than a bundle, so it would be lost"
        raise BundleError(f"{str(folder)!r} {cause}\n    hint: name a new folder")


def freezing_command(work: Path) -> list[str]:
    source = work / "source"
    # PyInstaller finds code by itself, but no other kind of file.
    data = (each for each in sorted(source.rglob("*")) if each.is_file() and each.suffix != ".py")
    return [
        *(sys.executable, "-m", "PyInstaller", "--name=pardner", "--onedir", "--noupx"),
        *(f"--{path}path={work / path}" for path in ("dist", "work", "spec")),
        *(f"--add-data={each}{os.pathsep}{each.parent.relative_to(source)}" for each in data),
        "--collect-submodules=pardner",
        "--hidden-import=sklearn.tree",
        *(f"--copy-metadata={name}" for name in ("pardner", "py_trees", "numpy", "scikit-learn")),
        *(f"--exclude-module={name}" for name in LEFT_OUT),
        str(source / "server.py"),
    ]


def _freeze(work: Path) -> None:
    source, command = work / "source", freezing_command(work)
    environment = os.environ | {"PYTHONPATH": str(source)}
    ran = subprocess.run(
        command, cwd=source, env=environment, capture_output=True, text=True, errors="replace"
    )
    if ran.returncode:
        log = "\n".join(ran.stderr.splitlines()[-_LOG_LINES_SHOWN:])
        raise BundleError(f"PyInstaller failed:\n{log}")
