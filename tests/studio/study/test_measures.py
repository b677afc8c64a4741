from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.studio.study.closeness import Closeness, overlap
from pardner.studio.study.effort import Effort
from pardner.studio.study.planning import plan_study
from pardner.studio.study.results import Results

WALL = {"kind": "order", "action": "build_wall", "x": 7, "y": 2}
tallies = st.dictionaries(st.sampled_from("abcd"), st.integers(1, 50), min_size=1)


@given(tallies, tallies)
def test_overlap_is_one_minus_the_total_variation_distance(these, those):
    gaps = (
        these.get(key, 0) / sum(these.values()) - those.get(key, 0) / sum(those.values())
        for key in "abcd"
    )
    assert overlap(these, those) == pytest.approx(1 - sum(map(abs, gaps)) / 2)
    assert overlap(these, {}) is None


def test_closeness_counts_each_piece_of_work_and_each_stretch_of_anything_else(tree):
    text = """
        game: towers
        tree:
          sequence:
            - {do: wait, repeat: 3}
            - {do: build_wall, at: "place(6, 1)"}
            - {do: build_wall, at: "place(6, 1)", result: success}
            - {do: build_wall, at: "place(20, 10)"}
            - wait: 999
    """
    with Match(Setup(tree(text), "quick", None, companions=1, ticks=900), headless=True) as match:
        watch = Closeness(match)
        match.step([WALL])
        while not match.over:
            match.step()
            watch.look()
    assert watch.companions.actions == {"wait": 1, "build_wall": 2}
    assert watch.measures() == pytest.approx(
        {"action_overlap": 2 / 3, "work_overlap": 1, "place_overlap": 0.5}
    )


def efforts(tree, inputs=(), ticks=700):
    with Match(Setup(tree, "quick", None, companions=1), headless=True) as match:
        closeness, effort = Closeness(match), Effort(match)
        match.step(inputs)
        while not match.party.companions:
            match.step()
        for _ in range(ticks):
            closeness.look()
            effort.look()
            match.step()
        return effort.measures(closeness)


def test_buildings_and_repairs_count_once_they_are_finished(tree):
    text = """
        game: towers
        tree:
          sequence:
            - {do: build_tower, at: "place(20, 1)", timeout: 0.3, result: success}
            - {do: build_wall, at: "place(6, 1)"}
            - {do: repair_wall, at: "place(6, 1)"}
            - {do: build_wall, at: "place(20, 10)"}
            - {do: build_trench, at: "place(21, 10)"}
            - wait: 999
    """
    found = efforts(tree(text), [WALL])
    assert (found["buildings"], found["repairs"]) == (3, 1)
    assert found["building_overlap"] == pytest.approx(2 / 3)
    assert found["building_place_overlap"] == pytest.approx(1 / 3)
    idle = efforts(load("towers/idle"), [WALL], ticks=1)
    assert idle["building_overlap"] == idle["building_place_overlap"] == 0


@pytest.mark.parametrize(
    ("root", "share"),
    [
        ("{wait: 99}", 1),
        ("{do: wait}", 1),
        ("{sequence: [{wait: 5}, {do: mine, repeat: 99}]}", 0.25),
    ],
)
def test_a_companion_is_idle_while_it_does_nothing_of_use(tree, root, share):
    found = efforts(tree(f"game: towers\ntree: {root}"), ticks=200)
    assert found["idle_share"] == pytest.approx(share, abs=0.03)


def test_time_with_no_work_to_do_is_not_idle_time(tree, monkeypatch):
    towers = tree("game: towers\ntree: {wait: 99}")
    only_repairs = replace(towers.game.playable(), building=(), working=())
    monkeypatch.setattr(towers.game, "playable", lambda: only_repairs)
    found = efforts(towers, ticks=30)
    assert (found["idle_share"], found["buildings"], found["repairs"]) == (None, None, 0)


@pytest.mark.parametrize(("name", "level"), [("towers/random", "quick"), ("caves/random", "den")])
def test_watching_changes_no_match(name, level):
    setup = Setup(load(name), level, ticks=600)
    with Match(setup, headless=True) as watched, Match(setup, headless=True) as alone:
        watch, effort = Closeness(watched), Effort(watched)
        while not watched.over:
            watched.step()
            effort.look()
            watch.look()
        assert watch.companions.actions and watched.result() == alone.run().result()


def test_intervals_are_scipys_and_leave_out_a_seed_that_lacks_a_match(write):
    text = "{trees: [towers/idle, towers/random], levels: [quick, classic], seeds: 5}"
    study = plan_study(write("s.yaml", text))
    idle, random = study.variants
    scores = {idle: [10, 40, 20, 70, 30], random: [14, 41, 29, 68, 999]}
    by_cell = {
        cell: {"score": scores[cell.variant][cell.seed] + 100 * (cell.arena.level == "quick")}
        | {"metrics": {}}
        for cell in study.jobs
    }
    by_cell[random, study.arenas[0], 4] = {"error": "lost"}
    results = Results(study, {cell: by_cell[cell] for cell in study.jobs})
    gap, mean = results.difference([random], [idle]), results.mean(idle)
    paired = stats.ttest_rel(scores[random][:4], scores[idle][:4]).confidence_interval()
    assert (gap.mean - gap.margin, gap.mean + gap.margin) == pytest.approx(paired)
    assert (gap.seeds, gap.wins, gap.share) == (4, 3, pytest.approx(3 / 85))
    alone = stats.ttest_1samp([score + 50 for score in scores[idle]], 0).confidence_interval()
    assert (mean.mean - mean.margin, mean.mean + mean.margin) == pytest.approx(alone)
