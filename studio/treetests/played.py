"""Plays a level with a bot, and judges a test's checks as it goes."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ...engine.expressions import Fault
from ...games.kit.match import Match
from .endings import Ending
from .language import MatchCheck
from .loading import Prepared
from .signs import values_seen
from .watching import Lookout, Miss, Run, Watch


def run_match(test: Prepared, seed: int, trace: Path | None = None) -> Run:
    """It stops as soon as every check is settled."""
    checks = dict(enumerate(test.case.checks))
    endings = {number: check for number, check in checks.items() if check.at_end}
    with Match(replace(test.setup, seed=seed), trace, headless=True) as match:
        lookout = Lookout(match.party, test.setup.tree)
        watches = {
            number: Watch(check, lookout, check.within or check.for_)
            for number, check in checks.items()
            if number not in endings
        }
        while not match.over and (endings or not all(w.is_settled for w in watches.values())):
            match.step()
            lookout.look()
            for watch in watches.values():
                watch.judge()
        misses: dict[int | None, Miss | None] = {None: lookout.fault(test.case.spot())}
        for number, watch in watches.items():
            watch.end()
            misses[number] = watch.miss
        for number, check in endings.items():
            misses[number] = _judge_ending(check, Ending(match.result(), lookout.names), lookout)
    return Run({number: miss for number, miss in misses.items() if miss}, lookout.seen)


def _judge_ending(check: MatchCheck, ending: Ending, lookout: Lookout) -> Miss | None:
    assert check.at_end is not None
    try:
        if not check.at_end.evaluate(ending):
            instead = f"it was false{values_seen(check.at_end, ending)}"
        elif lookout.names:
            return None
        else:
            instead = "no companion was running this tree"
    except Fault as fault:
        instead = fault.message
    return Miss(check.spot(), f"expected {check.at_end} at the end; but {instead}", lookout.tick)
