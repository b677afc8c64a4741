"""Runs real Godot, with no window."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from pardner.engine.trace import Trace

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PROJECT = ROOT / "integrations" / "godot"
HABIT = ([True, "sow_poppy", "east"], [False, "sow_bluebell", "west"])
PRESET = """
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
"""
AUTOLOADED = {
    "project.godot": 'config_version=5\n[autoload]\nParty="*res://party.tscn"',
    "party.tscn": """
        [gd_scene format=3]
        [ext_resource type="Script" path="res://addons/pardner/party.gd" id="1"]
        [node name="Party" type="Node"]
        script = ExtResource("1")
        tree_file = "res://pal.yaml"
    """,
    "level.tscn": """
        [gd_scene format=3]
        [ext_resource type="Script" path="res://level.gd" id="1"]
        [node name="Level" type="Node2D"]
        script = ExtResource("1")
        [node name="Player" type="Node2D" parent="."]
    """,
}
YARD_GAME = """
game: yard
kinds: {thing: {place: place}}
facts: {me: thing, ball: thing, word: text}
tile: {wet: boolean}
actions: {go: {place: true}}
"""
YARD = """
game: yard
orders: {hold: {key: h, at: place}}
variables: {toy: {type: entity}, independence: 0}
tree:
  selector:
    - {while: order.name == hold, do: go, at: order.place}
    - {if: not known(toy), set: {toy: ball}}
    - {if: word != '', say: '{word}'}
    - {name: alone, if: independence == 1, wait: 0.1s}
    - {name: far, if: 'distance(me, toy) > 20', wait: 0.1s}
    - {name: wet, if: 'tile(place(1, 1)).wet', wait: 0.1s}
    - {name: dry, wait: 0.1s}
background:
  - {if: known(player_last(go)), say: I saw that.}
"""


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
        if bundle and project.is_dir() and not (project / "pardner-server").exists():
            (project / "pardner-server").symlink_to(bundle)
        # A script that fails does not end Godot, so its frames are counted.
        frames = ["--fixed-fps", "20", "--quit-after", "5000"] * ("--script" in arguments)
        place = ["--path", project] if project.is_dir() else ["--main-pack", project]
        command = [program, "--headless", *place, *frames, *arguments]
        # A pack is run by this Godot, and not by a program that has the exported bundle beside it.
        exported = bundle and project.is_file() and str(project.parent / "pardner-server")
        environment = os.environ | homes | {"PATH": exported or path}
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
        assert (ran.returncode, "SCRIPT ERROR" in ran.stderr) == (0, False), ran.stderr
        return json.loads(ran.stdout.splitlines()[-1]) if "--script" in arguments else None

    return godot


@pytest.fixture
def project(tmp_path):
    ignored = shutil.ignore_patterns(".godot", "pardner-server")
    return shutil.copytree(PROJECT, tmp_path / "project", ignore=ignored)


@pytest.fixture
def fresh(write):
    """A project with only the add-on."""
    folder = write("fresh/project.godot", "config_version=5").parent
    shutil.copytree(PROJECT / "addons", folder / "addons")
    return folder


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
    assert seen["is_corrected"]

    trace = tmp_path / "first.trace"
    assert "doing as you do" in pardner("why", trace, "--tick", 500).out
    assert pardner("view", trace, "--out", tmp_path / "page.html").code == 0
    with Trace(trace) as recorded:
        assert {"poppy", "player", "companion"} <= {s.kind for s in recorded.scene(500).sprites}
    assert "The replay is exact" in pardner("replay", trace).out
    tree = project / "example" / "pip.yaml"
    tree.write_text(tree.read_text("utf-8").replace("min_confidence: 30%", "min_confidence: 99%"))
    assert "and 99% is needed" in pardner("replay", trace, "--tree", tree).out


def test_an_exported_meadow_changes_scene_and_outlives_its_server(godot, project, write, tmp_path):
    write("project/export_presets.cfg", PRESET)
    write("project/secrets.yaml", "password: not for players")
    program = project / "pardner-server" / "pardner"
    if not os.environ.get("PARDNER_BUNDLE"):
        write(program, "stands for a bundle").chmod(0o755)
    pack = write("out/meadow.pck", "")
    godot(project, "--export-pack", "Linux", pack)

    assert os.access(pack.parent / "pardner-server" / "pardner", os.X_OK)
    assert b"not for players" not in pack.read_bytes()
    spanish = (project / "example" / "es.po").read_text(encoding="utf-8")
    shutil.rmtree(project)
    for script in ("play_meadow.gd", "play_export.gd"):
        shutil.copy(HERE / script, tmp_path)
    seen = godot(pack, "--language", "es", "--script", tmp_path / "play_export.gd", "--", tmp_path)

    assert (seen["is_packed"], seen["first_job"], seen["is_same_server"]) == (True, "pick", True)
    for sown in (seen["in_the_next_scene"], seen["after_the_kill"]):
        assert len(sown) >= 3
        assert sum(each in HABIT for each in sown) >= 0.75 * len(sown), sown
    assert [each.partition("\n")[0] for each in seen["problems"]] == [
        "the server has ended, so it is being started again"
    ]
    assert (tmp_path / "first.before.trace").exists()
    assert f'{seen["reply"][1]}.\nmsgid "Right behind you."' in spanish
    assert seen["reply"][0] == "Voy detrás de ti."


def test_a_party_outlasts_what_happens_to_its_nodes_and_its_server(godot, fresh, write):
    write("fresh/yard.game.yaml", YARD_GAME)
    write("fresh/yard.yaml", YARD)
    seen = godot(fresh, "--script", HERE / "play_lifetimes.gd")

    assert "can't write the trace" in seen["problems"][0]
    assert all("being started again" in each for each in seen["problems"][1:-1])
    assert (seen["name"], seen["keeps_process_mode"]) == ("Companion", True)
    assert ["res://" in each for each in seen["warnings"]] == [True]
    assert seen["branches"] == ["wet", "dry", "alone"]
    assert seen["odd_text_came_back"]
    assert seen["after_reparenting"] == [True, "far"]
    assert (seen["jobs_while_disabled"], seen["on_coming_back"]) == (0, ["hold", True])
    assert seen["after_a_hang"] == ["hold", "I saw that.", 7, False]
    assert ("has ended" in seen["gave_up"], seen["jobs_left"]) == (True, 0)
    # It is given 5 s, but not by the game's own thread.
    assert seen["seconds_to_free"] < 4
    assert not psutil.pid_exists(seen["hung_server"])


def test_the_add_on_in_3d_with_questions_entities_and_servers_that_fail(godot, fresh):
    for name in ("tower.game.yaml", "tower.yaml"):
        shutil.copy(HERE / name, fresh)
    seen = godot(fresh, "--script", HERE / "play_tower.gd")

    assert seen["climbed_to"] == [2, 4, 6]
    assert (seen["follows_bat"], seen["bat_at"]) == (True, [0.5, 1.25, -3])
    assert (seen["runs_without_bat"], seen["costly_fact_read"]) == (False, False)
    assert seen["said"] == "It's a long way, Zoë."
    assert seen["problems"] == [
        "events[0].name: 'nap' is not a known event; choose from: corrected"
    ]
    assert seen["bad_save_taken"] is False
    assert "could not be" in seen["missing_server"]
    assert "can't read this file" in seen["missing_tree"]


def test_following_only_the_guide_adds_a_companion_to_a_fresh_project(
    godot, fresh, write, pardner, monkeypatch
):
    guide = (ROOT / "docs" / "engines.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```(?:yaml|gdscript)\n# (\S+)\n(.*?)```", guide, re.DOTALL))
    assert len([line for line in files["main.gd"].splitlines() if line]) < 40
    level = files.pop("level.gd")
    for name, text in files.items():
        write(f"fresh/{name}", text.encode())
    godot(fresh, "--import")

    seen = godot(fresh, "--script", HERE / "play_park.gd")

    assert seen["by_the_companion"][0] == [64 * 6, 64 * 2]
    assert seen["colours"] == 1
    assert (seen["corrections"], seen["planted_again"]) == (1, False)
    monkeypatch.chdir(fresh)
    assert pardner("check", "--strict", ".").code == 0
    [lines] = re.findall(r"```sh\n(.*?)```", guide, re.DOTALL)
    check, why, view = (line.split()[1:] for line in lines.splitlines())
    assert pardner(*check).code == 0
    assert "plant_rose" in pardner(*why).out
    assert pardner(*view, "--out", "park.html").code == 0

    for name, text in {"level.gd": level, **AUTOLOADED}.items():
        write(f"fresh/{name}", text)
    godot(fresh, "level.tscn", "--quit-after", "5")


def test_a_companion_leaves_the_player_their_coin_and_hears_of_it_late(godot, fresh, write):
    game = """
        game: coins
        facts: {me: {place: place}, on_coin: boolean}
        actions: {pick: {place: true}, cheer: {}}
    """
    tree = """
        game: coins
        learners: {habits: {classifier: auto}}
        tree:
          selector:
            - {if: player_last(pick) >= 2, do: cheer}
            - if: time > 1.5
              sequence:
                - {ask_learned_classifier: habits, role: complement, among: [pick]}
                - claim
                - perform
    """
    write("fresh/coins.game.yaml", game)
    write("fresh/coins.yaml", tree)
    jobs = godot(fresh, "--script", HERE / "play_coins.gd")

    assert [action for action, _ in jobs] == ["pick", "cheer"]
    assert jobs[0][1] == "(1.0, 8.0)"
    with Trace(fresh / "coins.trace") as trace:
        [seen] = (note for note in trace.notes() if note["kind"] == "demonstration")
    assert (seen["ago"], seen["facts"]["on_coin"]) == (2, False)


def test_nodes_as_places_are_targets_that_the_placer_learns(godot, fresh, write):
    game = """
        game: brawl
        kinds: {foe: {place: place, health: number}}
        facts: {me: {place: place}, is_on: boolean, foes: list of foe}
        actions: {attack: {place: true}}
    """
    tree = """
        game: brawl
        learners: {aims: {placer: auto}}
        tree: {if: is_on, sequence: [propose: attack, pick_location: aims, perform]}
    """
    write("fresh/brawl.game.yaml", game)
    write("fresh/brawler.yaml", tree)
    assert godot(fresh, "--script", HERE / "play_targets.gd") == {"goes_for_the_weakest": True}
