import pytest

from pardner import Place
from pardner.learners import Profiles

LEARNERS = """
learners: {habits: {classifier: knn}, combos: {ngram: 2}, places: {locate_by: [gold]}}
"""
TRUST = """
opinions:
  trust: {poles: [wary, sure], ask: "Sure?", observe: [{event: dawn, change: 0.2}]}
tree: {wait: 1}
"""


def shown(farm, root, **options):
    game = farm(f"{LEARNERS}tree: {root}", background_training=False, **options)
    for _ in range(12):
        game.show("sow", (7, 7))
    game.tick(30)
    return game


@pytest.mark.parametrize(
    ("leaf", "more"),
    [("ask_learned_classifier", "habits"), ("ngram_shortcut", "combos, after: player")],
)
def test_without_learning_a_learned_choice_fails_and_says_why(farm, leaf, more):
    root = f"{{sequence: [{{{leaf}: {more}}}, {{pick_location: places}}, perform]}}"
    assert "sow" in shown(farm, root).hand.actions
    game = shown(farm, root, without=["learning"])
    assert game.hand.actions == [] and game.notes("training") == []
    assert game.reason(leaf) == "this run is without learning"


def test_without_learning_a_placer_does_not_follow_the_player(farm):
    def places(**options):
        root = "{sequence: [{wait: 2}, {propose: sow}, {pick_location: spots}, perform]}"
        text = f"learners: {{spots: {{placer: auto}}}}\ntree: {root}"
        games = [farm(text, background_training=False, **options) for _ in range(2)]
        for game, row in zip(games, (2, 7), strict=True):
            for x in range(5):
                game.show("sow", (x, row))
            game.tick(25)
        return [game.hand.started[0] for game in games]

    assert len(set(places())) == 2
    assert len(set(places(without=["learning"]))) == 1


def test_without_learning_places_are_the_games_own_even_with_a_profile(farm):
    root = "{sequence: [{propose: sow}, {pick_location: places}, perform]}"
    taught = shown(farm, root, profile="Mum")
    taught.party.close()
    game = shown(farm, root, profile="Mum", without=["learning"])
    game.party.close()
    assert taught.hand.started[0] == ("sow", Place(7, 7))
    assert set(game.hand.started) == {("sow", Place(0, 0))}
    # What the player did is still kept.
    assert len(Profiles().load("Mum").history("farm")) == 24


@pytest.mark.parametrize(("without", "moves"), [("learning", True), ("opinions", False)])
def test_without_opinions_neither_events_nor_teaching_move_one(farm, without, moves):
    game = farm(TRUST, opinions={"trust": 0.5}, without=[without])
    values = [0.5]
    for nudge in (lambda: game.party.event("dawn"), lambda: game.party.teach("trust", "sure")):
        nudge()
        game.tick()
        values.append(game.party.opinion("trust"))
    assert len(set(values)) == (3 if moves else 1)


def test_a_party_refuses_to_go_without_anything_else(farm):
    with pytest.raises(ValueError, match="did you mean 'learning'"):
        farm(TRUST, without=["lerning"])
