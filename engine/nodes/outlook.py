"""What can be told of a node's results without running it."""

from __future__ import annotations

from dataclasses import dataclass

from ..expressions import Expression


@dataclass(frozen=True)
class Outlook:
    """How a node may end, and whether it may run first.

    To *decline* is to fail by design, as a guard does, rather than because a job went wrong:
    `declines` on the tick it starts, `declines_late` after it has run.
    """

    succeeds: bool = True
    fails: bool = True
    runs: bool = True
    declines: bool = False
    declines_late: bool = False
    always_runs: bool = False


CERTAIN = Outlook(fails=False, runs=False)
TEST = Outlook(runs=False, declines=True)
JOB = Outlook(always_runs=True)


def fixed(expression: Expression | None) -> object:
    """Its value if it is written as a constant; None if it varies, or is an argument or define."""
    is_given = expression is None or expression.calls or expression.reading.inside
    return None if expression is None or is_given else expression.constant
