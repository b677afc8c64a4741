"""Matching and showing the words that people type."""

from __future__ import annotations

import difflib
import functools
import heapq
import itertools
import re
import unicodedata
from collections.abc import Iterable

_SEPARATORS = re.compile(r"[\s_\-]+")
# Controls, line separators, marks that reorder what follows them, and what XML can't hold.
_CONTROL = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_NEGATIONS = ("no", "not", "non", "dont", "never", "without")
_MOST_LISTED = 30
_ALL_BUT_THE_SAME = 0.8
# difflib is slow, and a file may declare very many long names.
_LONGEST_COMPARED = 80
_MOST_CONSIDERED = 1000
_MOST_COMPARED = 50


@functools.lru_cache(maxsize=1024)
def fold(word: str) -> str:
    """The form in which the language's own words are compared: `N-gram` is `ngram`."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", word)).lower()


def same_word(word: str, known: Iterable[str]) -> str | None:
    """The known word that differs from `word` at most in case and separators."""
    return next((each for each in known if fold(each) == fold(word)), None)


def nearest(word: str, known: Iterable[str]) -> str | None:
    names = itertools.islice(known, _MOST_CONSIDERED)
    return _nearest(str(word), tuple(names))


@functools.lru_cache(maxsize=64)
def _nearest(word: str, known: tuple[str, ...]) -> str | None:
    by_fold = {fold(name[:_LONGEST_COMPARED]): name for name in known}
    parts = _SEPARATORS.split(word[:_LONGEST_COMPARED].lower())
    word = fold(word[:_LONGEST_COMPARED])
    pairs = set(itertools.pairwise(word))
    likely = heapq.nsmallest(
        _MOST_COMPARED, by_fold, key=lambda name: len(pairs ^ set(itertools.pairwise(name)))
    )
    if parts[0] in _NEGATIONS and parts[1:] and fold("".join(parts[1:])) in by_fold:
        return None  # `no_repeat` does not mean `repeat`
    # `player_hurt` is likelier to mean `hurt` than `player_works`.
    matches = (
        difflib.get_close_matches(word, likely, n=1, cutoff=_ALL_BUT_THE_SAME)
        or [part for part in reversed(parts) if part in by_fold]
        or difflib.get_close_matches(word, likely, n=1)
    )
    return by_fold[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for an unknown word: the nearest known one, or else what there is."""
    known = list(itertools.islice(known, _MOST_CONSIDERED))
    if match := nearest(word, known):
        return f"did you mean '{match}'?"
    if otherwise or not known:
        return otherwise
    more = ", ..." if len(known) > _MOST_LISTED else ""
    return f"choose from: {', '.join(known[:_MOST_LISTED])}{more}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def printable(text: str) -> str:
    """One line of a user's text that a terminal will show, not obey."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
