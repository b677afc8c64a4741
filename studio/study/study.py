"""A study, checked and ready to run: every variant, in every arena, on every seed."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ...engine.reading import Problem
from .jobs import Job


class Arena(NamedTuple):
    """A level, and the bot that plays it."""

    level: str
    player: str


@dataclass(frozen=True, eq=False)
class Variant:
    """A tree with settings. Those of one `family` differ only in what is `varied`."""

    label: str
    family: str
    varied: Mapping[str, str]
    jobs: Mapping[Arena, Job]

    @property
    def job(self) -> Job:
        """One of its jobs, for what they all have in common."""
        return next(iter(self.jobs.values()))


class Cell(NamedTuple):
    variant: Variant
    arena: Arena
    seed: int


@dataclass(frozen=True)
class Study:
    """The first variant is the baseline. `measure` is what the variants are compared on, and
    `sign` is 1 if more of it is better, -1 if less is, and 0 if nobody has said."""

    title: str
    description: str
    variants: Sequence[Variant]
    seeds: Sequence[int]
    measure: str
    sign: int
    fit: str | None
    warnings: Sequence[Problem]

    @property
    def base(self) -> Variant:
        return self.variants[0]

    @property
    def arenas(self) -> list[Arena]:
        return list(self.base.jobs)

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(arena.player for arena in self.arenas))

    def twins(self) -> Iterator[tuple[Variant, Variant]]:
        """Each variant that goes without something, after one that differs only in having it."""
        for lacking, whole in itertools.permutations(self.variants, 2):
            less, more = lacking.job, whole.job
            is_alike = (less.tree, less.settings) == (more.tree, more.settings)
            if is_alike and set(more.without) < set(less.without):
                yield whole, lacking

    def arena_name(self, arena: Arena) -> str:
        needs_player = sum(each.level == arena.level for each in self.arenas) > 1
        return ", ".join(filter(None, arena if needs_player else arena[:1])) or "default"

    @cached_property
    def jobs(self) -> dict[Cell, Job]:
        """Seed by seed, so that a study which is cut short can still compare its variants."""
        return {
            Cell(variant, arena, seed): replace(job, seed=seed)
            for seed in self.seeds
            for variant in self.variants
            for arena, job in variant.jobs.items()
        }
