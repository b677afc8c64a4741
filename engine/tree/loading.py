"""Reads a tree file from end to end, reporting every problem in one pass."""

from __future__ import annotations

from collections.abc import Mapping

from ..advice.warnings import warn_of_nodes, warn_of_unused
from ..clock import Clock
from ..contract import Game
from ..contract.facts import NONE
from ..expressions import Scope, Variable
from ..expressions.fields import number
from ..expressions.namespaces import NAMESPACES
from ..expressions.translations import BUILT_IN_FUNCTIONS
from ..nodes import NodeSpec
from ..nodes.transitions import with_states
from ..reading import Document, LoadError, Mistake, Report, Scalar, Source, did_you_mean, fold
from ..reading.converting import without_sweeps
from ..reading.mistakes import attempt
from ..reading.words import nearest, same_word
from .checker import Checker
from .defines import check_unused, read_defines
from .events import read_event_rule
from .file_keys import file_keys
from .files import Library
from .includes import Gatherer, Parts
from .limits import Measure, Size
from .plans import check_plans
from .shapes import Shapes
from .spec import Tree
from .subtrees import defaults, read_definition
from .variables import read_variable
from .vocabulary import SANDBOX, Vocabulary

LONGEST_PAUSE = 60  # seconds of `think_every`


@without_sweeps()
def read_tree(
    source: Source, vocabulary: Vocabulary, library: Library, game: Game | None = None
) -> Tree:
    """Raises `LoadError`. With no `game`, the file's own `game` key chooses one."""
    report = Report()
    parts = Gatherer(vocabulary, library, report).gather(source)
    scope = _declare(parts, _likeliest_game(parts, game, vocabulary, report), vocabulary, report)
    rules = [read_event_rule(rule, scope, report) for rule in parts.lists["events"]]
    root, background = _nodes(parts, scope, vocabulary, report)
    attachments = {
        each.key: each.read(*parts.attachments[each.key], scope, report)
        for each in vocabulary.attachments
        if each.key in parts.attachments
    }
    pause = parts.think_every
    thinking_ticks = pause is not None and attempt(report, pause.spot, _ticks_in, pause, scope)
    most = parts.asks_per_tick
    asks_per_tick = most is not None and attempt(report, most.spot, _count_in, most, scope)
    check_unused(scope, report)
    # Warnings are of use only once the errors have gone.
    if report.error_count:
        raise LoadError(each for each in report.problems if each.severity == "error")
    warn_of_nodes(root, background, report)
    for (spot, code), (message, hint) in scope.doubts.items():
        report.warn(spot, code, message, hint)
    if root is not None:
        names = {**parts.tables, "define": [each.name for each in scope.defines.values()]}
        nouns = {key: each.names for key, each in file_keys(vocabulary).items()}
        nouns["shared"] = "shared variable"
        warn_of_unused({nouns[key]: names[key] for key in names}, source, scope, report)
    return Tree(
        name=source.name,
        game=scope.game,
        description=parts.description.strip(),
        root=root,
        background=background,
        variables=scope.variables,
        shared=scope.shared,
        events=tuple(rule for rule in rules if rule),
        sections={each.key: scope.sections[each.key] for each in vocabulary.sections},
        attachments=attachments,
        sources=parts.sources,
        level_names=scope.level_names,
        used=frozenset(scope.used),
        vocabulary=vocabulary,
        warnings=tuple(report.problems),
        thinking_ticks=thinking_ticks or 1,
        asks_per_tick=asks_per_tick or None,
    )


def _ticks_in(pause: Document, scope: Scope) -> int:
    length = number(pause, scope, 0, LONGEST_PAUSE, units=("s", "ms")).constant
    if length is None:
        raise Mistake("this must be a fixed time", "write 'think_every: 0.3s'", code="wrong-type")
    return Clock(scope.game.ticks_per_second).after(length)


def _count_in(most: Document, scope: Scope) -> int:
    count = number(most, scope, 1, units=()).constant
    if count is None or count % 1:
        hint = "write 'asks_per_tick: 1'"
        raise Mistake("this must be a fixed whole number", hint, code="wrong-type")
    return int(count)


def read_scope(source: Source, vocabulary: Vocabulary, library: Library) -> Scope:
    """What a tree's expressions may name, whatever is wrong with its nodes. Raises `LoadError` if
    even that can't be told."""
    report = Report()
    parts = Gatherer(vocabulary, library, report).gather(source)
    return _declare(parts, _likeliest_game(parts, None, vocabulary, report), vocabulary, report)


def _likeliest_game(
    parts: Parts, given: Game | None, vocabulary: Vocabulary, report: Report
) -> Game:
    """A misspelt game is an error, but the rest can still be checked against the one meant."""
    try:
        return find_game(parts.game, given, vocabulary, report)
    except LoadError:
        meant = None if given else nearest(parts.game or "", vocabulary.games)
        if meant is None:
            raise
        return vocabulary.games[meant]


def find_game(
    name: Scalar | None, given: Game | None, vocabulary: Vocabulary, report: Report
) -> Game:
    if name is None:
        return given or SANDBOX
    games: Mapping[str, Game] = {given.name: given} if given else vocabulary.games
    if known := same_word(name, games):
        return games[known]
    if given:
        message = f"this tree is for the game '{name}', not '{given.name}'"
        raise report.refuse(name.spot, "wrong-game", message, f"write 'game: {given.name}'")
    if fold(name) == SANDBOX.name:
        return SANDBOX
    if vocabulary.game_beside and (found := vocabulary.game_beside(name)):
        return found
    hint = did_you_mean(name, games, "see 'pardner list', or add your own with --plugin FILE.py")
    raise report.refuse(name.spot, "unknown-game", f"unknown game '{name}'", hint)


def _declare(parts: Parts, game: Game, vocabulary: Vocabulary, report: Report) -> Scope:
    """A scope with all that the file declares. A declaration that is wrong keeps its name, so
    that its uses are not reported as well."""
    scope = Scope(game, namespaces=dict(NAMESPACES), functions=dict(BUILT_IN_FUNCTIONS))
    for key, table in (("variables", scope.variables), ("shared", scope.shared)):
        for name, written in parts.tables[key].items():
            attempt(report, name.spot, scope.check_new_name, name, "a variable", key != "shared")
            variable = attempt(report, written.spot, read_variable, name, written, report)
            table[str(name)] = variable or Variable(NONE, None, name.spot)
    read_defines(parts.tables["define"], scope, report)
    for section in vocabulary.sections:
        scope.sections[section.key] = dict.fromkeys(map(str, parts.tables[section.key]))
        section.announce(parts.tables[section.key], scope)
    for section in vocabulary.sections:
        for name, written in parts.tables[section.key].items():
            attempt(report, name.spot, scope.check_new_name, name, section.noun)
            scope.sections[section.key][name] = section.read(name, written, scope, report)
    scope.sections["subtrees"] = {}
    for name, written in parts.tables["subtrees"].items():
        attempt(report, name.spot, scope.check_new_name, name, "a subtree")
        definition = read_definition(written, vocabulary.node_types, scope, report)
        scope.sections["subtrees"][str(name)] = definition
    return scope


def _nodes(
    parts: Parts, scope: Scope, vocabulary: Vocabulary, report: Report
) -> tuple[NodeSpec | None, tuple[NodeSpec, ...]]:
    subtrees = scope.sections["subtrees"]
    shapes = Shapes(vocabulary, scope, report)
    measure = Measure(shapes, subtrees, report)
    tree: list[Document] = [] if parts.tree is None else [parts.tree]
    measure.check([*tree, *parts.lists["background"]])

    checker = Checker(shapes, measure, subtrees, report)
    root = checker.root(tree[0], scope, "tree") if tree else None
    background = checker.siblings(parts.lists["background"], scope, None, "background")
    makers = [leaf.key for leaf in vocabulary.leaves if leaf.makes_plan]
    for spec in (root, *background) if root else background:
        if spec.is_enabled:
            check_plans(spec, False, makers, report)

    # Subtrees that nothing uses are checked with their defaults, as far as the limits go.
    unused = Size()
    anywhere = scope if "state" in scope.game.schema else with_states(scope, "", ())
    for name in parts.tables["subtrees"]:
        definition = subtrees[name]
        if definition is None or name in checker.expanded:
            continue
        unused = unused.beside(measure.check([definition.tree], name))
        if not unused.limit_passed:
            checker.root(definition.tree, defaults(definition, anywhere, name, report), name)
    return root, background
