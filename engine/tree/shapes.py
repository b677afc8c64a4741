"""Tells what type of node a mapping is, and sorts its keys by who reads them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, Any

from py_trees.composites import Composite
from pydantic import Field, create_model

from ..contract.facts import BOOLEAN
from ..expressions import Scope, compile_expression, reads
from ..modifiers import MODIFIERS, ForEach
from ..nodes import COMPOSITES, Node, Subtree
from ..reading import (
    Declaration,
    Document,
    Entries,
    Items,
    Mistake,
    Report,
    Scalar,
    did_you_mean,
    fold,
)
from ..reading.declaration import describe
from ..reading.document import as_text, is_blank
from ..reading.validation import unknown_key_hint
from ..reading.words import nearest
from .vocabulary import Vocabulary


def _switch(written: Document, scope: Scope) -> bool:
    is_on = compile_expression(written, BOOLEAN, scope).constant
    if is_on is None:
        raise Mistake("'enabled' is true or false for good", "for a condition, write 'if: ...'")
    return is_on


Switch = Annotated[bool, reads(_switch)]
_ENABLED = "With `false`, it is as if the node were not written. It is still checked."
_FIELDS: dict[str, Any] = {
    f"{m.key}_": (m.takes, Field(None, alias=m.key, description=m.__doc__)) for m in MODIFIERS
}
# The keys that any node may have.
Common: type[Any] = create_model(
    "Common",
    __base__=Declaration,
    name=(str, Field("", description="What traces, diagrams and the game call this node.")),
    note=(str, Field("", description="Free text.")),
    enabled=(Switch, Field(True, description=_ENABLED)),
    **_FIELDS,
)

# The keys that a composite reads from its children, and which composites do.
ROLE_OWNERS: dict[str, list[str]] = {}
for _composite in COMPOSITES:
    for _key in _composite.ChildParams.model_fields if _composite.ChildParams else ():
        ROLE_OWNERS.setdefault(_key, []).append(_composite.key)


# The folded keys that mean the same on every type of node.
COMMON_KEYS = frozenset({*Common.keys(), *ROLE_OWNERS})
INSIDE_FOR_EACH = {fold(each.key) for each in MODIFIERS[MODIFIERS.index(ForEach) + 1 :]}

# What other behaviour-tree tools call things, and how to write that here.
_OTHER_WORDS = {
    ("condition",): "write 'check: ...' as a node, or 'if: ...' on one",
    ("when", "guard"): "write 'if: ...', or 'while: ...' to test it on every tick",
    ("fsm", "statemachine"): "it is called 'states'",
    ("transitions",): "write 'to: [{state: NAME, if: ...}]' on a child of 'states'",
    ("unless",): "write 'if: not ...'",
    ("invert", "inverter", "not"): "write 'result: invert' on the node",
    ("loop", "repeater"): "write 'repeat: 3' or 'repeat: forever' on the node",
    ("sleep", "delay"): "write 'wait: SECONDS' as a node",
    ("type", "children"): "the type is the key, with the children below it: 'selector: [...]'",
}
_OTHER_TYPES = {
    ("fallback", "priority"): "it is called 'selector'",
    ("action", "task"): "write 'do: ACTION'",
}
_OTHER_KEYS = {
    ("priority", "order"): "a selector tries its children in order; a 'utility' goes by 'score'",
    ("memory",): "write 'reactive: false' to stay at the running child, or 'resume: true'",
    ("disabled", "disable", "active", "skip"): "write 'enabled: false' to switch a node off",
    ("params", "args"): "write 'with: {name: value}'",
    ("norepeat", "once", "unique"): "a list of lines never repeats; 'cooldown: forever' runs once",
}
_TYPE_HINTS, _KEY_HINTS = (
    {word: hint for words, hint in (_OTHER_WORDS | own).items() for word in words}
    for own in (_OTHER_TYPES, _OTHER_KEYS)
)
_MOST_KEYS_COMPARED = 20


@dataclass(slots=True)
class Shape:
    """A node as written. `own` holds its main argument and parameters."""

    type: type[Node]
    key: Scalar
    argument: Document
    own: Entries
    common: Entries
    role: Entries
    children: tuple[Document, ...]

    def shown_keys(self) -> dict[str, str]:
        spellings = {**Common.keys(), **self.type.Params.keys()}
        return {
            spellings.get(fold(key), fold(key)): as_text(value)
            for keys in (self.own, self.role, self.common)
            for key, value in keys.items()
            if key is not self.key and fold(key) not in ("name", "note")
        }

    def under(self, role: type[Declaration] | None) -> Shape:
        """A key that both the node and its parent could read, such as `score`, is the parent's."""
        taken = role and {k: v for k, v in self.own.items() if fold(k) in role.keys()}  # noqa: SIM118
        if not taken:
            return self
        own = Entries.at(self.own.spot, {k: v for k, v in self.own.items() if k not in taken})
        return replace(self, own=own, role=Entries.at(self.role.spot, {**self.role, **taken}))


class Shapes:
    """Each mapping is looked at once, however many aliases and subtree uses lead to it."""

    def __init__(self, vocabulary: Vocabulary, scope: Scope, report: Report) -> None:
        self._types, self._scope, self._report = vocabulary.node_types, scope, report
        self._known: dict[int, Shape | None] = {}

    def of(self, written: Document) -> Shape | None:
        if id(written) not in self._known:
            self._known[id(written)] = self._sort(written)
        return self._known[id(written)]

    def _sort(self, written: Document) -> Shape | None:
        if isinstance(written, Scalar) and not written.blank:
            written = Entries.at(written.spot, {written: Scalar.at(written.spot, "")})
        if not isinstance(written, Entries) or not written:
            hint = "write a node, such as 'wait: 1'"
            if isinstance(written, Items):
                hint = "put the list under 'sequence:' or 'selector:'"
            message = f"expected a node, not {describe(written) if written else 'nothing'}"
            self._report.error(written.spot, "wrong-type", message, hint)
            return None
        key = self._type_key(written)
        if key is None:
            return None
        node_type, argument = self._types[fold(key)], written[key]
        own, common, role = map(Entries.at, [written.spot] * 3)
        parameters = node_type.Params.keys()
        for name, value in written.items():
            if (word := fold(name)) in parameters:
                own[name] = value
            elif name is key:
                continue  # a plug-in's leaf may be named like a key that came after it
            elif word in ROLE_OWNERS:
                role[name] = value
            elif word in COMMON_KEYS:
                common[name] = value
            elif word not in self._types:
                self._unknown_key(name, written, key)
        children = self._children(node_type, key, argument)
        return Shape(node_type, key, argument, own, common, role, children)

    def _type_key(self, written: Entries) -> Scalar | None:
        keys = [key for key in written if fold(key) in self._types]
        if len(keys) == 1:
            return keys[0]
        if keys:
            # A plug-in's leaf may have a parameter that is named like a node.
            folded = {fold(key) for key in keys}
            keys.sort(
                key=lambda key: len(folded - {fold(key), *self._types[fold(key)].Params.keys()}) > 0
            )
            parameters = self._types[fold(keys[0])].Params.keys()
            for extra in keys[1:]:
                if fold(extra) not in parameters or fold(extra) == fold(keys[0]):
                    message = f"a node has one type, but this has '{keys[0]}' and '{extra}'"
                    hint = f"put '- ' before '{extra}' to make it a node of its own"
                    self._report.error(extra.spot, "two-types", message, hint)
            return keys[0]
        known = [each.key for each in self._types.values()]
        unknown = [key for key in written if fold(key) not in COMMON_KEYS]
        if not unknown:
            hint = "add one, such as 'do: ...' or 'sequence:', lined up with these keys"
            if any(fold(key) in ("repeat", "retry") for key in written):
                hint = "'repeat' and 'retry' go beside a node's type, as in {wait: 1, repeat: 3}"
            elif any(fold(key) in ("if", "while") for key in written):
                hint = "a condition as a node of its own is 'check: ...'; 'if' goes beside a type"
            self._report.error(written.spot, "no-type", "this node has no type", hint)
            return None
        likely = (key for key in unknown[:_MOST_KEYS_COMPARED] if nearest(key, known))
        key = next(likely, unknown[0])
        message = f"unknown node type '{key}'"
        self._report.error(key.spot, "unknown-node", message, self._type_hint(key, known))
        return None

    def _type_hint(self, key: Scalar, known: list[str]) -> str:
        first_word, _, rest = key.replace(":", " ", 1).partition(" ")
        if fold(first_word) in self._types and rest.strip():
            return f"write '{first_word}: {rest.strip()}', with a colon and a space"
        if key in self._scope.game.actions:
            return f"it is an action, so write 'do: {key}'"
        if key in self._scope.sections["subtrees"]:
            return f"it is a subtree, so write 'subtree: {key}'"
        owners = [each.key for each in self._types.values() if fold(key) in each.Params.keys()]  # noqa: SIM118
        if owners:
            return f"it is a parameter, so line it up with its '{owners[0]}', with no '- '"
        otherwise = f"choose from: {', '.join(known)}; a plug-in's leaf needs --plugin FILE.py"
        return _TYPE_HINTS.get(fold(key)) or did_you_mean(key, known, otherwise)

    def _unknown_key(self, name: Scalar, written: Entries, type_key: Scalar) -> None:
        node_type = self._types[fold(type_key)]
        own = [key for key in node_type.Params.keys().values() if key != node_type.key]
        takes = f"'{node_type.key}' takes {', '.join(own)} and " if own else "it takes only "
        known = [*own, *Common.keys().values(), *ROLE_OWNERS]
        otherwise = f"{takes}modifiers such as name, if and timeout"
        if node_type is Subtree:
            otherwise = f"a subtree's arguments go under 'with', as in 'with: {{{name}: ...}}'"
        elif name in self._scope.variables and written[type_key] == "":
            otherwise = f"indent it further than '{type_key}'"
        hint = unknown_key_hint(name, written) or _KEY_HINTS.get(fold(name))
        hint = hint or did_you_mean(name, known, otherwise)
        message = f"'{node_type.key}' has no key '{name}'"
        self._report.error(name.spot, "unknown-key", message, hint)

    def _children(self, node_type: type[Node], key: Scalar, argument: Document) -> tuple[Any, ...]:
        if not issubclass(node_type, Composite):
            says_nothing = is_blank(argument) or argument in ("", {}, "true")
            if not says_nothing and node_type.key not in node_type.Params.model_fields:
                hint = "write it as a bare word, with any parameters beside it and not below it"
                message = f"'{node_type.key}' takes no argument"
                self._report.error(argument.spot, "wrong-type", message, hint)
            return ()
        if isinstance(argument, Items) and argument:
            return tuple(argument)
        hint = "list them below it, indented, each starting with a '-' and a space"
        if is_blank(argument) or not argument:
            self._report.error(
                key.spot, "no-children", f"this {node_type.key} has no children", hint
            )
        else:
            message = f"'{node_type.key}' needs a list of children, not {describe(argument)}"
            self._report.error(argument.spot, "no-children", message, hint)
        return ()


def orphans(written: Document) -> list[Document]:
    """What look like the children of a node of unknown type, whose mistakes it must not hide."""
    values = written.values() if isinstance(written, Entries) else ()
    lists = (value for value in values if isinstance(value, Items))
    return [child for children in lists for child in children if isinstance(child, Entries)]
