"""The built-in names that take a member: `shared`, `plan`, `event` and `level`."""

from __future__ import annotations

from ..contract.facts import NUMBER, PLACE, Type
from ..reading import Mistake
from .expression import Term
from .names import choose_member
from .scope import Member

PATTERNS = ("line", "pattern", "corner", "gap", "beside", "near", "again", "player", "fact")


def _shared(member: Member) -> Term:
    name = choose_member("shared", member.name, member.scope.shared)
    member.scope.used.add(("shared variable", name))
    return Term(f"c.shared[{name!r}]", member.scope.shared[name].known_type())


def _plan(member: Member) -> Term:
    action = Type("text", choices=tuple(member.scope.game.actions))
    source = Type("text", choices=("classifier", "ngram", "proposal"))
    types = {"action": action, "place": PLACE, "confidence": NUMBER, "source": source}
    types |= {"likeness": NUMBER, "wanted": NUMBER, "pattern": Type("text", choices=PATTERNS)}
    types["answer"] = Type("text", choices=("yes", "silence", "accept_all"))
    name = choose_member("plan", member.name, types)
    member.scope.used.add(("plan", name))
    return Term(f"getattr(c.plan, {name!r}, None)", types[name])


def _event(member: Member) -> Term:
    fields = member.scope.event
    if fields is None:
        hint = "put an 'on_event' earlier in this sequence, or write a rule under 'events'"
        raise Mistake("'event' has a value only in a rule for an event, or after 'on_event'", hint)
    name = choose_member("event", member.name, fields)
    key = member.scope.event_key
    event = "c.event" if key is None else f"c.locals[{key!r}]"
    return Term.of_fact(f"{event}.get({name!r})", fields[name].type)


def _level(member: Member) -> Term:
    # A tree is checked with no level, so its use says whether this is a place or a route.
    is_route = member.expected is not None and member.expected.kind == "list"
    table = "routes" if is_route else "places"
    member.scope.level_names.setdefault((table, member.name), member.spot)
    member.scope.used.add((table, member.name))
    if ("places", member.name) not in member.scope.used:
        # Only `known` can have asked for such a place, and it meant this route.
        member.scope.level_names.pop(("places", member.name), None)
    return Term(f"c.{table}.get({member.name!r})", Type("list", item=PLACE) if is_route else PLACE)


NAMESPACES = {"shared": _shared, "plan": _plan, "event": _event, "level": _level}
