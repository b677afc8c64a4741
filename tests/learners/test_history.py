import json
import math

import numpy as np
import pytest

from pardner.learners import History, LearningError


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


def test_no_sequence_spans_a_gap_or_an_episode(played):
    thinned = played("xaab", limit=3)
    loaded, extended = History.from_json(thinned.to_json()), played("q")
    extended.extend(thinned)
    extended.record({}, "z")
    assert [row.previous for row in loaded] == [(), (), ("a",)]
    assert [row.previous for row in extended] == [(), (), (), ("a",), ()]
    assert [row.id for row in extended] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(({"a": [1]}, "x"), "'a' is a list"), (({}, ""), "needs a name"), (({}, "x", [1]), "place")],
)
def test_a_bad_demonstration_is_refused_whole(arguments, cause):
    history = History()
    with pytest.raises(LearningError, match=cause):
        history.record(*arguments)
    assert len(history) == 0
