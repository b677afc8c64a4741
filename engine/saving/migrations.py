"""All that has changed in what a save holds, by the format that it has changed from.

A save has three parts: "party", "learning", and the world, which goes by its game's name. A class
or field is written as a save names it, with no module and no leading underscore.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from .envelope import SAVE_FORMAT
from .schema import bare


def _resume_as_modifier(party: Any) -> None:
    """It was a sequence's own parameter, so parents held the node that now lies inside it."""

    def outermost(held: Any) -> Any:
        if isinstance(held, list):
            return list(map(outermost, held))
        return held if getattr(held, "is_outermost", True) else outermost(held.parent)

    for *_, nodes in party["companions"].values():
        for (path, key), node in list(nodes.items()):
            for name in node.running.keys() & {"current_child", "_order"}:
                node.running[name] = outermost(node.running[name])
            found = re.fullmatch(r"(sequence.*), (resume: (.*))", node.version or "")
            if found and found[3].lower() not in ("false", "no", "off"):
                mark = node.lasting.get("_bookmark")
                lasting = {"bookmark": mark and replace(mark, child=outermost(mark.child))}
                loop = next(nodes[path, k] for k in ("repeat", "retry", key) if (path, k) in nodes)
                nodes[path, "resume"] = loop._replace(version=found[2], lasting=lasting)
            if found:
                running = {bare(name): each for name, each in node.running.items()}
                nodes[path, key] = node._replace(version=found[1], running=running, lasting={})


# "Class" or "Class.field", and its new name. A field that has gone has None.
RENAMED: dict[int, dict[str, dict[str, str | None]]] = {
    1: {
        "learning": {"Inputs": "FitInputs"},
        "caves": dict.fromkeys(("Sites.leash", "Sites.person", "Sites.survey", "Survey.sight")),
        "turret": {"TurretYard._enemies": "enemy_rules", "Spots.person": None},
    },
}
# For what a new name can't mend. Each changes a part's state, once that has been decoded.
RESHAPED: dict[int, dict[str, list[Callable[[Any], None]]]] = {1: {"party": [_resume_as_modifier]}}
# Shipped trees that have gone, and what goes on from their saves.
TREES = {"turret/complement": "turret/companion"}
# Format 1 kept only the values of these, in this order.
_TUPLES = {
    "party": {"Progress": "version status running lasting"},
    "learning": {
        "Inputs": "snapshot seed banned has_forerunner",
        "Example": "id point facts",
        "Visit": "place is_repeat is_return is_on_other_work",
        "Taste": "fact words mean spread shares",
        "Weights": "values typical",
        "Fit": "tastes shared actions examples",
        "Temper": "power doubt",
    },
    "towers": {"Recruit": "delay kind gate"},
    "caves": {"Sighting": "kind share vacant"},
    "turret": {"Walk": "start companion is_free", "Asked": "opinion ticks"},
}


class Migration:
    """Brings one part of a save up to date."""

    def __init__(self, save: Mapping[str, Any], part: str) -> None:
        self._part, self._formats = part, range(int(save["format"]), SAVE_FORMAT)

    def table(self, rows: list[Any]) -> list[Any]:
        for number in self._formats:
            names = RENAMED.get(number, {}).get(self._part, {})
            rows = [_renamed(self._with_fields(row), names) for row in rows]
        return rows

    def state(self, state: Any) -> Any:
        for number in self._formats:
            for reshape in RESHAPED.get(number, {}).get(self._part, ()):
                reshape(state)
        return state

    def _with_fields(self, row: list[Any]) -> list[Any]:
        if row[0] == "tuple" and (fields := _TUPLES.get(self._part, {}).get(bare(row[1]))):
            return ["record", row[1], dict(zip(fields.split(), row[2], strict=True))]
        return row


def _renamed(row: list[Any], names: Mapping[str, str | None]) -> list[Any]:
    if row[0] not in ("object", "record"):
        return row
    kind, tag, fields, *kept = row

    def new(field: str) -> str | None:
        return names.get(f"{bare(tag)}.{field}", names.get(f"{bare(tag)}.{bare(field)}", field))

    fields = {name: value for field, value in fields.items() if (name := new(field))}
    kept = [[name for field in each if (name := new(field))] for each in kept]
    return [kind, names.get(bare(tag), tag), fields, *kept]
