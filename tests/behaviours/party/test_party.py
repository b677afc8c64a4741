import numpy as np
import pytest

from pardner import Game, LoadError, Party, Place, SimpleBody, load

REMEMBERING = """
    variables: {spot: {type: place}, bites: 0}
    shared: {alarms: 0}
    events:
      - event: bitten
        if: event.health < 0.5
        set: {spot: event.place, bites: bites + 1, shared.alarms: shared.alarms + 1}
    tree: {check: known(spot)}
"""


def test_event_rules_apply_before_the_tick_and_set_a_shared_variable_once(farm):
    game = farm(REMEMBERING.replace("known(spot)", "shared.alarms == 1"), companions=3)
    game.party.event("bitten", health=0.9, place=Place(1, 1))
    assert game.tick() == "f"
    game.party.event("bitten", health=0.2, place=Place(2, 2))
    assert game.tick() == "s"
    assert [each.variables for each in game.party.companions] == [{"spot": (2, 2), "bites": 1}] * 3


def test_a_rule_that_shuts_its_own_door_is_applied_by_every_companion(farm):
    text = """
        variables: {biter: nobody}
        shared: {alarm: false}
        events: [{event: bitten, if: not shared.alarm, set: {shared.alarm: true, biter: event.foe}}]
        tree: {wait: 1}
    """
    game = farm(text, companions=2)
    for foe in ("rat", "bat"):
        game.party.event("bitten", foe=foe)
    game.tick()
    assert [each.variables["biter"] for each in game.party.companions] == ["rat", "rat"]


def test_variables_belong_to_one_companion_and_shared_ones_to_all(farm):
    game = farm(
        "variables: {mine: 0}\nshared: {ours: 0}\n"
        "tree: {set: {shared.ours: shared.ours + 1, mine: shared.ours}}",
        companions=2,
    )
    game.tick(2)
    assert [each.variables["mine"] for each in game.party.companions] == [3, 4]


def test_each_companion_has_its_own_chance(farm):
    text = "variables: {x: 0}\ntree: {set: {x: random()}}"
    alone, together = farm(text), farm(text, companions=2)
    alone.tick(3)
    together.tick(3)
    assert alone.ada.variables == together.ada.variables != together.party.companions[1].variables


def test_a_role_has_its_own_tree_and_variables(farm, write):
    game = farm("tree: {do: rest}", companions=0)
    scout = load(write("scout.yaml", "variables: {loud: 1}\ntree: {say: 'x{loud}'}"), farm.game)
    game.party.enlist("Bo", scout, {"loud": 3})
    ada, bo = game.join("Ada"), game.join("Bo")
    game.tick()
    assert (ada.action, bo.speech) == ("rest", "x3")


def test_speech_lasts_long_enough_to_read(farm):
    game = farm("tree: {say: '{{hi}} {me.name}, {gold / 3}', cooldown: 60}")
    game.tick(20)
    assert game.ada.speech == "{hi} Ada, 33.33"
    game.tick(20)
    assert game.ada.speech is None


def test_facts_are_computed_only_when_read(tree, farm):
    read = []

    class Facts:
        @property
        def cheap(self) -> int:
            return read.append("cheap") or 1

        @property
        def dear(self) -> int:
            return read.append("dear") or 1

    party = Party(tree("tree: {check: cheap > 5 and dear > 0}", Game("lazy", Facts)), (1, 1))
    body = farm.Hand()
    body.facts = Facts()
    party.join("Ada", body)
    party.tick()
    assert read == ["cheap"]


def test_a_programmers_slips_are_named(farm, tree):
    party = farm(REMEMBERING).party
    with pytest.raises(ValueError, match="did you mean 'bitten'"):
        party.event("biten")
    with pytest.raises(ValueError, match="did you mean 'health'"):
        party.event("bitten", helth=1)
    with pytest.raises(TypeError, match=r"from pardner\.load"):
        Party("pal.yaml", (1, 1))
    with pytest.raises(ValueError, match="did you mean 'water'"):
        party.saw(farm.Facts(), "watr")
    with pytest.raises(ValueError, match="has joined already"):
        party.join("Ada", farm.Hand())
    with pytest.raises(LoadError, match="no 'tree' to run"):
        Party(tree("variables: {x: 1}"), (1, 1))


def test_a_fact_that_a_tree_cannot_read_is_named():
    class Facts:
        stock: dict[str, int]

    with pytest.raises(TypeError, match=r"Facts\.stock"):
        _ = Game("shop", Facts).schema


DIGGER = """
    opinions: {nerve: {poles: [shy, bold], observe: [{event: bitten, change: event.health}]}}
    learners: {places: {locate_by: []}}
    tree: {sequence: [{propose: sow}, {pick_location: places}, perform]}
"""


@pytest.mark.parametrize("number", [np.float64, np.float32])
def test_numpy_numbers_do_as_well_as_any(farm, tree, number):
    corners = np.array([[-50, -30, -20], [50, 30, 0]], number)
    with Party(tree(DIGGER, farm.game), corners) as party:
        ada = party.join("Ada", SimpleBody(farm.Facts()))
        party.saw(farm.Facts(), "sow", at=np.array([10, -9, 0], number))
        party.event("bitten", health=number(0.5))
        party.teach("nerve", "bold", number(0.25))
        party.tick()
        assert ada.opinions == {"nerve": 1.75}
        assert ada.place == pytest.approx((10, -9, 0))


@pytest.mark.parametrize("place", [(-4, 2), (4, 2, 1)])
def test_an_action_off_the_map_is_reported_once(farm, caplog, place):
    game = farm(DIGGER)
    for at in ((4, 2), place, place):
        game.show("sow", at)
    assert caplog.text.count("outside the party's bounds") == 1
