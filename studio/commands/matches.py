"""What `run` and `play` share: from flags to a setup, and from a match to its summary."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from ...engine.context import Clock
from ...engine.expressions import spoken
from ...engine.tree import Tree
from ...games.kit.match import Match, Setup
from ...learners import read_csv, write_csv
from ..output import columns, counted, listed, problem_json, remark, say, say_json
from .options import require_writable


@dataclass(frozen=True)
class Flags:
    ticks: int | None
    seconds: float | None
    companions: int | None
    opinions: list[str] | None
    variables: list[str] | None
    profile: str | None
    history: Path | None
    save_history: Path | None
    as_json: bool

    def __post_init__(self) -> None:
        if self.ticks is not None and self.seconds is not None:
            raise typer.BadParameter("give --ticks or --seconds, not both")
        if self.seconds is not None and math.isnan(self.seconds):
            raise typer.BadParameter("it must be a number", param_hint="--seconds")
        require_writable(self.save_history, "--save-history", ".csv")

    def setup(self, tree: Tree, level: str | None, player: str | None, seed: int) -> Setup:
        ticks = self.ticks
        if self.seconds is not None:
            ticks = Clock(tree.game.ticks_per_second).after(self.seconds)
        return Setup(
            tree,
            level,
            player,
            seed,
            self.companions,
            ticks,
            _pairs(self.opinions, "--opinion"),
            _pairs(self.variables, "--set"),
            self.profile,
            None if self.history is None else read_csv(self.history),
        )

    def finish(self, match: Match) -> None:
        if self.save_history is not None:
            write_csv(match.party.history, self.save_history)
        warnings = match.party.review()
        for warning in warnings:
            remark(str(warning))
        if self.as_json:
            say_json({**match.result(), "warnings": list(map(problem_json, warnings))})
        else:
            say(*summary(match.result()))


def start(setup: Setup, trace: Path | None, *, headless: bool) -> Match:
    match = Match(setup, trace, headless=headless)
    for warning in (*setup.tree.warnings, *match.warnings):
        remark(str(warning))
    return match


def _pairs(given: list[str] | None, flag: str) -> dict[str, str]:
    pairs = {}
    for each in given or ():
        name, equals, value = each.partition("=")
        if not equals:
            raise typer.BadParameter(f"write NAME=VALUE, not {each!r}", param_hint=flag)
        pairs[name.strip()] = value.strip()
    return pairs


def summary(result: dict[str, Any]) -> list[str]:
    setting = [f"{key} {result[key]}" for key in ("level", "player") if result[key]]
    lines = [
        f"{result['tree']}: {', '.join([*setting, 'seed ' + str(result['seed'])])}",
        f"{result['outcome']} after {result['seconds']:.1f} s ({counted(result['ticks'], 'tick')}),"
        f" score {spoken(result['score'])}, digest {result['digest']}",
    ]
    lines += columns(
        (key, listed(result[key], " ")) for key in ("metrics", "shared") if result[key]
    )
    for companion in result["companions"]:
        keys = [key for key in ("actions", "opinions", "variables") if companion[key]]
        lines += [companion["name"], *columns((key, listed(companion[key], " ")) for key in keys)]
    return lines
