import pytest

OPINIONS = """
opinions:
  care:
    poles: [reckless, cautious]
    default: cautious
    min: 0.5
    observe:
      - {event: bitten, toward: 2 * event.health, rate: 50%}
      - {event: dawn, change: -0.3, if: not raining, note: a dry dawn}
  danger:
    poles: [harmless, deadly]
    per: event.foe
    observe: [{event: bitten, change: 0.25}]
  nerve:
    poles: [timid, bold]
    per: me.name
    observe: [{event: dawn, change: 0.5, if: me.index == 1}]
"""


@pytest.fixture
def holding(farm):
    return lambda node="{wait: 1}", **options: farm(f"{OPINIONS}tree: {node}", **options)


def test_events_move_opinions_within_their_limits_and_leave_a_cause(holding, farm):
    game = holding()
    game.party.event("bitten", foe="rat", health=0.9)
    game.tick()
    assert game.party.opinion("care") == pytest.approx(1.4)
    game.party.player = farm.Facts(raining=True)
    game.party.event("dawn")
    game.tick()
    assert game.party.opinion("care") == pytest.approx(1.4)
    game.party.player.raining = False
    for _ in range(5):
        game.party.event("dawn")
    game.tick()
    assert (game.party.opinions[0].value, game.party.opinions[0].cause) == (0.5, "a dry dawn")
    causes = [note["cause"] for note in game.notes("opinion") if note["name"] == "care"]
    assert causes == ["bitten"] + ["a dry dawn"] * 3


def test_a_late_companion_knows_the_player_already(holding):
    game = holding(companions=0)
    game.party.event("bitten", foe="rat", health=1)
    game.tick()
    assert game.join("Ada").opinions == {"care": 1.5, "danger[rat]": 1.25, "nerve": 1}


def test_per_me_gives_each_companion_its_own(holding):
    game = holding(companions=2)
    game.party.event("dawn")
    game.party.teach("nerve", "timid")
    game.tick()
    assert [each.opinions["nerve"] for each in game.party.companions] == [0.9, 1.4]


@pytest.mark.parametrize(
    ("node", "status"),
    [
        ("{consult_opinion: care, is: cautious}", "s"),
        ("{consult_opinion: care, is: reckless}", "f"),
        ("{consult_opinion: care, above: 1}", "f"),
        ("{consult_opinion: care, below: 2 * me.health}", "s"),
        ("{consult_opinion: nerve, is: timid}", "s"),
        ("{consult_opinion: danger, about: rat, is: deadly}", "s"),
        ("{consult_opinion: danger, about: bat, is: deadly}", "f"),
        ("{consult_opinion: danger, about: foe.kind, below: 2}", "f"),
        ("{check: 'opinion.danger[rat] > opinion.care'}", "s"),
        ("{check: 'leans(care, cautious) and leans(danger, deadly, rat)'}", "s"),
    ],
)
def test_consulting(holding, node, status):
    game = holding(node)
    game.party.event("bitten", foe="rat", health=0.5)
    assert game.tick() == status


def test_at_exactly_one_it_follows_the_last_adjustment(holding):
    game = holding("{consult_opinion: care, is: cautious}")
    game.party.teach("care", "cautious")
    game.party.teach("care", "reckless")
    assert (game.tick(), game.party.opinion("care")) == ("f", 1)


def test_chance_is_half_the_value_and_keeps_its_roll_for_a_second(holding):
    game = holding("{consult_opinion: care, chance: true}", opinions={"care": 1.5})
    seconds = [game.tick(10) for _ in range(400)]
    assert set(seconds) == {"s" * 10, "f" * 10}
    assert seconds.count("s" * 10) == pytest.approx(300, abs=30)


def test_a_profile_keeps_opinions_history_and_bans(holding):
    node = "{sequence: [{propose: rest}, ask_player]}"
    first = holding(node, profile="Mum")
    first.show("sow", (1, 1))
    first.party.event("bitten", foe="rat", health=1)
    first.tick()
    first.party.answer(first.party.requests[0].id, "never")
    first.tick()
    first.party.close()
    second = holding(node, profile="Mum")
    assert second.ada.opinions == first.ada.opinions
    assert (len(second.party.history), second.party.banned) == (1, ("rest",))


def test_an_opinion_that_a_reload_removes_rests_until_it_comes_back(holding, tree, farm):
    game = holding()
    for text in ("tree: {wait: 1}", f"{OPINIONS}tree: {{wait: 1}}"):
        game.party.event("dawn")
        game.tick()
        game.party.reload(tree(text, farm.game))
        game.tick()
        assert bool(game.party.opinions) == ("opinions" in text)
    assert game.party.opinion("care") == 0.7


@pytest.mark.parametrize(("start", "value"), [("timid", 0.5), ("bold", 2), ("1.25", 1.25)])
def test_it_can_start_at_a_number_or_a_pole(farm, start, value):
    text = f"opinions: {{nerve: {{poles: [timid, bold], min: 0.5, start: {start}}}}}"
    assert farm(text + "\ntree: {wait: 1}").party.opinion("nerve") == value


def test_a_rule_for_the_whole_party_cannot_name_a_companion(problems, farm):
    [problem] = problems(OPINIONS.replace("    per: me.name\n", ""), farm.game)
    assert (problem.code, problem.line) == ("no-companion", 15)
