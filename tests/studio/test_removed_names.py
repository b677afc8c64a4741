"""What 0.1 stored, with a tree of `turret/impressions`, `copy_player` and `spots.safe_cover`."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples"
# The tree as the changelog says to write it now, in all that the save has running.
UPGRADED = """
game: turret
include: [turret/opinions, common/imitation]
variables: {posts: 0}
learners: {habits: {classifier: knn}, places: {locate_by: []}}
tree:
  selector:
    - name: hide
      cooldown: 3
      sequence: [{set: {posts: posts + 1}}, {do: move, at: player}]
    - sequence: [ngram_shortcut: combos, ask_learned_classifier: habits, pick_location: places, perform]
    - wait: 0.5
"""  # noqa: E501


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, write):
    shutil.copytree(SAMPLES / "removed_1", tmp_path, dirs_exist_ok=True)
    for packed in (tmp_path / "mine.save.xz", SAMPLES / "complement_1.save.xz"):
        write(packed.stem, lzma.decompress(packed.read_bytes()))
    write("home/profiles/old.json", (tmp_path / "old.json").read_bytes())
    monkeypatch.chdir(tmp_path)


def test_a_save_loads_whole_into_the_upgraded_tree(pardner, write):
    assert (
        "no shipped tree called 'turret/impressions'" in pardner("run", "--load", "mine.save").err
    )
    write("mine.yaml", UPGRADED)
    done = pardner("run", "mine.yaml", "--load", "mine.save", "--ticks", 240, "--json")
    [ada] = done.json["companions"]
    assert "in this save" not in done.err
    assert (ada["variables"], ada["actions"]) == ({"posts": 3}, {"move": 3})
    assert round(ada["opinions"]["leader"], 2) == 0.73


def test_a_save_of_a_shipped_tree_that_has_gone_goes_on_with_its_successor(pardner):
    result = pardner("run", "--load", "complement_1.save", "--ticks", 260, "--json").json
    assert (result["tree"], result["ticks"], result["faults"]) == ("turret/companion", 260, [])


def test_a_trace_opens_in_every_tool(pardner):
    assert "subtree: copy_player" in pardner("why", "mine.trace", "--tick", 100).out
    assert "Ada starts move" in pardner("trace", "mine.trace", "--to", 1).out
    assert pardner("view", "mine.trace", "--out", "mine.html").code == 0
    habits = pardner("habits", "mine.trace")
    assert habits.code == 0 and "demonstrations in mine.trace" in habits.out
    assert "unknown name 'spots.safe_cover'" in pardner("replay", "mine.trace").err
    assert pardner("replay", "mine.trace", "--tree", "turret", "--json").json["first_difference"]


def test_a_profile_keeps_even_the_opinion_that_no_tree_now_declares(pardner):
    old = json.loads(Path("old.json").read_text())["games"]["turret"]
    assert pardner("run", "turret", "--profile", "old", "--ticks", 1).code == 0
    new = json.loads(Path("home/profiles/old.json").read_text())["games"]["turret"]
    assert "danger" in old["opinions"] and new["opinions"].keys() >= old["opinions"].keys()
    assert "fire" in pardner("profile", "show", "old").out
