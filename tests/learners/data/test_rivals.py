import json
from pathlib import Path

import pytest

from pardner.learners import History, LearningError, Placer, Profile, Profiles

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return json.loads((SAMPLES / name).read_text())


def test_sites_and_rivals_last_through_a_profile_and_a_merge(tmp_path):
    joined = History()
    joined.extend(History.from_json(sample("history_2.json")))
    Profiles(tmp_path).import_history(joined, "Mum", "towers")
    history = Profiles(tmp_path).load("Mum").history("towers")
    assert history.to_json() == sample("history_2.json")
    assert history.get(0).site == {"traffic": 2.5, "ground": "rock", "in_cover": True}
    assert history.get(0).rivals[1] == ((9, -2.5), {"ground": "rock"})
    assert history.features == ["gold"]


def test_a_format_1_profile_stays_format_1_and_feeds_a_placer():
    history = Profile.from_json("Mum", sample("profile_1.json")).history("towers")
    assert history.to_json()["format"] == 1
    there, far = Placer(history).likeness("build_wall", [(4, 7), (20, 1)])
    assert there > far


@pytest.mark.parametrize("rivals", [7, [[[1, 1]]], [[None, [0, 0, 0]]], [[[1, 1], [0]]]])
def test_damaged_rivals_are_reported(rivals):
    data = sample("history_2.json")
    data["demonstrations"][0]["rivals"] = rivals
    with pytest.raises(LearningError, match="damaged"):
        History.from_json(data)


def test_too_many_rivals_are_refused():
    with pytest.raises(LearningError, match="up to 32 rivals"):
        History().record({}, "wall", (0, 0), rivals=[((x, 1), {}) for x in range(33)])
