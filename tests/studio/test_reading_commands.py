"""`check`, `show`, `list` and `new`."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pardner import load
from pardner.behaviours.shipped import LIBRARY

AWKWARD = r'</script><b>"a\N" &amp; [red] `x` %%{init}%%'


def test_check_reports_every_file(pardner, write):
    good, bad = write("good.yaml", "tree: {wait: 1}"), write("bad.yaml", "tree:\n  wiat: 1")
    assert (pardner("check", good).code, pardner("check", good, "--json").json) == (0, [])
    outcome = pardner("check", good, bad, "missing.yaml", "--json")
    assert outcome.code == 1
    assert outcome.json[0] == {
        "file": str(bad),
        "line": 2,
        "column": 3,
        "severity": "error",
        "code": "unknown-node",
        "message": "unknown node type 'wiat'",
        "hint": "did you mean 'wait'?",
    }
    assert outcome.json[1]["file"] == "missing.yaml"
    assert pardner("check", bad).out.startswith(f"{bad}:2:3: error: unknown node type")


def test_check_knows_a_level_when_it_sees_one(pardner, write):
    level = write("level.yaml", "game: towers\nmap: |\n  T.P.?E\ncompanions: [{nam: Al}]")
    messages = [problem["message"] for problem in pardner("check", level, "--json").json]
    assert {"unknown map letter '?'", "unknown key 'nam'"} <= set(messages)


def test_every_shipped_tree_passes_a_strict_check(pardner):
    assert pardner("check", "--strict", "--json", *LIBRARY.shipped_names()).json == []


@pytest.mark.parametrize(
    "arguments", [["check", "towers", "caves", "turret"], ["show", "towers"], ["--help"]]
)
def test_quick_commands_load_nothing_slow(arguments):
    command = [sys.executable, "-P", "-X", "importtime", "-m", "pardner", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "yaml" in loaded
    assert not loaded & {"sklearn", "numpy", "pygame", "tcod", "matplotlib", "starlette"}


def test_show_as_text(pardner, write):
    tree = write("t.yaml", "tree: {selector: [{wait: 1, if: true}, {name: chat, say: hi}]}")
    assert pardner("show", tree).out == "selector\n├─ wait: 1  [if: true]\n└─ chat  [say: hi]\n"


def test_names_stay_text_in_every_diagram(pardner, write):
    tree = write("t.yaml", f"tree: {{sequence: [{{wait: 1}}], name: '{AWKWARD}'}}")
    text, svg, dot, mermaid = (
        pardner("show", tree, "--format", kind).out for kind in ("text", "svg", "dot", "mermaid")
    )
    assert AWKWARD in text
    assert AWKWARD in list(ElementTree.fromstring(svg).itertext())
    assert r'label="</script><b>\"a\\N\" &amp;amp; [red]' in dot
    label = mermaid.splitlines()[1].removeprefix('  n0["').removesuffix('<br>sequence"]')
    assert not set(label) & set('<>"`%[]&')
    assert "n0 --> n1" in mermaid


def test_list(pardner):
    everything = pardner("list", "--json").json
    assert "towers" in [game["name"] for game in everything["games"]]
    assert "towers/mimic" in pardner("list").out
    towers = pardner("list", "towers", "--json").json
    names = {key: [entry["name"] for entry in entries] for key, entries in towers.items()}
    assert list(names) == ["facts", "places", "actions", "events", "refusals", "levels", "players"]
    assert ("sees(a, b)" in names["places"], "gold" in names["refusals"]) == (True, True)
    assert ("me.health" in names["facts"], len(names["actions"])) == (True, 17)
    assert all(entry["doc"] for entries in towers.values() for entry in entries)
    assert pardner("list", "tower").code == 2


def test_new_copies_a_tree_and_never_overwrites(pardner, tmp_path):
    copy = tmp_path / "my trees" / "pal.yaml"
    assert pardner("new", "towers", copy).code == 0
    assert [node["path"] for node in load(copy).outline()] == [
        node["path"] for node in load("towers").outline()
    ]
    copy.write_text("mine")
    assert (pardner("new", "towers/idle", copy).code, copy.read_text()) == (1, "mine")
    assert "did you mean 'towers/mimic'" in pardner("new", "towers/mimik", tmp_path / "x.yaml").err


def test_every_shipped_level_and_study_passes_a_strict_check(pardner):
    root = Path(__file__).parents[2]
    files = [*root.glob("games/*/levels/*.yaml"), *root.glob("studies/*.yaml")]
    assert pardner("check", "--strict", "--json", *files).json == []


def test_every_role_of_a_level_is_checked_in_one_pass(pardner, write):
    write("bad.yaml", "tree: {wiat: 1}")
    level = write(
        "level.yaml",
        "game: sandbox\ncompanions: [{name: A, tree: gone.yaml}, {name: B, tree: bad.yaml}]",
    )
    codes = [problem["code"] for problem in pardner("check", level, "--json").json]
    assert sorted(codes) == ["unknown-node", "unreadable"]


def test_check_takes_a_folder(pardner, write):
    write("pals/good.yaml", "tree: {wait: 1}")
    write("pals/notes.txt", "Not YAML: at: all")
    bad = write("pals/bad.yml", "tree: {wat: 1}")
    assert [each["file"] for each in pardner("check", bad.parent, "--json").json] == [str(bad)]


def test_check_looks_in_subfolders_and_passes_over_other_programs_files(pardner, write, tmp_path):
    ours = [
        write("pals/deep/down/bad.yaml", "tree: {wat: 1}"),
        write("pals/deep/unsound.yaml", "tree: {wait: 1"),
    ]
    write("pals/deep/compose.yaml", "services: {web: {image: x}}")
    write("pals/deep/chart.yaml", "name: {{ .Values.name")
    write("pals/.git/hidden.yaml", "tree: {wat: 1}")
    write("pals/env/pyvenv.cfg", "")
    write("pals/env/installed.yaml", "tree: {wat: 1}")
    write("pals/pardner-server/_internal/pardner/trees/bundled.yaml", "tree: {wat: 1}")
    outcome = pardner("check", tmp_path / "pals", "--json")
    assert {each["file"] for each in outcome.json} == set(map(str, ours))
    assert outcome.err.count("passed over") == 2
    outcome = pardner("check", write("none/a.txt", "").parent)
    assert outcome.code == 1 and "there are no trees" in outcome.out


@pytest.mark.parametrize("name", ["towers", "caves", "turret"])
def test_a_new_copy_plays_alike_and_depends_on_nothing_shipped(pardner, tmp_path, name):
    copy = tmp_path / "my trees" / "my pal.yaml"
    parts = pardner("new", name, copy, "--json").json["parts"]
    assert len(parts) == len(load(name).sources) - 1
    assert set(map(Path, load(copy).sources)) == {copy, *map(Path, parts)}
    was, now = (pardner("run", tree, "--seconds", 65, "--json").json for tree in (name, copy))
    assert now["companions"][0]["actions"] == was["companions"][0]["actions"] != {}


def test_new_copies_your_own_includes_and_keeps_two_of_one_name_apart(pardner, write, tmp_path):
    write("a/opinions.yaml", "Include: towers/opinions\nvariables: {x: 1}")
    own = write("own.yaml", "game: towers\ninclude: [a/opinions.yaml]  # mine\ntree: {wait: x}")
    copy = tmp_path / "b" / "c.yaml"
    assert pardner("new", own, copy).code == 0
    assert "include: [c/opinions.yaml]  # mine" in copy.read_text()
    assert {Path(name).name for name in load(copy).sources} == {
        "c.yaml",
        "opinions.yaml",
        "opinions-2.yaml",
    }
    copy.unlink()
    assert "opinions.yaml: error: this file exists" in pardner("new", own, copy).err
    assert not copy.exists()


def test_the_version(pardner):
    assert pardner("--version").out == f"pardner {version('pardner')}\n"
