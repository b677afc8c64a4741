"""The three places where a player's demonstrations are kept: a log, a profile and a trace."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...behaviours import Plugin
from ...engine.contract import Game
from ...engine.trace import Trace, TraceError
from ...learners import ClassifierSettings, History, Profile
from ...learners.habits.giveaways import giveaways
from ..noted_history import NotedHistory

GIVEAWAYS_NAMED = 8


@dataclass(frozen=True)
class Learned:
    """`opinions` are as a profile keeps them. `settings` are those of the classifier that ran."""

    name: str
    history: History
    game: str | None
    opinions: Mapping[str, list[dict[str, Any]]] = field(default_factory=dict)
    settings: ClassifierSettings = field(default_factory=ClassifierSettings)
    warnings: Sequence[str] = ()


def from_log(path: Path, log: History, game: Game | None, games: Mapping[str, Game]) -> Learned:
    game = game or game_of(log, games)
    return Learned(path.name, log, game and game.name, warnings=giveaway_warnings(log, game))


def from_profile(profile: Profile, game: str) -> Learned:
    return Learned(
        f"the profile {profile.name}", profile.history(game), game, profile.opinions(game)
    )


def from_trace(path: Path, plugins: Sequence[Plugin]) -> Learned:
    """A trace lacks the places that the player passed over, so a match is played again."""
    from ..replay.recorded import read_recorded
    from ..replay.running import run_again

    with Trace(path) as trace:
        game = trace.about("game")
        if trace.about("setup") is None:
            return _as_noted(trace)
        recorded = read_recorded(trace, plugins)
        # A match leaves what it has learned in its profile.
        profile = recorded.setup.profile or Profile("")
        assert isinstance(profile, Profile)
        recorded = replace(recorded, setup=replace(recorded.setup, profile=profile))
        with TemporaryDirectory(prefix="pardner-") as folder:
            difference = run_again(recorded, trace, Path(folder, "again.trace")).difference
    if difference is not None:
        cause = f"this run does not repeat from tick {difference.tick}, so its facts are lost"
        raise TraceError(path, cause, "'pardner replay' says more")
    declared = (each.settings for each in recorded.setup.tree.sections["learners"].values())
    classifiers = (each for each in declared if isinstance(each, ClassifierSettings))
    settings = next(classifiers, ClassifierSettings())
    return Learned(path.name, profile.history(game), game, profile.opinions(game), settings)


def game_of(log: History, games: Mapping[str, Game]) -> Game | None:
    """The one game, if there is one, that has all of this log's actions and facts."""
    fitting = [
        game
        for game in games.values()
        if set(log.counts()) <= set(game.actions) and set(log.features) <= set(game.features)
    ]
    return fitting[0] if len(fitting) == 1 and log.features else None


def giveaway_warnings(log: History, game: Game | None) -> list[str]:
    """A game's own facts are read before the action, so they are above suspicion."""
    names = [name for name in log.features if game is None or name not in game.features]
    suspects = list(giveaways(log, names).items())
    found = [
        f"the column {name!r} seems to give the action away: {why}"
        for name, why in suspects[:GIVEAWAYS_NAMED]
    ]
    if others := [name for name, _ in suspects[GIVEAWAYS_NAMED:]]:
        found.append(f"so do {', '.join(others)}")
    if found:
        found[-1] += "; use --drop on any that was not known before the action"
    return found


def _as_noted(trace: Trace) -> Learned:
    with trace.reading():
        noted = NotedHistory(trace)
        deque(noted.unfold(), maxlen=0)
    warnings = [] if noted.has_facts else ["this trace has the actions without their facts"]
    return Learned(trace.path.name, noted.history, trace.about("game"), warnings=warnings)
