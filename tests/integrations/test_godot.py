"""Runs real Godot, with no window."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pardner.engine.trace import Trace

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PROJECT = ROOT / "integrations" / "godot"
HABIT = ([True, "sow_poppy", "east"], [False, "sow_bluebell", "west"])


@pytest.fixture
def godot(tmp_path):
    """Gives the JSON that a script prints last. With PARDNER_BUNDLE set to a bundle's folder, that
    is the server, and nothing at all is on the path."""
    program = shutil.which("godot")
    if program is None:
        assert not os.environ.get("PARDNER_REQUIRE_GODOT"), "there is no 'godot' on the path"
        pytest.skip("there is no 'godot' on the path")
    bundle = os.environ.get("PARDNER_BUNDLE")
    path = "" if bundle else os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    homes = {f"XDG_{each}_HOME": str(tmp_path / "godot") for each in ("DATA", "CONFIG", "CACHE")}

    def godot(project, *arguments):
        if bundle and not (project / "pardner-server").exists():
            (project / "pardner-server").symlink_to(bundle)
        # A script that fails does not end Godot, so its frames are counted.
        frames = ["--fixed-fps", "20", "--quit-after", "5000"] * ("--script" in arguments)
        command = [program, "--headless", "--path", project, *frames, *arguments]
        environment = os.environ | homes | {"PATH": path}
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
        assert (ran.returncode, "SCRIPT ERROR" in ran.stderr) == (0, False), ran.stderr
        return json.loads(ran.stdout.splitlines()[-1]) if "--script" in arguments else None

    return godot


@pytest.fixture
def project(tmp_path):
    ignored = shutil.ignore_patterns(".godot", "pardner-server")
    return shutil.copytree(PROJECT, tmp_path / "project", ignore=ignored)


def test_the_examples_tree_passes_its_checks_and_tests(pardner):
    assert pardner("check", "--strict", PROJECT / "example").code == 0
    assert pardner("test", PROJECT / "example").code == 0


def test_pip_learns_a_habit_obeys_and_survives_a_save(godot, project, pardner, tmp_path):
    seen = godot(project, "--script", HERE / "play_meadow.gd", "--", tmp_path)

    assert (seen["problems"], seen["untaught"]) == ([], [])
    for sown in (seen["taught"], seen["loaded"]):
        assert len(sown) >= 4
        assert sum(each in HABIT for each in sown) >= 0.75 * len(sown), sown
    assert all(each in seen["taught"] for each in HABIT)
    assert (seen["from_post"] < 1, seen["order_after_loading"]) == (True, "hold")
    assert "has ended" in seen["stopped"]
    assert (seen["sown_alone"] >= 2, seen["jobs_left"]) == (True, 0)

    trace = tmp_path / "first.trace"
    assert "doing as you do" in pardner("why", trace, "--tick", 500).out
    assert pardner("view", trace, "--out", tmp_path / "page.html").code == 0
    with Trace(trace) as recorded:
        assert {"poppy", "player", "companion"} <= {s.kind for s in recorded.scene(500).sprites}


def test_the_add_on_in_3d_with_questions_entities_and_servers_that_fail(godot, project):
    for name in ("tower.game.yaml", "tower.yaml"):
        shutil.copy(HERE / name, project)
    seen = godot(project, "--script", HERE / "play_tower.gd")

    assert seen["climbed_to"] == [2, 4, 6]
    assert (seen["follows_bat"], seen["bat_at"]) == (True, [0.5, 1.25, -3])
    assert (seen["runs_without_bat"], seen["costly_fact_read"]) == (False, False)
    assert seen["said"] == "It's a long way, Zoë."
    assert seen["problems"] == ["events[0].name: 'nap' is not a known event"]
    assert seen["bad_save_taken"] is False
    assert "could not be" in seen["missing_server"]
    assert "can't read this file" in seen["missing_tree"]


def test_following_only_the_guide_adds_a_companion_to_a_fresh_project(
    godot, write, pardner, tmp_path, monkeypatch
):
    guide = (ROOT / "docs" / "engines.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```(?:yaml|gdscript)\n# (\S+)\n(.*?)```", guide, re.DOTALL))
    assert len([line for line in files["main.gd"].splitlines() if line]) < 40
    for name, text in files.items():
        write(f"fresh/{name}", text.encode())
    fresh = write("fresh/project.godot", "config_version=5").parent
    shutil.copytree(PROJECT / "addons", fresh / "addons")
    godot(fresh, "--import")

    seen = godot(fresh, "--script", HERE / "play_park.gd")

    assert seen["by_the_companion"][0] == [64 * 6, 64 * 2]
    assert seen["colours"] == 1
    monkeypatch.chdir(fresh)
    assert pardner("check", "--strict", ".").code == 0
    assert "plant_rose" in pardner("why", "park.trace").out
