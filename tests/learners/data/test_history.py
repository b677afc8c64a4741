import json
import math

import numpy as np
import pytest

from pardner.learners import ClassifierSettings, History, LearningError, fit


def test_a_state_is_copied_and_missing_values_are_left_out():
    state = {"gold": 3, "hurt": np.True_, "foe": "bat", "far": math.inf, "none": None}
    row = History().record(state, "mine", [1.0, 2.5], time=4, origin=(0, 0))
    state["gold"] = 0
    assert row.state == {"gold": 3, "hurt": True, "foe": "bat"}
    assert row.state["hurt"] is True
    assert (row.place, row.time, row.origin) == ((1, 2.5), 4, (0, 0))


def test_a_snapshot_does_not_see_later_play(played):
    history = played("ab")
    snapshot = history.snapshot()
    history.record({"new": 1}, "c")
    assert (len(snapshot.demonstrations), snapshot.columns) == (2, ())


def test_thinning_keeps_rare_actions_and_ids(played):
    history = played(["rare"] + ["mine", "mine", "wall"] * 300, limit=21)
    assert history.counts() == {"rare": 1, "mine": 10, "wall": 10}
    assert (history.get(0).action, history.get(1), history.last.id) == ("rare", None, 900)


def test_json_keeps_everything(builder):
    history = builder(20)
    history.record({"gold": "lots"}, "dance", (1, 2, 3), time=0.1, origin=(0, 0, 0), episode="b")
    assert list(History.from_json(json.loads(json.dumps(history.to_json())))) == list(history)


def test_appended_play_keeps_its_sequences_in_episodes_of_its_own(played):
    history = played("q")
    history.extend(played("xaab", limit=3))
    history.record({}, "z")
    assert ["".join(row.previous) for row in history] == ["", "", "xa", "xaa", ""]
    assert [row.episode for row in history] == list("12223")
    assert [row.id for row in history] == [0, 1, 3, 4, 5]


def test_a_thinned_history_learns_the_same_after_saving(builder):
    history = History(limit=40)
    for row in builder(70):
        history.record({**row.state, "a": math.inf, "b": math.inf}, row.action)
    loaded = History.from_json(history.to_json())
    assert list(loaded) == list(history)
    one, other = (fit(each, ClassifierSettings(drop_features=0.5)) for each in (history, loaded))
    assert one.rank({"gold": 5}, ["wall"]).choices == other.rank({"gold": 5}, ["wall"]).choices


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(({"a": [1]}, "x"), "'a' is a list"), (({}, ""), "needs a name"), (({}, "x", [1]), "place")],
)
def test_a_bad_demonstration_is_refused_whole(arguments, cause):
    history = History()
    with pytest.raises(LearningError, match=cause):
        history.record(*arguments)
    assert len(history) == 0
