"""Checks that a playable game that can be saved goes on from a save as if it had not stopped."""

from __future__ import annotations

import json
from dataclasses import replace

from ....engine.saving import SaveError
from ..match import Match, Setup
from ..save_files import saved_setup

_SECONDS = 15


def load_differs(setup: Setup) -> str | None:
    ticks = _SECONDS * setup.tree.game.ticks_per_second
    with Match(replace(setup, ticks=2 * ticks), headless=True) as whole:
        while whole.ticks < ticks and not whole.over:
            whole.step()
        try:
            save = json.loads(json.dumps(whole.save()))
            loaded = Match(replace(saved_setup(save, setup.tree), ticks=2 * ticks), headless=True)
        except SaveError as error:
            return f"a save fails: {error.cause}; {error.hint}"
        with loaded:
            if loaded.run().result()["digest"] == whole.run().result()["digest"]:
                return None
    cause = "; ".join(loaded.dropped) or (
        "look for state in a cache, a fixed class or a function, or missing from a running_state"
    )
    return f"a match that is loaded on tick {save['tick']} goes on differently; {cause}"
