"""What may be typed at a place in a file, and what a word that is there means."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ...engine.contract.facts import NONE, PLACE, walk
from ...engine.expressions import Scope, Term
from ...engine.reading import fold
from ...engine.tree.defines import name_and_parameters
from ...engine.tree.events import scope_of_event
from ..declared import example
from ..splicing import Piece
from .expressions import Suggestion, in_expression, opinions, poles
from .mending import CARET
from .mentions import define_of
from .sheet import Sheet
from .slots import EXPRESSIONS, Slot

_WORD = re.compile(r"\w*$")
_FILE_NAME = re.compile(r"[\w./-]*$")
_TARGET = re.compile(r"[\w.]*$")


def suggest(sheet: Sheet, piece: Piece, before: str) -> tuple[str, list[Suggestion]]:
    """`before` is the text of a key or a value up to the caret. Gives the end of that which a
    suggestion would replace, and all that could stand there."""
    parent = piece.parent
    value = next((each for each in parent.children if each.key is piece), None) if parent else None
    if parent and value:
        earlier = parent.children[value.position - 1]
        # Inside braces, YAML splits `f(a, b)` at its comma.
        if parent.is_flow and earlier.text.count("(") > earlier.text.count(")"):
            return suggest(sheet, earlier, f"{earlier.text}, {before}")
    place = parent if parent and value else piece
    slot = sheet.slot(place)
    pattern = {"file": _FILE_NAME, "variable": _TARGET, "fact": _TARGET}.get(slot.holds, _WORD)
    start = found.start() if (found := pattern.search(before)) else 0
    if slot.shape == "value":
        found = values(sheet, place, slot, before[:start], piece.text)
    else:
        found = _keys(sheet, place, slot, value)
        found += values(sheet, place, slot) if slot.holds == "file" and place.key is None else []
    return before[start:], [each for each in found if CARET not in each.label]


def explain(sheet: Sheet, offset: int) -> Suggestion | None:
    piece, text = sheet.piece_at(offset), sheet.layout.text
    if piece is None or piece.kind != "text":
        return None
    end = offset + len(re.split(r"\W", text[offset : piece.end], maxsplit=1)[0])
    word, found = suggest(sheet, piece, text[piece.inner : end])
    words = (fold(piece.text), fold(word))
    return next((each for word in words for each in found if fold(each.label) == word), None)


def _keys(sheet: Sheet, mapping: Piece, slot: Slot, own: Piece | None) -> list[Suggestion]:
    if slot.shape == "table":
        names = [] if slot.declares else names_of(slot.holds, sheet, mapping)
        found = [Suggestion(each.label, each.kind, each.detail, each.doc, ": ") for each in names]
    else:
        keys = sheet.grammar.keys(slot, mapping).items()
        found = [_key(sheet, slot, key, inner) for key, inner in keys]
    taken = {fold(each.name) for each in mapping.children if each is not own}
    return [each for each in found if fold(each.label) not in taken]


def _key(sheet: Sheet, owner: Slot, key: str, slot: Slot) -> Suggestion:
    node = sheet.grammar.vocabulary.node_types.get(fold(key)) if owner.shape == "node" else None
    after = "" if slot.holds == "nothing" else ": " if slot.shape == "value" else ":"
    if node:
        shown = example(node)
        return Suggestion(
            key, "node", "node", slot.doc + f"\n\n```yaml\n{shown}```" * bool(shown), after
        )
    detail = "required" if slot.is_required else slot.default and f"default: {slot.default}"
    return Suggestion(key, "key", detail, slot.doc, after)


def values(
    sheet: Sheet, piece: Piece, slot: Slot, before: str = "", whole: str = ""
) -> list[Suggestion]:
    if slot.holds == "speech" and before.rfind("{") > before.rfind("}"):
        return in_expression(before.rpartition("{")[2], whole, sheet.scope_at(piece))
    if slot.holds in EXPRESSIONS:
        scope = sheet.scope_at(piece)
        if define := define_of(piece):
            # Only its uses say what its parameters are.
            names = {name: Term(name, NONE) for name in name_and_parameters(define)[1]}
            scope = replace(scope_of_event(None, scope), bound={"it": Term("it", PLACE), **names})
        return in_expression(before, whole, scope)
    named = names_of(slot.holds, sheet, piece)
    fitting = [each for each in named if slot.accepts(each.label, sheet.scope)]
    return [*(Suggestion(word, "word") for word in slot.choices), *fitting]


def names_of(kind: str, sheet: Sheet, piece: Piece) -> list[Suggestion]:
    """All the names of one kind that may be used at `piece`."""
    scope, game = sheet.scope, sheet.scope.game
    beside = {key: each.text for up in piece.lineage()[-2:-1] for key, each in up.entries().items()}
    match kind:
        case "action" | "event":
            declared = game.actions if kind == "action" else game.events
            return _named({name: each.doc for name, each in declared.items()}, kind)
        case "game":
            return _named(sheet.grammar.vocabulary.games.keys(), kind)
        case "opinion":
            return opinions(scope)
        case "pole":
            return poles(beside.get("consultopinion") or piece.lineage()[-2].name, scope)
        case "variable":
            return _variables(sheet.scope_at(piece))
        case "state":
            return _named(list(sheet.scope_at(piece).sections.get("states", ())), kind)
        case "fact":
            facts = ((name, each) for name, each in walk(game.schema) if each.type.kind != "group")
            own = [Suggestion(name, "fact", str(each.type), each.doc) for name, each in facts]
            return [*_variables(sheet.scope_at(piece)), *own]
        case "parameter":
            used = scope.sections["subtrees"].get(beside.get("subtree", ""))
            given = used and (used.outputs if fold(piece.name) == "into" else used.params)
            return _named(list(given or ()), kind)
        case "action parameter":
            action = game.actions.get(beside.get("do") or beside.get("propose") or "")
            return _named(list(action.params if action else ()), kind)
        case "file":
            return _files(sheet)
    return _named(_others(kind, scope), kind)


def _others(kind: str, scope: Scope) -> Iterable[str]:
    game = scope.game
    if kind == "player":
        return list(game.playable().players) if game.playable else []
    if kind in ("feature", "refusal"):
        return game.features if kind == "feature" else game.refusals
    entries = scope.sections.get(f"{kind}s", {})
    return {name: str(getattr(entry, "note", "")) for name, entry in entries.items()}


def _named(names: Iterable[str], kind: str) -> list[Suggestion]:
    docs = names if isinstance(names, Mapping) else dict.fromkeys(names, "")
    return [Suggestion(str(name), "name", kind, doc) for name, doc in docs.items()]


def _variables(scope: Scope) -> list[Suggestion]:
    outputs = {name: variable for name, (_, variable) in scope.outputs.items()}
    shared = {f"shared.{name}": variable for name, variable in scope.shared.items()}
    every = outputs | scope.variables | shared
    return [Suggestion(name, "variable", str(each.type)) for name, each in every.items()]


def _files(sheet: Sheet) -> list[Suggestion]:
    own, games = Path(sheet.name), sheet.grammar.vocabulary.games.keys()
    others = set(games) - {sheet.scope.game.name} if sheet.scope.game.name in games else set()
    shipped = [name for name in sheet.library.shipped_names() if name.split("/")[0] not in others]
    beside = [] if sheet.source.is_shipped else sorted(own.parent.glob("*.y*ml"))
    near = [each.name for each in beside if each.name != own.name and ".test." not in each.name]
    return [Suggestion(name, "file", "shipped" * (name in shipped)) for name in (*near, *shipped)]
