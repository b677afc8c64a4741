"""The three places where a player's demonstrations are kept: a log, a profile and a trace."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...behaviours import Plugin
from ...behaviours.plugins.registry import vocabulary
from ...engine.contract import Game
from ...engine.reading import LoadError, did_you_mean
from ...engine.trace import Trace
from ...learners import ClassifierSettings, History, Profile
from ...learners.data.csv_cells import COLUMNS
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
    columns = log.snapshot().columns
    kinds = Counter(column.name for column in columns)
    mixed = [
        f"only some of {each.name} is text, such as {each.categories[0]!r}, so no rule reads it"
        for each in columns
        if each.categories and kinds[each.name] > 1
    ]
    warnings = [*mixed, *giveaway_warnings(log, game)]
    return Learned(path.name, log, game and game.name, warnings=warnings)


def from_profile(profile: Profile, game: str) -> Learned:
    return Learned(
        f"the profile {profile.name}", profile.history(game), game, profile.opinions(game)
    )


def from_trace(path: Path, plugins: Sequence[Plugin]) -> Learned:
    """A trace lacks the places that the player passed over, so a match is played again."""
    from ..replay.recorded import read_recorded
    from ..replay.running import run_match

    with Trace(path) as trace:
        game = trace.about("game")
        if trace.about("setup") is None:
            return _as_noted(trace)
        try:
            recorded = read_recorded(trace, vocabulary(plugins))
        except LoadError:  # its tree names something that has since been removed
            return _as_noted(trace, "this run can't be played again")
        # A match leaves what it has learned in its profile.
        profile = recorded.setup.profile or Profile("")
        assert isinstance(profile, Profile)
        recorded = replace(recorded, setup=replace(recorded.setup, profile=profile))
        with TemporaryDirectory(prefix="pardner-") as folder:
            difference = run_match(recorded, trace, Path(folder, "again.trace")).difference
        if difference is not None:
            return _as_noted(trace, f"this run does not repeat from tick {difference.tick}")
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


def strangers(log: History, game: Game) -> list[str]:
    """A warning for each action and column that the game does not have."""
    unused = [*(name for name in game.features if name not in log.features), *COLUMNS]
    names = [("action", each, game.actions) for each in log.counts() if each not in game.actions]
    names += [("feature", each, unused) for each in log.features if each not in game.features]
    see = f"see 'pardner list {game.name}'"
    return [
        f"{game.name} has no {what} called '{name}'; {did_you_mean(name, known, see)}"
        for what, name, known in names
        if name
    ]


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


def _as_noted(trace: Trace, cause: str = "") -> Learned:
    with trace.reading():
        noted = NotedHistory(trace)
        deque(noted.unfold(), maxlen=0)
    warnings = [] if noted.has_facts else ["this trace has the actions without their facts"]
    warnings += [f"{cause}, so the places that the player passed over are unknown"] * bool(cause)
    return Learned(trace.path.name, noted.history, trace.about("game"), warnings=warnings)
