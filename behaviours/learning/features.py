"""A game's facts as the party reads them: the learners' flat state, and an actor's place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from typing import Any

from ...engine.contract.facts import as_word
from ...engine.contract.places import Place, place_of

Paths = Mapping[str, tuple[str, str]]
_AS_THEY_ARE = frozenset({int, bool, str, type(None)})


def feature_paths(features: Iterable[str]) -> Paths:
    """For each feature, the dotted name of what holds it and its own name there."""
    return {name: name.rpartition(".")[::2] for name in features}  # pyright: ignore[reportReturnType]


def own_place(facts: Any) -> Place | None:
    """Where the actor who sees these facts is; None if the game has no `me.place`."""
    return place_of(getattr(getattr(facts, "me", None), "place", None))


class State(Mapping[str, Any]):
    """Each fact is computed only when it is asked for, and each group is fetched once."""

    def __init__(self, facts: Any, paths: Paths) -> None:
        self._paths = paths
        self._groups: dict[str, Any] = {"": facts}

    def __getitem__(self, name: str) -> Any:
        group, member = self._paths[name]
        owner = self._groups[group] if group in self._groups else self._fetch(group)
        value = None if owner is None else getattr(owner, member)
        if value.__class__ in _AS_THEY_ARE:
            return value
        return as_word(value) if isinstance(value, Enum) else value if value == value else None

    def items(self) -> Any:
        return list(zip(self._paths, map(self.__getitem__, self._paths), strict=True))

    def get(self, name: str, default: Any = None) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        return self[name] if name in self._paths else default

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def _fetch(self, group: str) -> Any:
        if group not in self._groups:
            parent, _, member = group.rpartition(".")
            owner = self._fetch(parent)
            self._groups[group] = None if owner is None else getattr(owner, member)
        return self._groups[group]


class Unknown:
    """Stands for the player's facts until the party has been shown them: all are absent."""

    def __getattr__(self, name: str) -> None:
        return None
