"""Clean-ups, subtree arguments, and whose name wins."""

import enum
from dataclasses import dataclass, field

import pytest

from pardner import Action, Event, Game, Party, Plugin, SimpleBody

JOBS = """
    %s: {depth: 0}
    variables: {%s}
    subtrees:
      job:
        params: {seconds: 1}
        tree:
          sequence:
            - set: {NAME: NAME + 1}
            - wait: seconds
          finally: {NAME: NAME - 1}
    tree:
      selector:
        - {subtree: job, with: {seconds: 0.3}, if: time == 0.2}
        - {subtree: job, with: {seconds: 9}, if: time == 0}
        - wait: 9
"""


def test_a_counter_ends_at_nought_when_a_second_copy_interrupts_a_job(farm):
    game = farm(JOBS.replace("%s: {depth: 0}", "").replace("NAME", "depth") % "depth: 0")
    depths = [game.tick() and game.ada.variables["depth"] for _ in range(7)]
    assert depths == [1, 1, 1, 1, 1, 0, 0]


def test_so_does_a_shared_one(farm):
    game = farm(JOBS.replace("NAME", "shared.depth") % ("shared", ""), companions=3)
    game.tick(7)
    changes = [note for note in game.notes("variables") if note["agent"] is None]
    assert [note["values"]["depth"] for note in changes] == [3, 0]


def test_clean_ups_come_before_all_that_the_interrupter_sets(farm):
    text = """
        variables: {x: 1, y: 0, drawn: 0, job: none_yet, last: none_yet}
        tree:
          selector:
            - if: time > 0
              sequence:
                - set: {x: x * 10, drawn: x + random(), job: second}
                - propose: rest
                - set: {y: x + plan.confidence}
                - wait: 1
            - finally: {x: x + 1, last: job}
              sequence:
                - set: {job: first}
                - {wait: 9%s}
    """
    plain, nested = farm(text % ""), farm(text % ", finally: {x: x * 2}")
    for game in (plain, nested):
        game.tick(2)
    assert [nested.ada.variables[name] for name in ("x", "y", "job", "last")] == [
        30,
        31,
        "second",
        "first",
    ]
    assert nested.ada.variables["drawn"] == pytest.approx(plain.ada.variables["drawn"] + 10)


TWICE = """
    subtrees:
      same:
        params: {n: 1}
        tree: {sequence: [{check: n == n}, {say: '{n}'}, {wait: 0.1}, {say: '{n}'}]}
    tree: {subtree: same, %s: {n: "random(1, 5)"}}
"""


def test_a_fixed_argument_is_drawn_once_for_each_start(farm):
    game = farm(TWICE % "fixed")
    assert game.tick(4) == "rsrs"
    assert [note["tick"] for note in game.notes("say")] == [0, 2]
    assert game.ada.tree.warnings == ()


def test_a_live_one_is_drawn_for_each_use_and_warned_of(farm):
    game = farm(TWICE % "with")
    assert game.tick() == "f"
    assert [(each.code, each.line) for each in game.ada.tree.warnings] == [("redrawn-argument", 5)]


def test_a_fixed_entity_is_the_same_one_and_is_still_followed(farm):
    game = farm("""
        subtrees:
          hunt:
            params: {prey: }
            tree:
              sequence:
                - check: distance(prey, me) > 0
                - wait: 0.1
                - say: '{prey.kind} {prey.place}'
        tree: {subtree: hunt, fixed: {prey: foe}}
    """)
    game.hand.facts.foe = bat = farm.Foe((1, 1), "bat")
    game.tick()
    game.hand.facts.foe, bat.place = farm.Foe((5, 5)), (2, 2)
    game.tick()
    assert game.ada.speech == "bat 2, 2"


def test_an_argument_is_live_or_fixed_but_not_both(problems):
    text = "subtrees: {s: {params: {n: 1}, tree: {wait: n}}}\n"
    text += "tree: {subtree: s, with: {n: 1}, fixed: {n: 2}}"
    assert [each.code for each in problems(text)] == ["repeated-key"]


@pytest.mark.parametrize("name", ["gold", "distance", "tile", "it", "order", "refusal", "count"])
def test_a_users_name_wins_over_a_fact_or_a_function(farm, name):
    game = farm(f"""
        variables: {{{name}: 7}}
        subtrees: {{s: {{params: {{{name}: 8}}, tree: {{check: {name} == 8}}}}}}
        tree: {{subtree: s, if: '{name} == 7 and distance(me, well) > 1'}}
    """)
    assert game.tick() == "s"
    assert ("shadow" in [each.code for each in game.ada.tree.warnings]) == (name == "gold")


def test_a_shipped_include_still_reads_the_fact_that_a_user_hides(tree):
    text = "include: [turret/fieldcraft]\nvariables: {raiders: few}\n"
    text += "tree: {subtree: take_cover, if: raiders == few}"
    assert "shadow" in [each.code for each in tree(text).warnings]


@pytest.mark.parametrize("word", ["Find", "OnEvent", "OrderDone"])
def test_a_plug_ins_leaf_and_its_keys_win_over_later_words(tree, farm, word):
    from py_trees.behaviours import Success

    def __init__(self, name, first: int, enabled: int = 0, at_most: int = 0):
        Success.__init__(self, name)
        given.append((first, enabled, at_most))

    given, leaf = [], type(word, (Success,), {"__init__": __init__})
    text = f"tree: {{enabled: 0, at_most: 3, {word}: 1}}"
    party = Party(tree(text, farm.game, plugins=[Plugin(leaves=[leaf])]), (1, 1))
    party.join("Ada", farm.Hand())
    party.tick()
    assert given == [(1, 0, 3)]


class Sky(enum.Enum):
    CLEAR, HEAVY_RAIN = range(2)


@dataclass
class Weather:
    sky: Sky = Sky.HEAVY_RAIN
    week: list[Sky] = field(default_factory=lambda: [Sky.CLEAR])


@dataclass
class Outdoors(Weather):
    north: Weather = field(default_factory=Weather)


OUTDOORS = Game(
    "outdoors",
    Outdoors,
    [Action("pray", params={"wish": Sky})],
    [Event("turn", fields={"to": Sky})],
)


def test_an_enum_is_text_to_a_tree_and_a_member_to_the_game(tree, problems):
    text = """
        variables: {next: unknown}
        events: [{event: turn, set: {next: event.to}}]
        tree:
          if: sky == heavy_rain and north.sky == sky and clear in north.week and next == week[0]
          do: pray
          with: {wish: next}
    """
    party, body = Party(tree(text, OUTDOORS), (1, 1)), SimpleBody(Outdoors())
    party.join("Ada", body)
    party.event("turn", to=Sky.CLEAR)
    party.saw(Outdoors(), "pray")
    party.tick()
    assert body.jobs[0].intent.params == {"wish": Sky.CLEAR}
    assert next(iter(party.history)).state["north.sky"] == "heavy_rain"
    assert "heavy_rain" in problems("tree: {check: sky == heavyrain}", OUTDOORS)[0].hint
