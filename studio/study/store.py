"""Finished matches on disk, one file for each, named by its job's key."""

from __future__ import annotations

import json
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ...engine.reading import LoadError, Problem
from ...learners.data.files import write_atomically
from .jobs import Job
from .playing import Result

RESULT_FORMAT = 2


class _Versioned(BaseModel):
    format: int


class _Stored(_Versioned):
    outcome: str
    score: float | None
    seconds: float
    metrics: dict[str, float | None]
    digest: str
    action_overlap: float | None
    work_overlap: float | None
    place_overlap: float | None
    trainings: int
    training_ms: float | None
    decisions: int
    decision_us: float | None
    cpu_seconds: float
    player_actions: dict[str, int]
    companion_actions: dict[str, int]
    warnings: list[str]
    # A result in format 1 has none of these.
    companions: int | None = None
    building_overlap: float | None = None
    building_place_overlap: float | None = None
    buildings: int | None = None
    repairs: int | None = None
    idle_share: float | None = None


class Store:
    def __init__(self, out: Path) -> None:
        self._folder = out / "matches"
        self._folder.mkdir(parents=True, exist_ok=True)

    def get(self, job: Job) -> Result | None:
        """None if the match has not been played, or its file is damaged."""
        path = self._path(job)
        try:
            data = path.read_bytes()
            if (number := _Versioned.model_validate_json(data).format) > RESULT_FORMAT:
                message = f"this result is in format {number}, which needs a newer Pardner"
                hint = "upgrade Pardner, or give another --out"
                raise LoadError([Problem(str(path), 1, 1, "format", message, hint)])
            return _Stored.model_validate_json(data, strict=True).model_dump()
        except (FileNotFoundError, ValidationError):
            return None

    def put(self, job: Job, result: Result) -> None:
        stored = {"format": RESULT_FORMAT, "command": job.command, **result}
        write_atomically(self._path(job), json.dumps(stored, indent=1) + "\n")

    def _path(self, job: Job) -> Path:
        return self._folder / f"{job.key}.json"
