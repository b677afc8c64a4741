"""The shipped companion beside bots, measured as its benchmark measures it."""

import importlib
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


@pytest.fixture
def partner(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module("towers_partner")


def test_it_buys_as_the_player_does_and_leaves_them_their_share(partner):
    accounts = [partner.play("towers/companion", "typical", seed, ticks=5000) for seed in (1, 2, 3)]
    shares = partner.shares(accounts)
    assert shares["learned"] >= 0.4 and shares["overlap"] >= 0.5 and shares["spending"] >= 1 / 3


def test_it_learns_what_fussy_dislikes(partner):
    own, deaf = (
        partner.play("towers/companion", "fussy", 18, without=without)
        for without in ((), ("learning",))
    )
    assert own.rebuilt == 0 and 0 < 3 * own.corrections <= deaf.corrections
