import contextlib
import random
import time
from pathlib import Path

import pytest

from pardner.learners import History


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def builder():
    """Makes the history of a bot that heals when hurt, and else builds what it can afford."""

    def make(rows=120, seed=0):
        chance, history = random.Random(seed), History()
        for _ in range(rows):
            state = {
                "gold": chance.uniform(0, 10_000),
                "hurt": chance.random() < 0.25,
                "sky": chance.choice(["sun", "rain", None]),
                "level": 1,
            }
            action = "heal" if state["hurt"] else "tower" if state["gold"] > 5_000 else "wall"
            history.record(state, action)
        return history

    return make


@pytest.fixture
def played():
    """Makes a history of these actions, with empty states."""

    def make(actions, **options):
        history = History(**options)
        for action in actions:
            history.record({}, action)
        return history

    return make


@pytest.fixture
def held_open(monkeypatch):
    """As on Windows, where a file that some program has open can't be replaced."""

    @contextlib.contextmanager
    def held_open(path):
        def refusing(draft, target, replace=Path.replace):
            if target == path.resolve():
                raise PermissionError(13, "Access is denied")
            return replace(draft, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", refusing)
            patch.setattr(time, "sleep", lambda seconds: None)
            yield

    return held_open
