import json
from dataclasses import dataclass
from enum import Enum

import pytest
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from pardner import Party, Place, Plugin, SaveError
from pardner.engine.trace import Trace
from pardner.learners import Profile, Profiles

ERRAND = """
variables: {laps: 0, busy: false}
shared: {score: 0}
tree:
  sequence:
    - {set: {laps: laps + 1, shared.score: 7}, cooldown: forever}
    - name: errand
      sequence: [{set: {busy: true}}, {name: work, do: sow, at: "place(3, 4)"}, do: rest]
      finally: {busy: false}
"""


def loaded(farm, data, text=ERRAND, companions=1, find=None, **options):
    made = farm(text, companions, **options)
    made.dropped = made.party.restore(data, find)
    return made


@pytest.fixture
def saved(farm):
    made = farm(ERRAND)
    made.show("water", (1, 2))
    made.party.tick()
    return made.party.save()


def test_a_job_under_way_is_stated_again_and_the_errand_goes_on(farm, saved):
    made = loaded(farm, saved)
    [job] = made.hand.jobs
    assert (job.intent.action, job.intent.place, job.intent.resumed) == ("sow", (3, 4), True)
    assert (made.party.ticks, made.ada.action, made.dropped) == (1, "sow", [])
    made.tick(2)
    assert made.hand.actions == ["sow", "rest"] and not made.hand.jobs[1].intent.resumed
    assert made.ada.variables == {"laps": 1, "busy": True}
    assert [row.action for row in made.party.history] == ["water"]


def test_a_load_in_the_middle_of_play_cancels_what_was_going_on(farm, saved):
    made = farm(ERRAND)
    made.tick(3)
    made.show("rest")
    made.party.restore(saved)
    assert [(job.intent.action, job.status) for job in made.hand.jobs] == [
        ("sow", "success"),
        ("rest", "cancelled"),
        ("sow", "running"),
    ]
    assert (made.party.ticks, dict(made.ada.actions), len(made.party.history)) == (1, {}, 1)


def test_it_survives_an_engine_that_reads_numbers_as_floats_and_sorts_keys(farm, saved):
    carried = json.loads(json.dumps(saved, sort_keys=True), parse_int=float)
    assert loaded(farm, carried).party.save() == loaded(farm, saved).party.save()


@pytest.mark.parametrize(
    ("old", "new", "actions", "busy", "dropped"),
    [
        ("do: rest", "do: water", ["sow", "water"], True, []),
        ("  sequence:\n", "  sequence:\n    - say: Hello\n", ["sow", "rest"], True, []),
        ("do: sow", "do: water", ["water"], True, ["'tree/errand/work' has changed"]),
        (
            "name: work",
            "name: toil",
            ["sow"],
            True,
            ["'tree/errand/work' is gone", "'tree/errand' has lost its place"],
        ),
        (
            "laps: 0",
            "laps: 5",
            ["sow", "rest"],
            True,
            ["Ada's laps, which was 1, is declared anew"],
        ),
    ],
)
def test_an_edited_tree_goes_on_where_it_can(farm, saved, caplog, old, new, actions, busy, dropped):
    made = loaded(farm, saved, ERRAND.replace(old, new, 1))
    made.tick(2)
    assert (made.hand.actions, made.ada.variables["busy"]) == (actions, busy)
    assert len(made.dropped) == len(dropped)
    assert all(part in each and each in caplog.text for part, each in zip(dropped, made.dropped))  # noqa: B905


def test_a_condition_may_be_reworded_under_a_running_job(farm):
    first = farm("tree: {do: sow, while: gold > 1}")
    first.party.tick()
    made = loaded(farm, first.party.save(), "tree: {do: sow, while: gold > 2}")
    assert (made.dropped, made.ada.action) == ([], "sow")


def test_what_runs_under_a_node_that_starts_again_is_cleaned_up(farm, saved):
    made = loaded(farm, saved, ERRAND + "  timeout: 60\n")
    assert (made.hand.jobs, made.ada.variables["busy"]) == ([], False)


def test_a_reload_leaves_an_errand_running_unless_it_is_what_changed(farm, tree):
    text = "tree: {parallel: [{do: sow, at_most: 1}, {name: call, do: shout}, wait: 9]}"
    made = farm(text, companions=2)
    made.party.tick()
    edited = text.replace("do: shout", "do: shout, with: {volume: 2}").replace("wait: 9", "say: Hi")
    made.party.reload(tree(edited, farm.game))
    made.party.tick()
    assert [(job.intent.action, job.status) for job in made.hand.jobs] == [
        ("sow", "running"),
        ("shout", "cancelled"),
        ("shout", "running"),
    ]
    assert made.ada.speech == "Hi" and "sow" not in made.hands["Bo"].actions
    assert "'tree/call' was interrupted" in made.notes("dropped")[0]["what"][0]


@pytest.mark.parametrize("seed", range(15))
def test_reloading_the_same_tree_changes_nothing(farm, tree, random_tree, seed):
    runs = []
    for reloads in (False, True):
        made = farm(random_tree(seed), companions=2, seed=seed)
        for tick in range(30):
            if reloads and tick % 4 == 0:
                made.party.reload(made.ada.tree)
            made.party.event("dawn")
            made.tick()
        runs.append(([hand.log for hand in made.hands.values()], made.ada.variables))
    assert runs[0] == runs[1]


@pytest.mark.parametrize("is_there", [True, False])
def test_the_game_names_its_entities_and_one_that_is_gone_is_absent(farm, is_there):
    text = """
    variables: {prey: {type: entity}, pack: {type: list, of: entity}}
    tree: {sequence: [{set: {prey: foe, pack: foes}}, {do: chase, at: prey}]}
    """
    first = farm(text)
    first.hand.facts.foe = rat = farm.Foe(Place(1, 1), "rat")
    first.hand.facts.foes = [rat, farm.Foe(Place(2, 2), "bat")]
    first.party.tick()
    foes = {kind: farm.Foe(Place(5, 5), kind) for kind in ["bat", "rat"][: 1 + is_there]}
    made = loaded(farm, first.party.save(lambda foe: foe.kind), text, find=foes.get)
    assert made.ada.variables == {"prey": foes.get("rat"), "pack": list(foes.values())[::-1]}
    assert [job.intent.target is foes["rat"] for job in made.hand.jobs] == [True] * is_there
    assert made.tick() == ("r" if is_there else "f")


def test_an_entity_with_no_name_is_warned_of(farm, caplog):
    made = farm("tree: {do: chase, at: foe}")
    made.hand.facts.foe = farm.Foe(Place(1, 1))
    made.party.tick()
    made.party.save()
    assert "a Foe will be absent" in caplog.text


def test_one_who_joins_after_a_load_has_its_order_its_variables_and_its_turn(farm):
    text = """
        orders: {hold: {at: place}}
        variables: {laps: 0}
        tree: {sequence: [set: {laps: laps + 1}, {do: sow, at: order.place}, wait: 9]}
    """
    first, second, third = farm(text, companions=2), farm(text, 0), farm(text, 0)
    first.party.order("hold", at=(3, 4))
    first.tick(2)
    second.party.restore(first.party.save())
    third.party.restore(json.loads(json.dumps(second.party.save())))
    for name in ("Cy", "Bo", "Ada"):
        third.join(name)
    third.tick()
    assert [(c.name, c.order, c.variables["laps"]) for c in third.party.companions] == [
        ("Ada", "hold", 2),
        ("Bo", "hold", 2),
        ("Cy", None, 1),
    ]
    assert third.hand.started == [("sow", (3, 4))]


def test_a_napping_companion_keeps_its_branch(farm):
    text = "think_every: 1s\ntree: {selector: [check: raining, {name: idle, check: gold > 0}]}"
    first, second = farm(text), farm(text)
    first.tick(3)
    second.party.restore(first.party.save())
    second.tick()
    assert second.ada.branch == first.ada.branch == "idle"


def test_companions_who_differ_from_the_save_are_reported_or_start_afresh(farm, saved):
    assert loaded(farm, saved, companions=0).dropped == [
        "Ada has not joined, so its tree will start again"
    ]
    bo = loaded(farm, saved, companions=2).party.companions[1]
    assert (bo.index, bo.variables["laps"]) == (1, 0)


def test_a_learner_whose_settings_have_changed_learns_the_saved_history(farm):
    text = "learners: {habits: {classifier: %s}}\ntree: {sequence: [ask_learned_classifier: habits, perform]}"  # noqa: E501
    first = farm(text % "knn")
    for _ in range(9):
        first.show("rest")
    made = loaded(farm, first.party.save(), text % "bayes")
    made.tick(12)
    assert made.dropped == ["the learner 'habits' learns the history afresh"]
    assert made.hand.actions == ["rest"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: {**data, "state": data["state"][:-9]}, "altered or cut short"),
        (lambda data: {**data, "tick": 2}, "altered or cut short"),
        (lambda data: {**data, "learning": {**data["learning"], "pages": []}}, "altered or cut"),
        (lambda data: {**data, "learning": None}, "damaged"),
        (lambda data: {**data, "format": 99}, "format 99, which needs a newer Pardner"),
        (lambda data: [data], "not a Pardner save"),
    ],
)
def test_a_bad_save_is_refused_and_changes_nothing(farm, saved, spoil, cause):
    made = farm(ERRAND)
    made.tick(3)
    before = made.party.save()
    with pytest.raises(SaveError, match=cause):
        made.party.restore(spoil(saved))
    assert made.party.save() == before and made.hand.jobs[-1].running


def test_a_save_from_another_game_is_refused(saved, tree):
    with pytest.raises(SaveError, match="from the game 'farm', not 'sandbox'"):
        Party(tree("tree: {wait: 1}"), (1, 1)).restore(saved)


def test_a_load_takes_nothing_out_of_the_profile(farm, saved):
    made = farm(ERRAND, profile="me")
    made.show("rest")
    made.party.restore(saved)
    made.show("sow", (1, 1))
    made.party.close()
    assert [row.action for row in Profiles().load("me").history("farm")] == ["rest", "sow"]


def test_what_is_forgotten_after_a_load_leaves_the_profile(farm):
    made = farm(ERRAND, profile="me")
    made.show("rest")
    made.show("sow", (1, 1))
    made.party.restore(made.party.save())
    made.party.forget([0])
    made.tick()
    made.party.close()
    assert [row.action for row in Profiles().load("me").history("farm")] == ["sow"]


def test_a_profile_object_is_only_read_so_two_runs_from_it_start_alike(farm):
    profile = Profile("me")
    made = farm(ERRAND, profile=profile)
    made.show("rest")
    made.party.close()
    assert profile.to_json() == Profile("me").to_json()


def test_the_trace_starts_again_at_a_load_and_can_say_why(farm, pardner):
    first = farm("tree: {selector: [{do: sow, if: time > 30}, wait: 0.1]}")
    first.tick(302)
    made = farm("tree: {selector: [{do: sow, if: time > 30}, wait: 0.1]}")
    made.tick(120)
    made.party.restore(first.party.save())
    made.tick(3)
    made.party.close()
    with Trace(made.path) as trace:
        assert [step.tick for step in trace.steps()] == [302, 303, 304]
    assert "Ada is doing sow" in pardner("why", made.path, "--tick", 302).out


class Mood(Enum):
    CALM, CROSS = 1, 2


class Count(Behaviour):
    running_state = ("seen", "mood")

    def __init__(self, name, companion, up_to: int):
        super().__init__(name)
        self.companion, self.up_to, self.mood = companion, up_to, Mood.CALM

    def initialise(self):
        self.seen = []

    def update(self):
        self.seen.append(self.companion.time)
        self.mood = Mood.CROSS if len(self.seen) == 2 else self.mood
        is_done = len(self.seen) == self.up_to and self.mood is Mood.CROSS
        return Status.SUCCESS if is_done else Status.RUNNING


class Released(Count):
    running_state = None


class Forgetful(Count):
    def update(self):
        self.lost = len(self.seen)
        return super().update()


@dataclass
class Gadget:
    pass


class Hoarder(Count):
    def initialise(self):
        self.seen = [Gadget()]


@pytest.fixture
def plugged(farm, tree):
    def plugged(leaf):
        plugins = [Plugin(leaves=[Count, Released, Forgetful, Hoarder])]
        party = Party(
            tree(f"tree: {{{leaf}: 4 + round(time)}}", farm.game, plugins=plugins), (1, 1)
        )
        return party, party.join("Ada", farm.Hand())

    return plugged


@pytest.mark.parametrize("how", ["load", "reload"])
@pytest.mark.parametrize(("leaf", "ticks_left"), [("count", 1), ("released", 4)])
def test_a_plug_ins_leaf_goes_on_if_it_declares_its_state(plugged, caplog, leaf, ticks_left, how):
    party, ada = plugged(leaf)
    for _ in range(3):
        party.tick()
    if how == "load":
        data, (party, ada) = party.save(), plugged(leaf)
        party.restore(data)
        assert ("declares no running_state" in caplog.text) == (leaf == "released")
    else:
        party.reload(ada.tree)
    while party.tick() or ada.root.status is Status.RUNNING:
        pass
    assert party.ticks == 3 + ticks_left


def test_what_a_plug_ins_leaf_does_not_declare_or_could_not_save_is_named(plugged, caplog):
    forgetful, hoarder = plugged("forgetful")[0], plugged("hoarder")[0]
    forgetful.tick()
    forgetful.save()
    assert "Forgetful changes 'lost', which its running_state does not list" in caplog.text
    hoarder.tick()
    with pytest.raises(SaveError, match="a Gadget can't be saved"):
        hoarder.save()
