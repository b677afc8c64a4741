"""`start_with`: the habits that a tree ships with."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...engine.contract import Game
from ...engine.expressions import Scope
from ...engine.reading import Report, Scalar, Source, Spot, did_you_mean
from ...engine.reading.problems import MAX_FILE_BYTES
from ...learners import History, LearningError
from ...learners.data.csv_files import RESAVE, parse_csv
from ...learners.data.files import decoded


class Habits(NamedTuple):
    data: bytes
    history: History


class StartWith:
    """A CSV of habits to start with, which the player's own then outweigh."""

    key = "start_with"

    def read(self, name: Scalar, source: Source, scope: Scope, report: Report) -> Habits | None:
        path = Path(source.name)
        try:
            text = decoded(source.data, path, MAX_FILE_BYTES, RESAVE)
            habits = parse_csv(text, path, game=scope.game)
        except LearningError as error:
            report.error(Spot(source, error.line or 1), "unreadable", error.cause, error.hint or "")
            return None
        for word, message, hint in _strangers(habits, scope.game):
            line = next((n for n, text in enumerate(source.lines, 1) if word in text), 1)
            report.error(Spot(source, line), "unknown-name", message, hint)
        if not scope.sections["learners"]:
            scope.warn(
                name.spot,
                "unused",
                "no learner is there to learn these habits",
                "declare one under 'learners'",
            )
        return Habits(source.data, habits)


def _strangers(habits: History, game: Game) -> Iterator[tuple[str, str, str]]:
    for action in habits.counts():
        if action not in game.actions:
            yield (
                action,
                f"'{action}' is not an action of {game.name}",
                did_you_mean(action, game.actions),
            )
    for column in habits.features:
        if column not in game.features:
            hint = did_you_mean(column, game.features, "remove the column")
            yield column, f"the column '{column}' is not a fact that learners see", hint
