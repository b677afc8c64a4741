"""Whole matches with the shipped trees and bots."""

from collections import Counter

import pytest

from pardner.games.caves import GAME
from pardner.games.kit.conformance import check_game

HALLS = """
    ###########################################
    #.......#####.......#######################
    #.......#####.......#######################
    #...P....................................S#
    #...................#######################
    #.......#####.......#######################
    ###########################################
"""


def jobs_by_branch(play, seconds):
    """Finished jobs, counted by the branch that ran them and by the source of their plan."""
    jobs, before = Counter(), {}
    while play.match.ticks < seconds * 10 and not play.match.over:
        play.match.step()
        for each in play.match.party.companions:
            branch, source, done = before.get(each.name, ("", "", 0))
            if sum(each.actions.values()) > done:
                jobs.update([branch, source])
            plan = getattr(each.root.tip(), "plan", None)
            before[each.name] = each.branch, plan and plan.source, sum(each.actions.values())
    return jobs


def test_a_companion_builds_at_the_choke_point(cave, tree):
    mason = tree("game: caves\ntree: {selector: [{do: build_wall}, {do: build_tower}, {wait: 1}]}")
    play = cave(HALLS, "gold: 170\nwood: 70", tree=mason, companions=1)
    x, _ = play.facts.sites.choke
    play.wait(8)
    assert 8 <= x <= 12 and play.chart.by_kind["wall"] == {(x, 3), (x, 4)}
    ((tower_x, _),) = play.chart.by_kind["tower"]
    assert x - 2 <= tower_x < x


def test_a_companion_attacks_the_zombie_nearest_the_player_not_itself(room, tree):
    guard = tree("game: caves\ntree: {do: attack}")
    play = room("." * 13, "z...P......z.", "." * 13, tree=guard, companions=1)
    play.expedition.companions[0].at = (10, 2)
    play.step()
    assert play.match.party.companions[0].place[0] < 3


def test_every_branch_and_both_learners_finish_jobs_in_a_match_that_is_won(start):
    play = start("companion", seed=0)
    jobs = jobs_by_branch(play, 1800)
    branches = [child.spec.title for child in play.match.party.companions[0].root.children]
    assert branches == [
        "self-preservation",
        "leader",
        "aggression",
        "tactics",
        "accuracy",
        "default",
    ]
    assert all(jobs[word] for word in (*branches, "classifier", "ngram")), jobs
    assert play.world.outcome == "won" and not play.match.party.faults


def test_the_same_cave_is_lost_with_idle_companions(start):
    assert start("idle", seed=0).match.run().world.outcome == "lost"


def test_companions_finish_the_job_after_the_player_dies(room):
    play = room("P..z.", ".....", ".....", tree="companion", companions=3)
    play.player.health = 1
    play.step({"kind": "order", "action": "move", "x": 4, "y": 1})
    play.until(lambda: not play.player.alive)
    assert play.facts.found.spawners == 0
    play.until(lambda: play.match.over, seconds=200)
    assert play.world.outcome == "won"


@pytest.mark.parametrize(("dodges", "is_hurt"), [("true", False), ("false", True)])
def test_a_sidestep_taken_as_arms_are_raised_avoids_the_blow(room, tree, dodges, is_hurt):
    dodger = tree(
        f"game: caves\ntree: {{do: move, at: sites.sidestep, if: me.blow_coming and {dodges}}}"
    )
    play = room(*["." * 15] * 2, "P...........z..", *["." * 15] * 2, tree=dodger, companions=1)
    (ada,) = play.expedition.companions
    ada.at = (11, 3)
    play.until(lambda: play.match.party.companions[0].facts.me.blow_coming)
    play.wait(1)
    assert (ada.share < 1) == is_hurt


def test_the_haven_is_down_the_tunnel_and_not_in_the_dead_end(room):
    play = room(".......", "...P...", ".......")
    for x in (10, 16, 22):
        play.order("move", (x, 2))
    play.order("move", (4, 2))
    play.world.horde.add((5, 1), (5, 1))
    play.step()
    assert play.facts.sites.haven.x > 15


@pytest.mark.parametrize("tree", ["companion", "mimic"])
def test_a_builder_gets_gatherers_and_a_fighter_gets_fighters(start, tree):
    def share_of_chores(bot):
        result = start(tree, player=bot, ticks=1200).match.run().result()
        done = sum((Counter(each["actions"]) for each in result["companions"]), Counter())
        return (done["mine_gold"] + done["chop_wood"]) / done.total()

    assert share_of_chores("builder") > 0.2 > 0.1 > share_of_chores("fighter")


def test_bots_answer_requests(start, tree):
    asker = tree(
        "game: caves\ntree: {sequence: [{propose: wait}, {ask_player: , patience: 99}, perform]}"
    )
    result = start(asker, level="den", ticks=100).match.run().result()
    assert result["companions"][0]["actions"]["wait"] >= 3


def test_the_game_keeps_the_contract():
    check_game(GAME, level="den")
