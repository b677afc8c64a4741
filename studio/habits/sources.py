"""The three places where a player's demonstrations are kept: a log, a profile and a trace."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...behaviours import Plugin
from ...behaviours.learning.notes import OpinionDeclaredNote, OpinionNote
from ...behaviours.plugins.registry import vocabulary
from ...behaviours.shipped import LIBRARY
from ...engine.contract import Game
from ...engine.nodes.guard import GuardNote
from ...engine.notes import Note
from ...engine.reading import LoadError, Source, did_you_mean
from ...engine.trace import Trace
from ...engine.tree import Library, read_tree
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
    mixed = [f"{each}, so no rule reads it" for each in mixed_columns(log)]
    warnings = [*mixed, *giveaway_warnings(log, game)]
    return Learned(path.name, log, game and game.name, warnings=warnings)


def from_profile(profile: Profile, game: str) -> Learned:
    return Learned(
        f"the profile {profile.name}", profile.history(game), game, profile.opinions(game)
    )


def from_trace(path: Path, plugins: Sequence[Plugin]) -> Learned:
    with Trace(path) as trace, trace.reading():
        notes = [Note.read(each) for each in trace.notes() if each["kind"] != GuardNote.kind]
        noted, game = NotedHistory(trace, notes), trace.about("game")
        deque(noted.unfold(), maxlen=0)
        opinions, settings = _opinions(trace, notes), _classifier(trace, plugins)
    warnings = [] if noted.has_facts else ["this trace has the actions without their facts"]
    return Learned(path.name, noted.history, game, opinions, settings, warnings)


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


def mixed_columns(log: History) -> list[str]:
    columns = log.snapshot().columns
    kinds = Counter(column.name for column in columns)
    mixed = (each for each in columns if each.categories and kinds[each.name] > 1)
    return [f"only some of {each.name} is text, such as {each.categories[0]!r}" for each in mixed]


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


def _opinions(trace: Trace, notes: Sequence[Note]) -> dict[str, list[dict[str, Any]]]:
    """As the run left them."""
    profile, poles = trace.about("profile"), {}
    earlier = Profile.from_json("", profile).opinions(trace.about("game")) if profile else {}
    held = {name: {each.get("key"): each for each in own} for name, own in earlier.items()}
    for note in notes:
        if isinstance(note, OpinionDeclaredNote):
            poles[note.name] = note.poles
        elif isinstance(note, OpinionNote):
            toward = poles[note.name][note.value > note.before]
            entry = {"key": note.about, "value": note.value, "toward": toward, "cause": note.cause}
            held.setdefault(note.name, {})[note.about] = entry
    return {name: list(own.values()) for name, own in held.items()}


def _classifier(trace: Trace, plugins: Sequence[Plugin]) -> ClassifierSettings:
    """That of the run's tree, unless the tree can no longer be read."""
    name, files = trace.trees[0]["name"], trace.sources("tree 0")
    try:
        library = Library(LIBRARY.shipped, files)
        tree = read_tree(Source(name, files[name]), vocabulary(plugins), library)
    except LoadError:
        return ClassifierSettings()
    declared = (each.settings for each in tree.sections["learners"].values())
    classifiers = (each for each in declared if isinstance(each, ClassifierSettings))
    return next(classifiers, ClassifierSettings())
