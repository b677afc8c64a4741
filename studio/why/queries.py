"""Words what a `find` or a `pick_location` chose among, and why any one place lost."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from ...behaviours.places.notes import QueryNote
from ...behaviours.places.outcome import NO_SCORE
from ..output import counted, shown
from .heat import Cell, cells_of
from .pieces import Line, Point

Data = Mapping[str, Any]
_TIE = "Ties go to the earliest."


class Query:
    """One `query` note. If it has no map, the `earlier` one of the same node lends its own.

    The viewer's queries.js mirrors `verdict`; a browser test holds them equal.
    """

    def __init__(self, note: QueryNote, number: int = 0, earlier: Query | None = None) -> None:
        self.note, self.number = note, number
        self.mapped: Query | None = self if note.map else earlier and earlier.mapped

    @cached_property
    def cells(self) -> dict[Point, Cell]:
        return cells_of(self.note.map) if self.note.map else {}

    @property
    def winner(self) -> Point | None:
        return _place(self.note.best[0]) if self.note.best else None

    def piece(self) -> tuple[Line, ...]:
        note, best = self.note, self.note.best
        left = note.candidates - sum(count for _, count in note.tests)
        noun = "candidate" if note.action is None else "legal place"
        if note.ruled_out_by:
            text = f"It looked at no place for {note.action}: '{note.ruled_out_by}' did not hold."
            return (Line("text", text=text),)
        if not note.candidates:
            return (Line("text", text=f"There was no {noun}."),)
        text = f"It looked at {counted(note.candidates, noun)}"
        text += f", and {left or 'none'} passed." if note.tests else "."
        own = self.number if self.mapped else None
        lines = [Line("text", text=text, query=own)]
        for test, count in note.tests:
            lines.append(Line("values", text=f"{_quoted(test)} removed {count:,}"))
        lines += (line._replace(query=own) if line.place else line for line in self._best())
        if best:
            lines.append(Line("text", text=self._why_it_won(left)))
        return tuple(lines)

    def verdict(self, place: Point) -> list[Line]:
        """How a place fared. With only two coordinates given, a third is not looked at."""
        note = self.note
        if note.ruled_out_by:
            return [Line("failure", shown(list(place)), f"'{note.ruled_out_by}' removed it.")]
        for rank, each in enumerate(note.best):
            if (_place(each) or ())[: len(place)] == place:
                return self._ranked(place, rank, each["score"], each["terms"])
        if self.mapped is not None and self.mapped is not self:
            text = "It is not among the best now. On the last map of them all:"
            then = Line("text", text=text, tick=self.mapped.note.tick)
            return [then] * (not note.unchanged) + self.mapped.verdict(place)
        cell = next((cell for at, cell in self.cells.items() if at[: len(place)] == place), None)
        if cell is None:
            return [Line("failure", shown(list(place)), self._why_left_out(place))]
        if cell.test is not None:
            text = f"{_quoted(note.tests[cell.test][0])} removed it."
            values = (f"it.{name}: about {figure(value)}" for name, value in cell.judged)
            lines = (Line("values", text=each, depth=1) for each in values)
            return [Line("failure", shown(list(place)), text), *lines]
        score, *terms = cell.values or [None]
        return self._ranked(place, None, score, terms or [score])

    def _why_left_out(self, place: Point) -> str:
        note, map_ = self.note, self.note.map or {}
        for at, reason in map_.get("shunned", ()):
            if tuple(at[: len(place)]) == place:
                return f"It was no candidate: {reason}."
        near, within = map_.get("reach") or (place, 0)
        if math.dist(near[: len(place)], place[: len(near)]) > within:
            return f"It was no candidate: it is over {figure(within)} from {shown(near)}."
        if "places" in map_ and len(map_["places"]) < note.candidates:
            return "The trace has no word of it, as it lists only some of so many candidates."
        if note.action is None:
            return "It was not among the candidates."
        if "shunned" not in map_:
            return "It was no candidate, and this trace does not say why."
        return f"It was no candidate: the game did not offer it for {note.action}."

    def _ranked(
        self, place: Point, rank: int | None, score: Any, terms: Sequence[Any]
    ) -> list[Line]:
        """With no `rank`, the values are the map's rough ones."""
        title, winner = shown(list(place)), self.note.best[0]
        if score is None:
            text = f"It passed, but {shown(winner['it'])} came first."
            if rank == 0:
                return [Line("success", title, "It won, as the first that passed.")]
            return [Line("failure", title, text)]
        about = "about " if rank is None else ""
        text = f"It won, with {figure(score)}."
        if rank != 0:
            text = f"It scored {about}{figure(score)}, to {figure(winner['score'])} "
            text += f"for {shown(winner['it'])}."
            if score == winner["score"]:
                text += f" {_TIE}"
            elif term := self._decisive(terms):
                text += f" It fell behind most on '{term}'."
        lines = [Line("success" if rank == 0 else "failure", title, text)]
        for term, own, best in self._each_term(terms, winner["terms"]):
            beside = "" if rank == 0 else f", to {figure(best)}"
            lines.append(Line("values", text=f"{term}: {about}{figure(own)}{beside}", depth=1))
        return lines

    def _best(self) -> Iterator[Line]:
        best = self.note.best
        scores = [each["score"] for each in best if _is_number(each["score"])]
        low, high = min([0, *scores]), max(scores, default=0)
        for rank, each in enumerate(best):
            score = each["score"]
            share = (score - low) / (high - low) if _is_number(score) and high > low else 0
            text = "" if score is None else f"scores {figure(score)}"
            kind = "choice" if rank else "chosen"
            yield Line(kind, shown(each["it"]), text, share=share, place=_place(each))
            if terms := [f"{a} = {figure(b)}" for a, b in self._each_term(each["terms"])]:
                yield Line("values", text=", ".join(terms), depth=1)

    def _why_it_won(self, left: int) -> str:
        winner, *rest = self.note.best
        name = shown(winner["it"])
        if left == 1:
            return f"{name} won as the only one."
        if winner["score"] is None:
            return f"{name} won as the first, since there is no score."
        if winner["score"] == rest[0]["score"]:
            return f"{name} tied with {shown(rest[0]['it'])}. {_TIE}"
        term = self._decisive(rest[0]["terms"]) or _bare(self.note.terms[0])
        return f"{name} beat {shown(rest[0]['it'])} on '{term}'."

    def _each_term(self, *columns: Sequence[Any]) -> Iterator[Any]:
        """A score with one term needs no taking apart."""
        terms = self.note.terms
        return zip(map(_bare, terms), *columns, strict=True) if terms[1:] else iter(())

    def _decisive(self, own: Sequence[Any]) -> str | None:
        """The term in which a loser would gain most from having the winner's value."""
        terms, best = self.note.terms, self.note.best[0]["terms"]
        if not terms[1:] or not all(map(_is_number, (*own, *best))):
            return None
        is_product = terms[1].startswith("*")

        def gain(at: int) -> tuple[float, float]:
            lead = (best[at] - own[at]) * (-1 if terms[at].startswith("- ") else 1)
            others = math.prod((*own[:at], *own[at + 1 :])) if is_product else 1
            return lead * others, lead

        return _bare(terms[max(range(len(terms)), key=gain)])


def _place(candidate: Data) -> Point | None:
    it = candidate["it"]
    place = it["place"] if isinstance(it, dict) else it
    return tuple(place) if isinstance(place, list) and all(map(_is_number, place)) else None


def _quoted(test: str) -> str:
    return test.capitalize() if test == NO_SCORE else f"'{test}'"


def _bare(term: str) -> str:
    return term[2:] if term[:2] in ("+ ", "- ", "* ") else term


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def figure(value: Any) -> str:
    """A trace has words for the infinities."""
    if not _is_number(value):
        return str(value)
    return f"{value:z.{9 if abs(value) < 0.001 else 3}f}".rstrip("0").rstrip(".")
