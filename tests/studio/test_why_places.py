import re

import pytest

from pardner import Place
from pardner.behaviours.party.party import runtime_of
from pardner.engine.trace import Trace
from pardner.studio.why import Story

FIND = """
    variables: {{spot: {{type: place}}}}
    tree:
      sequence:
        - name: damp ground
          find: spot
          among: around(well, 5)
          where: can(sow, it) and it.y > 5
          score: {score}
        - wait: 60
"""
SUM = "10 * tile(it).damp - walk(me, it) / 4"


def ask(pardner, run, *arguments):
    run.party.close()
    outcome = pardner("why", run.path, *arguments)
    assert outcome.code == 0, outcome.err
    return outcome


@pytest.fixture
def found(farm):
    def found(score=SUM):
        run = farm(FIND.format(score=score))
        run.hand.blocked.add(Place(9, 8))
        run.tick(5)
        return run

    return found


def test_a_find_says_what_it_removed_and_why_the_winner_won(found, pardner):
    out = ask(pardner, found()).out
    assert "It looked at 26 candidates, and 20 passed." in out
    assert "'can(sow, it)' removed 1" in out and "'it.y > 5' removed 5" in out
    assert "→ (9, 6): scores 5.25" in out
    assert "10 * tile(it).damp = 9, walk(me, it) / 4 = 3.75" in out
    assert "(9, 6) beat (9, 7) on 'walk(me, it) / 4'." in out


@pytest.mark.parametrize(
    ("score", "place", "verdict"),
    [
        (SUM, "9,6", "It won, with 5.25."),
        (SUM, "(9, 8)", "'can(sow, it)' removed it."),
        (SUM, "9 5", "'it.y > 5' removed it."),
        (SUM, "0,0", "It was not among the candidates."),
        (SUM, "9,9", "to 5.25 for (9, 6). It fell behind most on 'walk(me, it) / 4'."),
        (SUM, "5,8", "It fell behind most on '10 * tile(it).damp'."),
        (
            "it.x * (it.y - 5)",
            "9,6",
            "about 9, to 36 for (9, 9). It fell behind most on 'it.y - 5'.",
        ),
        ("it.x * (it.y - 5)", "4,9", "It fell behind most on 'it.x'."),
        ("it.x", "9,6", "It scored 9, to 9 for (9, 9). Ties go to the earliest."),
        ("1 if it.x > 8 else none", "8,8", "Having no score removed it."),
    ],
)
def test_at_says_how_one_place_fared(found, pardner, score, place, verdict):
    [explanation] = ask(pardner, found(score), "--at", place, "--json").json
    assert explanation["at"][0]["node"] == "tree/damp ground"
    assert explanation["at"][1]["text"].endswith(verdict)


def test_every_rough_score_is_within_two_hundredths_of_the_range(found):
    run = found()
    run.party.close()
    with Trace(run.path) as trace:
        [query] = Story(trace).agents["Ada"].slots.queries
    passed = {place: cell for place, cell in query.cells.items() if cell.test is None}
    true = {(x, y): x - (x + y) / 4 for x, y in passed}
    span = max(true.values()) - min(true.values())
    assert len(passed) == 20
    assert all(abs(cell.values[0] - true[place]) <= span / 50 for place, cell in passed.items())


@pytest.mark.parametrize("place", ["3", "a,b", "1,2,3,4", "nan,1", ""])
def test_what_is_no_place_is_refused(found, pardner, place):
    run = found()
    run.party.close()
    outcome = pardner("why", run.path, "--at", place)
    assert outcome.code == 2 and "is not a place" in outcome.err


def test_the_winner_is_right_on_every_tick_though_the_map_is_older(farm, pardner):
    run = farm("""
        variables: {spot: {type: place}}
        tree: {find: spot, among: "around(well, 4)", score: "-abs(it.x - gold)"}
    """)
    golds = [9] * 5 + [6] * 25 + [9] * 5
    for gold in golds:
        run.hand.facts.gold = gold
        run.tick()
    run.party.close()
    with Trace(run.path) as trace:
        story = Story(trace)
    for tick, gold in enumerate(golds):
        [chosen] = [line for line in story.explain(tick, "Ada").lines if line.kind == "chosen"]
        assert chosen.place[0] == gold
    out = ask(pardner, run, "--tick", 10, "--at", "8,8").out
    assert "On the last map of them all:  [tick 0]" in out
    finds = re.findall(r"tick (\d+) .* Ada finds \((\d)", pardner("trace", run.path).out)
    assert finds == [("0", "9"), ("5", "6"), ("30", "9")]


def test_a_placer_s_choice_is_explained_under_its_place(farm, pardner):
    run = farm(
        """
        learners: {spots: {placer: auto}}
        tree:
          sequence: [propose: sow, pick_location: spots, perform]
        """,
        companions=0,
        background_training=False,
    )
    for x in range(2, 6):
        run.show("sow", Place(x, 3))
    run.join("Ada")
    run.hand.blocked |= {Place(x, 3) for x in range(2, 6)}
    run.tick(22)
    out = ask(pardner, run, "--at", "3,3").out
    assert re.search(r"Why this place\n  Its likeness .* is 0.\d+ \(.+\)", out)
    assert "It looked at 96 legal places." in out
    assert "It was no candidate: the game did not offer it for sow." in out


def test_a_place_that_was_left_out_has_its_own_cause_and_its_value(farm, pardner):
    run = farm(
        """
        learners: {spots: {placer: auto}}
        tree:
          sequence:
            - propose: sow
            - {pick_location: spots, near: [4, 3], within: 4, where: it.y > 1 and it.wanted > 0.3}
            - perform
        """,
        background_training=False,
    )
    for x in range(6):
        run.show("sow", Place(x, 3))
    run.hand.blocked |= {Place(x, 3) for x in range(6)}
    run.tick()
    run.party.correct("Ada")
    run.tick(3)

    def fate(place):
        return ask(pardner, run, "--at", place).out.partition("What became of")[2]

    assert "It was no candidate: the player stopped sow at (6, 3)." in fate("6,3")
    assert "It was no candidate: it is over 4 from (4, 3)." in fate("9,9")
    assert "'it.y > 1' removed it." in fate("4,1") and "it.wanted" not in fate("4,1")
    [told] = re.findall(r"0.3' removed it.\n +it.wanted: about (\S+)", fate("5,4"))
    [true] = runtime_of(run.party).agents[0].learner("spots").wanted("sow", [Place(5, 4)])
    assert float(told) == pytest.approx(true, abs=0.005)


@pytest.mark.parametrize("blocked", [Place(9, 8), Place(8, 8)])
def test_a_query_that_is_asked_again_is_told_as_of_then(farm, pardner, blocked):
    run = farm(FIND.format(score="-it.x").replace("wait: 60", "wait: 2"))
    run.hand.blocked = {Place(9, 8)}
    run.tick(5)
    run.hand.blocked = {blocked}
    run.tick(25)
    lines = ask(pardner, run, "--at", f"{blocked.x},8", "--json").json[0]["at"]
    assert lines[0]["tick"] > 15 and lines[1]["text"] == "'can(sow, it)' removed it."


def test_a_tick_that_raised_says_what(farm, pardner, monkeypatch):
    run = farm(FIND.format(score=SUM))
    monkeypatch.setattr("pardner.behaviours.leaves.find.run_query", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run.party.tick()
    run.party.tick()
    for arguments in ([], ["--node", "damp ground"]):
        assert "cut short: ZeroDivisionError: division by" in ask(pardner, run, *arguments).out


def test_with_nothing_learned_nearness_is_said_to_decide(farm, pardner):
    run = farm("""
        learners: {spots: {placer: auto}}
        tree:
          sequence: [propose: sow, {pick_location: spots, near: well}, perform]
    """)
    run.tick()
    out = ask(pardner, run, "--at", "5,5").out
    assert "(9, 9) beat" in out and "fell behind most on 'nearness'" in out and "Ties" not in out


def test_a_first_test_that_does_not_read_it_spares_listing_the_places(farm, pardner, monkeypatch):
    run = farm("""
        variables: {keen: false}
        learners: {spots: {placer: auto}}
        tree:
          sequence: [propose: sow, {name: siting, pick_location: spots, where: keen and it.y > 1}]
    """)
    monkeypatch.setattr(run.hand, "places", lambda *_: pytest.fail("the places were listed"))
    run.tick()
    out = ask(pardner, run, "--at", "5,5").out
    assert "there is nowhere to sow, as 'keen' does not hold" in out
    assert "'keen' removed it." in out
    out = ask(pardner, run, "--node", "siting").out
    assert "It looked at no place for sow: 'keen' did not hold." in out
