"""The shipped trees, in matches with the real party and learners."""

import math
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers.actions import BUILDS, WORKS

BRANCHES = {"self-preservation", "leader", "aggression", "tactics", "accuracy", "default"}
DOCS = Path(__file__).parents[3] / "docs" / "towers.md"


def begin(tree, level="quick", **settings):
    return Match(Setup(load(tree), level, **settings), headless=True)


def finished_jobs(match, seconds=math.inf, inputs=()):
    """Plays on, and returns the companions' finished jobs with the branch that began each."""
    begun, end = {}, match.world.time + seconds
    while not match.over and match.world.time < end:
        match.step(inputs)
        for person, companion in zip(match.world.companions, match.party.companions, strict=True):
            if person.task:
                begun.setdefault(person.task, companion.branch)
    assert not match.party.faults
    return {task: branch for task, branch in begun.items() if task.status == "success"}


def hold(opinion, pole):
    return [{"kind": "teach", "opinion": opinion, "pole": pole, "amount": 2}]


def test_every_branch_finishes_jobs_in_a_match():
    with begin("towers", player="waller") as match:
        jobs = finished_jobs(match)
    assert set(jobs.values()) == BRANCHES
    assert all(opinion.value != 1 for opinion in match.party.opinions)


def test_a_cautious_companion_heals_a_wound_that_a_reckless_one_bears():
    def heals(pole):
        with begin("towers") as match:
            finished_jobs(match, 21)
            match.world.companions[0].health *= 0.7
            jobs = finished_jobs(match, 10, hold("self_preservation", pole))
            return "self-preservation" in jobs.values()

    assert (heals("cautious"), heals("reckless")) == (True, False)


@pytest.mark.parametrize(
    ("player", "favourite", "columns"),
    [("waller", "build_wall", (12, 24)), ("gunner", "build_tower", (0, 9))],
)
def test_mimic_builds_what_and_where_the_player_does_and_repairs_it(player, favourite, columns):
    jobs = []
    for seed in range(3):
        with begin("towers/mimic", player=player, seed=seed) as match:
            jobs += finished_jobs(match, 200)
    built = [task for task in jobs if task.action in BUILDS]
    repaired = {task.tile for task in jobs if task.action.startswith("repair")}
    assert Counter(task.action for task in built).most_common(1)[0][0] == favourite
    assert columns[0] < fmean(task.tile[0] for task in built) < columns[1]
    assert fmean(task.tile in repaired for task in built) > 0.7


def test_idle_does_nothing_and_random_does_most_things():
    with begin("towers/idle") as idle, begin("towers/random", "single-wall") as random:
        assert finished_jobs(idle, 60) == {}
        assert len({task.action for task in finished_jobs(random, 300)} & set(WORKS)) >= 8


def test_the_level_in_the_manual_plays(tmp_path):
    level = tmp_path / "pass.yaml"
    level.write_text(DOCS.read_text().split("```yaml\n")[1].split("```")[0])
    with begin("towers", str(level)) as match:
        assert finished_jobs(match, 90)
        assert (match.world.max_lives, len(match.world.companions)) == (10, 3)
