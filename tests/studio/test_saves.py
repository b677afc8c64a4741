import json
import lzma
import shutil
from pathlib import Path

import pytest

from pardner.engine.trace import Trace

SAMPLES = Path(__file__).parents[1] / "samples"
TREE = """
variables: {laps: 0}
tree: {sequence: [{set: {laps: laps + 1}}, {name: nap, wait: 2}, say: [Up, Awake]]}
"""


@pytest.fixture
def saved(pardner, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pal.yaml", TREE)
    assert pardner("run", "pal.yaml", "--seed", 4, "--ticks", 35, "--save", "a.save").code == 0
    return tmp_path / "a.save"


def test_a_load_names_the_tree_level_and_seed_and_ticks_count_from_the_start(pardner, tmp_path):
    flags, file = ("--level", "siege", "--seed", 5, "--player", "ace"), tmp_path / "a.save"
    pardner("run", "turret", *flags, "--ticks", 150, "--save", file)
    whole = pardner("run", "turret", *flags, "--ticks", 260, "--json").json
    trace = tmp_path / "t"
    assert pardner("run", "--load", file, "--ticks", 260, "--trace", trace, "--json").json == whole
    assert pardner("run", "turret", *flags, "--load", file, "--ticks", 260, "--json").json == whole

    file.unlink()
    assert pardner("replay", trace, "--json").json["digest"] == whole["digest"]
    assert pardner("replay", trace, "--tree", "turret/idle", "--json").json["same"] is False
    assert " is " in pardner("why", trace, "--tick", 150).out
    assert "loaded, on tick 150" in pardner("why", trace, "--tick", 149).err
    assert "loaded on tick 150" in pardner("trace", trace).out


def test_a_save_is_found_from_another_folder_and_may_replace_itself(pardner, saved, monkeypatch):
    monkeypatch.chdir(saved.parent.parent)
    assert pardner("run", "--load", saved, "--save", saved, "--ticks", 50).code == 0
    assert json.loads(saved.read_text())["tick"] == 50


def test_what_an_edit_has_dropped_is_reported(pardner, saved, write, caplog):
    write("pal.yaml", TREE.replace("wait: 2", "wait: 3"))
    done = pardner("run", "--load", saved, "--trace", "t", "--json")
    assert "'tree/nap' has changed, so it starts again" in caplog.text
    assert done.json["companions"][0]["variables"] == {"laps": 4}
    assert "Not carried over" in pardner("trace", "t").out


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "altered or cut short"),
        (lambda text: text.replace("laps", "lips"), "altered or cut short"),
        (lambda text: text.replace('"format":', '"format":7', 1), "needs a newer Pardner"),
        (lambda text: "", "not a Pardner save"),
        (lambda text: TREE, "not a Pardner save"),
        (lambda text: "[" * 100_000, "not a Pardner save"),
        (lambda text: json.dumps(json.loads(text)["party"]), "a save of a party"),
    ],
)
def test_a_bad_save_is_refused_and_nothing_is_written(pardner, saved, spoil, cause):
    saved.write_text(spoil(saved.read_text()))
    done = pardner("run", "pal.yaml", "--load", "a.save", "--trace", "t", "--save", "b.save")
    assert (done.code, done.err.startswith("a.save: error: "), cause in done.err) == (1, True, True)
    assert not Path("t").exists() and not Path("b.save").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_laid_out_anew_still_loads(pardner, saved, encoding):
    text = json.dumps(json.loads(saved.read_text()), indent=2, sort_keys=True)
    saved.write_text(text, encoding=encoding, newline="\r\n")
    assert pardner("run", "--load", saved, "--save", saved).code == 0


def test_the_size_limit_holds_both_ways(pardner, saved, monkeypatch):
    before = saved.read_bytes()
    monkeypatch.setattr("pardner.games.kit.save_files.MAX_SAVE_BYTES", 1000)
    assert "over the limit" in pardner("run", "--load", saved).err
    assert "over the limit" in pardner("run", "pal.yaml", "--save", saved).err
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("turret", "--load", "a.save"), "a.save: error: this save is from the game 'sandbox'"),
        (("--load", "a.save", "--seed", 5), "not what the save was made with"),
        (("--load", "b.save"), "b.save: error: cannot read"),
        (("pal.yaml", "--save", "pal.yaml"), "is not a save"),
        ((), "give a tree"),
    ],
)
def test_flags_that_do_not_fit_are_refused(pardner, saved, flags, cause):
    done = pardner("run", *flags)
    assert done.code and cause in " ".join(done.err.replace("│", "").split())


@pytest.mark.parametrize(
    "text", ['[project]\nname = "pardner"\n', '{"format": 1, "uses": {"pardner": "match"}}']
)
def test_a_save_replaces_no_other_file_that_names_pardner(pardner, saved, write, text):
    other = write("other", text)
    assert "is not a save" in pardner("run", "pal.yaml", "--save", other).err
    assert other.read_text() == text


@pytest.mark.parametrize("game", ["towers", "caves", "turret"])
@pytest.mark.parametrize("ending", ["1.save", "2.save.xz"])
def test_a_save_of_each_format_loads_whatever_has_become_of_its_tree(pardner, write, game, ending):
    file = SAMPLES / f"{game}_{ending}"
    if file.suffix == ".xz":
        file = write(file.stem, lzma.decompress(file.read_bytes()))
    ticks = json.loads(file.read_text())["tick"] + 60
    result = pardner("run", "--load", file, "--ticks", ticks, "--json").json
    assert (result["game"], result["ticks"], result["faults"]) == (game, ticks, [])
    assert result["companions"][0]["actions"]


@pytest.mark.parametrize(("name", "first_tick"), [("reload_1", 0), ("load_2", 35)])
def test_a_trace_of_each_format_still_replays(pardner, tmp_path, name, first_tick):
    """The first release started every node again at a reload."""
    path = shutil.copy(SAMPLES / f"{name}.trace", tmp_path)
    with Trace(path) as trace:
        assert (trace.format, trace.first_tick) == (int(name[-1]), first_tick)
    assert pardner("replay", path, "--json").json["same"]
