"""Finds the nodes that need a plan where none can ever arrive."""

from __future__ import annotations

from ..nodes import NodeSpec, Sequence
from ..reading import Report


def check_plans(spec: NodeSpec, arrives: bool, makers: list[str], report: Report) -> bool:
    """Whether a plan may be there once `spec` has succeeded, given whether one `arrives`."""
    if spec.type.needs_plan and not arrives:
        report.error(
            spec.spot,
            "no-plan",
            f"'{spec.type.key}' needs a plan, and none can reach it",
            f"put it in a sequence, after one of: {', '.join(makers)}",
        )
        return True  # the nodes after it share this one mistake
    leaves = arrives or spec.type.makes_plan
    for child in spec.children:
        leaves |= check_plans(child, leaves if spec.type is Sequence else arrives, makers, report)
    return leaves
