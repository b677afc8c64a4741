"""Companions finish what the player leaves half built. The blueprints are the benchmark's."""

import importlib
from pathlib import Path
from statistics import fmean

import pytest

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


@pytest.fixture
def share_on(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    outcome = importlib.import_module("towers_blueprints").outcome

    def share_on(shape, seed, order="from_left", stays=False, without=()):
        share, in_gaps = outcome(shape, seed, order, stays, without)
        assert without or not in_gaps
        return share

    return share_on


@pytest.mark.parametrize(
    ("shape", "least"),
    [("Row", 0.6), ("Column", 0.5), ("L", 0.6)],
)
def test_most_of_the_next_ten_buildings_lie_on_the_blueprint(share_on, shape, least):
    """Only six pieces of a column are left."""
    assert fmean(share_on(shape, seed) for seed in (20, 21, 22)) >= least


def test_a_diagonal_is_carried_on(share_on):
    """Six pieces are left. A guess beyond its end may leave the last as the only way through."""
    assert fmean(share_on("Diagonal", seed) for seed in (21, 23, 25)) > 0.55


def test_a_spaced_row_is_finished_though_its_last_piece_is_by_the_gates(share_on, monkeypatch):
    """Six pieces are left. While one companion waits for a lull there, the others dig."""
    monkeypatch.setattr("towers_blueprints.NEXT", 15)
    assert share_on("Spaced row", 1) == 6 / 15


@pytest.mark.parametrize("stays", [True, False])
@pytest.mark.parametrize("shape", ["Alternating row", "Checkerboard", "Ring"])
def test_it_carries_on_a_pattern_and_leaves_its_gaps(share_on, shape, stays):
    assert share_on(shape, 2, stays=stays) >= 0.7


def test_a_row_begun_in_no_order_is_filled_in(share_on):
    assert fmean(share_on("Row", seed, "mixed") for seed in (20, 24)) >= 0.6


def test_it_takes_learning(share_on):
    assert share_on("Row", 20, without=("learning",)) <= 0.2
