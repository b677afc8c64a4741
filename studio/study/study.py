"""A study, checked and ready to run: every variant, in every arena, on every seed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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


class Cell(NamedTuple):
    variant: Variant
    arena: Arena
    seed: int


@dataclass(frozen=True)
class Study:
    """The first variant is the baseline. `measure` is what the variants are compared on."""

    title: str
    description: str
    variants: Sequence[Variant]
    seeds: Sequence[int]
    measure: str
    warnings: Sequence[Problem]

    @property
    def arenas(self) -> list[Arena]:
        return list(self.variants[0].jobs)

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
