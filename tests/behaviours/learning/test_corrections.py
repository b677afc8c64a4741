import pytest

from pardner import Action, Game, LoadError, Place, Plugin, load
from pardner.behaviours.party.party import runtime_of
from pardner.behaviours.plugins.registry import vocabulary
from pardner.engine.trace import Trace
from pardner.games.kit.match import Match, Setup
from pardner.learners import Profiles
from pardner.studio.replay.playback import Playback
from pardner.studio.replay.running import play_back
from pardner.studio.replay.sittings import Sitting

ROW = """
tree:
  sequence: [propose: sow, {pick_location: spots, where: it.y == 0, score: -it.x}, perform]
"""
LEARNERS = "learners: {spots: {placer: auto}, habits: {classifier: knn, retrain_every: 1}}\n"


@pytest.fixture
def yard(farm, tree, tmp_path):
    """The farm, where the player can also pull up what was sown or watered."""
    Farm = type(farm("tree: {wait: 1}"))
    actions = [*farm.game.actions.values(), Action("pull", place=True, undoes=["sow", "water"])]
    game = Game("farm", farm.game.facts, actions, tile=farm.game.tile)
    made = []

    def yard(text=LEARNERS + ROW, **options):
        path = tmp_path / f"yard-{len(made)}.trace"
        options = {"background_training": False, **options}
        made.append(Farm(tree(text, game), path, 1, **options))
        return made[-1]

    yield yard
    for each in made:
        each.party.close()


def sown(game, ticks=4):
    """The columns of the jobs that it starts next."""
    before = len(game.hand.jobs)
    game.tick(ticks)
    return [place.x for _, place in game.hand.started[before:]]


def listed(game):
    return [(each.who, each.how, each.action, each.place) for each in game.party.corrections]


def test_what_the_player_undoes_is_not_done_there_again_until_they_do_it(yard):
    game = yard()
    assert sown(game, 3) == [0]
    game.show("pull", (0, 0))
    assert listed(game) == [("Ada", "undone", "sow", (0, 0))]
    assert set(sown(game, 300)) == {1}
    game.show("sow", (0, 0))
    assert sown(game, 6)[-1] == 0


def test_a_plan_at_a_fixed_place_fails_and_says_why_but_do_goes_ahead(yard):
    game = yard("tree: {sequence: [{propose: sow, at: 'place(2, 2)'}, perform]}")
    game.tick(3)
    game.show("pull", (2.2, 2))
    assert game.tick(2) == "ff"
    assert game.reason("propose") == "the player undid sow at (2, 2)"
    game = yard("tree: {do: sow, at: 'place(2, 2)'}")
    game.tick(3)
    game.show("pull", (2, 2))
    assert sown(game, 1) == [2]


def test_undoing_their_own_work_corrects_nobody_but_keeps_the_place_clear(yard):
    game = yard()
    game.tick(3)
    game.show("water", (0, 0))
    game.show("pull", (0, 0))
    assert (listed(game), set(sown(game, 30))) == ([], {1})


def test_work_that_failed_is_not_the_companions_to_be_corrected_for(yard):
    game = yard()
    game.tick()
    game.hand.jobs[0].fail("rocks")
    game.tick()
    game.show("pull", (0, 0))
    assert listed(game) == []


def test_not_like_that_stops_the_job_and_the_next_is_elsewhere(yard):
    game = yard()
    game.tick()
    game.party.correct("Ada")
    assert sown(game, 2) == [1]
    assert game.hand.jobs[0].status == "cancelled"
    assert listed(game) == [("Ada", "stopped", "sow", (0, 0))]
    assert game.reason("perform") == "the player said not like that"
    with pytest.raises(ValueError, match="did you mean 'Ada'"):
        game.party.correct("Adda")


def test_stopping_a_job_with_no_place_rests_that_action(yard):
    game = yard("tree: {sequence: [{propose: rest}, perform]}")
    game.tick()
    game.party.correct("Ada")
    assert game.tick(101) == "f" * 100 + "r"


def test_not_like_that_on_the_way_means_what_was_claimed(yard):
    steps = "{propose: sow, at: 'place(3, 3)'}, claim, {do: chase, at: plan.place}, perform"
    game = yard(f"tree: {{sequence: [{steps}]}}")
    game.tick()
    game.party.correct("Ada")
    game.tick(9)
    assert (listed(game), game.hand.actions) == ([("Ada", "stopped", "sow", (3, 3))], ["chase"])


def test_not_now_bars_its_place_for_good_unless_the_game_chose_it(yard):
    for action, is_barred in (("sow", True), ("drink", False)):
        game = yard(f"tree: {{sequence: [{{propose: {action}, at: 'place(1, 1)'}}, ask_player]}}")
        game.tick()
        game.party.answer(game.party.requests[0].id, "not_now")
        game.tick(1300)
        assert listed(game) == [("Ada", "not_now", action, (1, 1))]
        assert ("r" not in game.tick(3)) == is_barred


def test_a_tree_hears_of_a_correction_and_counts_the_recent_ones(yard):
    game = yard(
        """
        variables: {who: "", where: {type: place}, sows: 0, every: 0, free: true}
        events:
          - {event: corrected, if: event.action == sow, set: {who: event.who, where: event.place}}
        background:
          - set: {sows: corrections(sow), every: corrections(water)}
          - set: {free: "allowed(sow, place(4, 0))"}
        tree: {do: sow, at: 'place(4, 0)', cooldown: forever}
        """.replace("\n        ", "\n")
    )
    game.tick(3)
    game.show("pull", (4, 0))
    game.tick()
    told = {"who": "Ada", "where": Place(4, 0), "sows": 1, "every": 0, "free": False}
    assert game.ada.variables == told
    game.tick(1200)
    assert game.ada.variables == told | {"sows": 0}


def test_the_classifier_ranks_it_lower_in_such_states_until_the_player_does_it(yard, pardner):
    game = yard(LEARNERS + "tree: {sequence: [ask_learned_classifier: habits, perform]}")
    for raining in (True, False):
        for action in ("rest", "rest", "rest", "shout", "shout") * 2:
            game.show(action, raining=raining)

    def choice(raining):
        game.hand.facts.raining = raining
        game.tick(120)
        return game.hand.actions[-1]

    assert choice(True) == "rest"
    while not game.hand.jobs[-1].running:
        game.tick()
    game.party.correct("Ada")
    assert (choice(True), choice(False), choice(True)) == ("shout", "rest", "shout")
    tick = game.party.ticks - 1
    for action in ("rest", "rest", "rest", "shout", "shout") * 3:
        game.show(action, raining=True)
    assert choice(True) == "rest"
    game.party.close()
    told = "".join(pardner("why", game.path, "--tick", tick - n).out for n in range(2))
    assert "corrected it in states like this" in told
    assert "The player stops Ada's rest" in pardner("trace", game.path).out


def test_every_placer_learns_against_the_place_and_forgets_it_when_told(yard):
    def likeness(game):
        [(_, placer)] = runtime_of(game.party).learning.trainers.values()
        return placer.likeness("sow", [(6, 5)])[0]

    text = "learners: {spots: {placer: auto}}\ntree: {do: sow, at: 'place(6, 5)'}"
    game = yard(text, profile="Mum")
    for x in range(2, 6):
        game.show("sow", (x, 5))
    before = likeness(game)
    game.tick(3)
    game.show("pull", (6, 5))
    game.party.close()
    again = yard(text, profile="Mum")
    assert before > 0.3 and likeness(game) == likeness(again) == 0
    again.party.forget_correction(again.party.corrections[0].id)
    again.tick()
    assert likeness(again) > 0


def test_a_save_and_a_profile_keep_them_and_a_load_takes_none_away(yard):
    game = yard(profile="Mum")
    game.tick(3)
    early = game.party.save()
    game.show("pull", (0, 0))
    late = game.party.save()
    game.party.restore(early)
    assert listed(game) == []
    game.party.close()

    for loaded in (yard(profile="Mum"), yard()):
        if not listed(loaded):
            loaded.party.restore(late)
        assert listed(loaded) == [("Ada", "undone", "sow", (0, 0))]
        assert set(sown(loaded, 9)) == {1}

    (loaded := yard()).party.restore(early)
    loaded.show("pull", (0, 0))
    assert listed(loaded) == [("Ada", "undone", "sow", (0, 0))]


def test_a_place_is_barred_only_on_its_own_level(yard):
    game = yard(profile="Mum", level="north")
    game.tick(3)
    game.show("pull", (0, 0))
    game.party.close()
    south = yard(profile="Mum", level="south")
    assert sown(south, 2) == [0] and runtime_of(south.party).corrections.discounts({})["sow"] < 1
    south.show("sow", (0, 0))
    south.party.close()
    assert set(sown(yard(profile="Mum", level="north"), 9)) == {1}


def test_each_generated_cave_is_a_level_of_its_own():
    def level(game, seed):
        with Match(Setup(load(f"{game}/script"), seed=seed), headless=True) as match:
            return match.runtime.start.level

    assert level("caves", 1) != level("caves", 2) and level("towers", 1) == level("towers", 2) != ""


def test_forgetting_one_and_saying_never_reach_the_profile(yard):
    game = yard(profile="Mum")
    game.tick(3)
    game.show("pull", (0, 0))
    game.party.forget_correction(game.party.corrections[0].id)
    assert sown(game, 2) == [0]
    game.party.never("sow")
    game.tick(3)
    assert sown(game, 20) == []
    game.party.close()
    profile = Profiles().load("Mum")
    assert (profile.corrections("farm"), profile.bans("farm")) == ([], ("sow",))


@pytest.mark.parametrize("answer", ["yes", "silence", "accept_all", None])
def test_a_plan_says_how_it_was_answered(farm, answer):
    asking = "{ask_player: , patience: 0.3s" + ("}" if answer else ", except: [rest]}")
    steps = f"{{propose: rest}}, {asking}, {{set: {{heard: plan.answer}}}}, {{wait: 9}}"
    game = farm(f"variables: {{heard: {{type: text}}}}\ntree: {{sequence: [{steps}]}}")
    game.party.accept_all = answer == "accept_all"
    game.tick()
    if answer == "yes":
        game.party.answer(game.party.requests[0].id, "yes")
    game.tick(5)
    assert game.ada.variables["heard"] == answer


@pytest.mark.parametrize("root", [ROW, "tree: {do: sow}"], ids=["plan", "do"])
def test_a_place_where_a_job_failed_is_passed_over_for_longer_each_time(yard, root):
    game, tried = yard(LEARNERS + root), []
    for _ in range(750):
        game.tick()
        if (job := game.hand.jobs[-1]).running and job.intent.place == (0, 0):
            job.fail("it can't be reached")
            tried.append(game.party.ticks // 10)
    assert tried == [0, 10, 30, 70]


def test_do_still_tries_the_only_place_and_a_plan_says_why_it_will_not(yard):
    doer = yard("tree: {do: drink}")
    planner = yard(LEARNERS + "tree: {sequence: [propose: drink, pick_location: spots, perform]}")
    for game in (doer, planner):
        game.tick()
        game.hand.jobs[0].fail("dry")
        game.tick(2)
    assert (len(doer.hand.jobs), len(planner.hand.jobs)) == (2, 1)
    assert "a job has failed there, until tick 101" in planner.reason("pick_location")


def test_undoes_must_name_an_action(farm, write):
    with pytest.raises(ValueError, match="pull undoes 'sew'"):
        Game("g", farm.Facts, [Action("pull", undoes="sew")])
    write("g.game.yaml", "game: g\nactions:\n  wall: {place: true}\n  pull: {undoes: [wal]}\n")
    with pytest.raises(LoadError, match=r"g.game.yaml:4:.*unknown action 'wal'"):
        load(write("t.yaml", "game: g\ntree: {wait: 1}"))


def test_a_do_that_is_stopped_pauses(yard):
    game = yard("tree: {do: sow, at: 'place(2, 2)'}")
    game.tick()
    game.party.correct("Ada")
    assert game.tick(51) == "f" * 50 + "r"


def test_a_recording_plays_corrections_back_once(yard):
    told = "variables: {told: 0}\nevents: [{event: corrected, set: {told: told + 1}}]\n"
    game = yard(told + LEARNERS + ROW)
    game.tick(3)
    game.show("pull", (0, 0))
    game.tick()
    game.party.correct("Ada")
    game.tick(4)
    game.party.forget_correction(0)
    assert (0 in sown(game, 6), game.ada.variables["told"]) == (True, 2)
    plugin = Plugin(games=[game.ada.tree.game])
    game.party.close()
    with Trace(game.path) as trace:
        again = game.path.with_suffix(".again")
        playback = Playback(Sitting(trace, vocabulary([plugin]), None), again)
        assert play_back(playback, trace).difference is None
    with Trace(again) as trace:
        assert [each["name"] for each in trace.notes() if each["kind"] == "event"] == [
            "corrected"
        ] * 2


def test_a_game_file_declares_what_an_action_undoes(write):
    write("g.game.yaml", "game: g\nactions:\n  wall: {place: true}\n  pull: {undoes: wall}\n")
    game = load(write("t.yaml", "game: g\ntree: {wait: 1}")).game
    assert game.actions["pull"].undoes == ("wall",)
