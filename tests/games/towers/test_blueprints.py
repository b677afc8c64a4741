"""Companions finish what the player leaves half built. The blueprints are the benchmark's."""

import importlib
from pathlib import Path
from statistics import fmean

import pytest

from pardner import load

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


@pytest.fixture
def share_on(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    share_on, tree = importlib.import_module("towers_blueprints").share_on, load("towers")
    return lambda *arguments: share_on(tree, *arguments)


@pytest.mark.parametrize(
    ("shape", "seed"),
    [("Row", 20), ("Column", 22), ("Diagonal", 23), ("Spaced row", 1), ("L", 26)],
)
def test_most_of_the_next_ten_buildings_lie_on_the_blueprint(share_on, shape, seed):
    assert share_on(shape, seed) >= 0.6


def test_a_row_begun_in_no_order_is_filled_in(share_on):
    assert fmean(share_on("Row", seed, "mixed") for seed in (20, 24)) >= 0.6


def test_it_takes_learning(share_on):
    assert share_on("Row", 20, "from_left", "learning") <= 0.2
