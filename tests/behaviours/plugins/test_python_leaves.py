"""Plain py_trees behaviours as leaves."""

import contextlib
import pickle
import re
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from py_trees.behaviour import Behaviour
from py_trees.behaviours import TickCounter
from py_trees.common import Status
from py_trees.composites import Sequence

from pardner import LoadError, Party, Place, Plugin, PluginError, SimpleBody
from pardner.engine.trace import Trace

SUCCESS, FAILURE, RUNNING = Status.SUCCESS, Status.FAILURE, Status.RUNNING


def leaf(name, **methods):
    return type(name, (Behaviour,), {"update": lambda self: SUCCESS, **methods})


@pytest.fixture
def party(tree, farm):
    """A party of one on the farm, whose tree may use these leaves."""

    def party(text, *leaves, **options):
        made = Party(tree(text, farm.game, plugins=[Plugin(leaves=leaves)]), (10, 10), **options)
        made.join("Ada", SimpleBody(farm.Facts()))
        return made

    return party


class Whistle(Behaviour):
    made = ()

    def __init__(
        self,
        name,
        times: int,
        pitch: Literal["low", "high"] = "low",
        toward: Place | None = None,
        notes: tuple[float, ...] = (),
        loud=False,
    ):
        super().__init__(name)
        Whistle.made += ((times, pitch, toward, list(notes), loud),)

    def update(self):
        return SUCCESS


@pytest.mark.parametrize(
    ("node", "arguments"),
    [
        ("whistle: 2", (2, "low", None, [], False)),
        ("{whistle: , times: 2, pitch: high, LOUD: yes}", (2, "high", None, [], True)),
        ("{whistle: gold / 50, toward: well, notes: [1, 2]}", (2, "low", (9, 9), [1, 2], False)),
        ("{whistle: 2, toward: foe}", (2, "low", None, [], False)),
    ],
)
def test_a_constructors_arguments_are_typed_expressions(party, node, arguments):
    Whistle.made = ()
    party(f"tree:\n  {node}", Whistle).tick()
    assert Whistle.made == (arguments,)
    assert type(Whistle.made[0][0]) is int


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ("whistle", "'whistle' needs a value for 'times'"),
        ("whistle: 1.5", "'times' must be a whole number"),
        ("whistle: raining", "number"),
        ("{whistle: 1, times: 2}", "'times' is given twice"),
        ("{whistle: 1, pitch: hihg}", "did you mean 'high'"),
        ("{whistle: 1, pich: high}", "did you mean 'pitch'"),
    ],
)
def test_wrong_arguments_are_located_at_load(party, node, message):
    with pytest.raises(LoadError, match=message) as refusal:
        party(f"tree:\n  {node}", Whistle)
    assert [problem.line for problem in refusal.value.problems] == [2]


def test_it_is_made_anew_only_for_other_arguments_and_fails_for_absent_ones(party):
    Whistle.made = ()
    playing = party("tree:\n  whistle: gold", Whistle)
    [ada], statuses = playing.companions, []
    for ada.facts.gold in (1, 1, None, 2, 2):
        playing.tick()
        statuses.append(ada.root.status)
    assert [times for times, *_ in Whistle.made] == [1, 2]
    assert statuses == [SUCCESS, SUCCESS, FAILURE, SUCCESS, SUCCESS]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Copy", "Keys", "Validate"])
def test_any_word_that_trees_do_not_use_can_name_a_leaf(party, name):
    Whistle.made = ()
    party(f"tree: {{{name.lower()}: 3}}", type(name, (Whistle,), {})).tick()
    assert Whistle.made[0][0] == 3


def test_a_behaviour_of_py_trees_own_is_a_leaf(party):
    playing = party("tree: {tick_counter: 2, completion_status: failure}", TickCounter)
    statuses = [playing.tick() or playing.companions[0].root.status for _ in range(4)]
    assert statuses == [RUNNING, RUNNING, FAILURE, RUNNING]


def test_a_leaf_reads_facts_and_its_variables_and_reason_reach_the_trace(party, tmp_path):
    class Haggle(Behaviour):
        def __init__(self, companion: "OnlyForTypeCheckers"):  # noqa: F821
            super().__init__("haggle")
            self.companion = companion

        def update(self):
            self.companion.variables["offer"] += self.companion.facts.gold
            self.feedback_message = "too dear"
            return FAILURE

    with party("variables: {offer: 0}\ntree: haggle", Haggle, trace=tmp_path / "t") as playing:
        playing.tick()
        playing.tick()
    with Trace(tmp_path / "t") as trace:
        changes = [note["values"] for note in trace.notes() if note["kind"] == "variables"]
        assert changes == [{"offer": 0}, {"offer": 100}, {"offer": 200}]
        assert next(trace.steps()).nodes[0]["reason"] == "too dear"


BUSY_TREE = """
tree:
  selector:
    - {spy: a, if: raining, retry: 2}
    - parallel: [{spy: b, timeout: 0.2}, {spy: c, repeat: 2}]
      succeed: any
    - {spy: d, until: raining}
background:
  - spy: e
"""


@given(
    st.lists(
        st.sampled_from([RUNNING] * 6 + [SUCCESS, FAILURE] * 2 + [None, KeyError]), min_size=1
    ),
    st.lists(st.sampled_from(["tick", "tick", "rain", "reload", "rejoin"]), max_size=20),
)
def test_there_is_exactly_one_terminate_for_each_initialise(party, farm, script, happenings):
    calls = {}

    class Spy(Behaviour):
        def __init__(self, which: str):
            super().__init__(which)
            calls[self] = ""

        def initialise(self):
            calls[self] += "("

        def update(self):
            calls[self] += "u"
            script.append(script.pop(0))
            if script[-1] is KeyError:
                raise KeyError
            return script[-1]

        def terminate(self, new_status):
            calls[self] += ")"

        def shutdown(self):
            calls[self] += "."

    with contextlib.suppress(PluginError), party(BUSY_TREE, Spy) as playing:
        for happening in ["tick", *happenings]:
            [ada] = playing.companions
            ada.facts.raining ^= happening == "rain"
            if happening == "reload":
                playing.reload(ada.tree)
            if happening == "rejoin":
                playing.leave("Ada")
                playing.join("Ada", SimpleBody(farm.Facts()))
            playing.tick()
    assert calls
    for life in calls.values():
        assert re.fullmatch(r"(\(u+\))+\.", life)


def test_in_your_own_loop_the_error_keeps_its_cause_and_can_cross_processes(party):
    with pytest.raises(PluginError) as failure:
        party("tree: trip", leaf("Trip", update=lambda self: 1 / 0)).tick()
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    assert str(pickle.loads(pickle.dumps(failure.value))) == str(failure.value)


def takes(**annotations):
    def __init__(self, first, timeout=1): ...

    __init__.__annotations__ = annotations
    return leaf("Odd", __init__=__init__)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"leaves": [leaf("Wait")]}, "'wait' has a meaning in trees"),
        ({"leaves": [leaf("Timeout")]}, "'timeout' has a meaning in trees"),
        ({"leaves": [Sequence]}, "has its own 'tick'"),
        ({"leaves": [type("Idle", (Behaviour,), {})]}, "needs an 'update' method"),
        ({"leaves": [leaf("Made")("made")]}, "a leaf is a subclass"),
        ({"leaves": [takes()]}, "'first': it needs a type annotation"),
        ({"leaves": [takes(first=dict)]}, "'first': .* is not a type that a tree can read"),
        ({"leaves": [takes(first=int)]}, "'timeout' has a meaning in trees"),
        ({"classifiers": {"forest": dict}}, "is built in"),
        ({"classifiers": {"mine": object()}}, "as a class or a function"),
        ({"games": ["towers"]}, "a game is a pardner.Game"),
    ],
)
def test_what_could_never_work_is_refused_as_the_plug_in_is_made(contents, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Plugin(**contents)
