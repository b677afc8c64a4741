"""Learning that waits for a later tick."""

from random import Random

import pytest

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.learners import Placer, Trainer


@pytest.mark.parametrize("game", ["caves", "turret"])
def test_a_run_is_the_same_whenever_the_learners_catch_up(game):
    setup, chance = Setup(load(game), seed=5, ticks=900), Random(0)
    with Match(setup, headless=True) as at_once, Match(setup) as later:
        while not later.over:
            later.step()
            if chance.random() < 0.2:
                later.runtime.learning.backlog.catch_up()
        assert later.result() == at_once.run().result()


def test_a_demonstration_is_learned_from_on_later_ticks(monkeypatch):
    lags = []
    with Match(Setup(load("caves"), seed=5, ticks=300)) as match:
        for kind in (Trainer, Placer):
            monkeypatch.setattr(kind, "saw", lambda _, row, tick: lags.append(match.ticks - tick))
        match.run()
    assert len(lags) > 10 and lags.count(0) < len(lags) / 2 and max(lags) <= 8
