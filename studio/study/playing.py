"""What a worker does: plays one job, and measures it."""

from __future__ import annotations

import contextlib
import functools
import logging
import time
import traceback
from collections.abc import Iterator
from typing import Any

from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.reading import LoadError, Source
from ...engine.tree import Library, Tree, read_tree
from ...games.kit.match import Match, Setup
from ...games.kit.setup import USUAL_BOT
from ...learners import ClassifierSettings, Trainer, preload
from ..plugins import plugin_errors
from .closeness import Closeness, Tally
from .code import PackedPlugin, installed_hash, open_plugins
from .effort import Effort
from .jobs import Job

# A finished match, as JSON data; or {"error": why}.
Result = dict[str, Any]

_TREES_KEPT = 32


def play(job: Job, is_local: bool) -> Result:
    try:
        if installed_hash(job.code.package) != job.code.installed:
            return {
                "error": "the worker's Pardner or game is not the one that the study began with"
            }
        with _warnings() as warnings, plugin_errors():
            return {**_measure(_setup(job, is_local)), "warnings": warnings}
    except LoadError as error:
        problem = error.problems[0]
        lacks_data = not is_local and isinstance(error.__cause__, FileNotFoundError)
        hint = "; to send it to the workers, list it under 'data'" if lacks_data else ""
        return {"error": f"{problem.file}:{problem.line}: {problem.message}{hint}"}
    except (Exception, SystemExit) as error:  # a game may raise anything, and the rest must go on
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return {"error": f"{frame.filename}:{frame.lineno}: {type(error).__name__}: {error}"}


def _setup(job: Job, is_local: bool) -> Setup:
    return Setup(
        _tree(job.tree, tuple(job.files.items()), job.code.plugins, is_local),
        None if job.level is None else Source(job.level, job.level_data),
        job.player or USUAL_BOT,
        job.seed,
        job.companions,
        job.ticks,
        job.opinions,
        job.variables,
        library=Library(LIBRARY.shipped, job.files),
        without=job.without,
    )


@functools.lru_cache(maxsize=_TREES_KEPT)
def _tree(
    name: str,
    files: tuple[tuple[str, bytes], ...],
    plugins: tuple[PackedPlugin, ...],
    is_local: bool,
) -> Tree:
    library = Library(LIBRARY.shipped, dict(files))
    words = vocabulary(open_plugins(plugins, is_local))
    tree = read_tree(Source(name, library.stored[name]), words, library)
    learners = tree.sections["learners"].values()
    if any(isinstance(learner.settings, ClassifierSettings) for learner in learners):
        preload()  # or the first training would be charged for importing scikit-learn
    return tree


def _measure(setup: Setup) -> Result:
    began = time.thread_time()
    trainers: dict[int, Trainer] = {}
    with Match(setup, headless=True) as match:
        closeness, effort, present = Closeness(match), Effort(match), []
        while not match.over:
            match.step()
            closeness.look()
            effort.look()
            if present != match.runtime.agents:
                present = list(match.runtime.agents)
                learners = (each for agent in present for each in agent.learners.values())
                trainers |= {id(each): each for each in learners if isinstance(each, Trainer)}
        result = match.result()
    times = [trainer.times for trainer in trainers.values()]
    trainings, answers = sum(each.count for each in times), sum(each.answers for each in times)
    return {
        **{key: result[key] for key in ("outcome", "score", "seconds", "metrics", "digest")},
        "companions": len(result["companions"]),
        **closeness.measures(),
        **effort.measures(closeness),
        "trainings": trainings,
        "training_ms": 1e3 * sum(each.total for each in times) / trainings if trainings else None,
        "decisions": answers,
        "decision_us": 1e6 * sum(each.answering for each in times) / answers if answers else None,
        "cpu_seconds": time.thread_time() - began,
        "player_actions": dict(Tally(match, closeness.shown).actions),
        "companion_actions": dict(closeness.companions.actions),
    }


@contextlib.contextmanager
def _warnings() -> Iterator[list[str]]:
    """Gathers a tree's faults for the report, in place of printing them once for each match."""
    lines: list[str] = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = lambda record: lines.append(record.getMessage().partition("\n")[0])
    logger = logging.getLogger("pardner")
    logger.addHandler(handler)
    try:
        yield lines
    finally:
        logger.removeHandler(handler)
