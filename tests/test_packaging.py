import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("behaviours", "engine", "games", "learners", "studio", "trees")
TOP_FILES = ("__init__.py", "__main__.py", "py.typed")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy, since a build leaves files behind that a later one would pick up."""
    copy = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (*TOP_FILES, "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    command = [sys.executable, "-P", "-m", "build", "--wheel", "--no-isolation", copy]
    subprocess.run(command, check=True, capture_output=True)
    return next((copy / "dist").glob("*.whl"))


def test_the_wheel_holds_every_source_and_data_file_under_one_name(wheel):
    files = [
        path for folder in FOLDERS for path in (ROOT / folder).rglob("[!.]*") if path.is_file()
    ]
    wanted = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"}
    names = [name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name]
    assert all(name.startswith("pardner/") for name in names)
    assert {name.removeprefix("pardner/") for name in names} >= {*wanted, *TOP_FILES}


def test_it_runs_from_the_wheel_beside_a_users_own_modules(wheel, tmp_path):
    zipfile.ZipFile(wheel).extractall(tmp_path)
    for name in FOLDERS:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module was imported')")
    script = "import pardner.studio.cli as cli; print(cli.__file__); cli.main()"
    command = [sys.executable, "-c", script, "run", "towers", "--ticks", "50"]
    out = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert out.startswith(str(tmp_path.resolve()))
    assert "50 ticks" in out
