"""A whole party as plain data, and back again."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from ...engine.contract import Place
from ...engine.expressions import Variable
from ...engine.saving import (
    Decoder,
    Encoder,
    Migration,
    SaveError,
    opened,
    put_back,
    reading,
    sealed,
    state_of,
)
from ...engine.saving.envelope import as_text
from ...engine.tree.progress import progress_of
from .carrying import Forms
from .restoring import restore_companion, restore_variables, with_declarations
from .roster import Roster
from .services import Services

_KIND = "party"
Naming = Callable[[Any], Any]


def save_party(
    services: Services,
    roster: Roster,
    waiting: object,
    name_of: Naming,
    names_jobs: bool,
    learning: dict[str, Any] | None,
) -> dict[str, Any]:
    """`waiting` is what the next tick has yet to hear of. `learning` may be saved already."""
    shared = _shared(services)
    state = {
        "parts": {name: state_of(part) for name, part in _parts(services, roster).items()},
        "shared": with_declarations(shared, services.shared),
        "waiting": waiting,
        "companions": roster.awaited
        | {
            agent.name: (
                state_of(agent),
                state_of(agent.channels),
                with_declarations(agent.tree.variables, agent.variables),
                progress_of(agent.roots),
            )
            for agent in roster.agents
        },
    }
    encoder = Encoder(Forms(services, roster.agents, names_jobs).schema(), name_of)
    text = as_text([encoder.encode(state), encoder.table])
    learning = learning or services.learning.save()
    return sealed(_KIND, services.game.name, services.clock.tick, state=text, learning=learning)


def entity_names(name_of: Naming | None, warn: Callable[[str], None]) -> Naming:
    """A game is asked to name only its entities."""

    def named(value: Any) -> Any:
        kind = type(value).__name__
        if hasattr(value, "place"):
            if name_of is None:
                warn(f"a {kind} will be absent when this save is loaded; give save() a name_of")
            name = name_of and name_of(value)
            if not isinstance(name, str | int | float | tuple | None):
                raise SaveError(f"name_of must give text, a number or a tuple, not {name!r}")
            return "entity", name
        if isinstance(value, Iterable) and all(isinstance(part, Real) for part in value):
            return "place", tuple(map(float, value))  # a vector, as an event's field
        hint = "a save holds numbers, text, places and entities, and lists, sets and dicts of them"
        raise SaveError(f"a {kind} can't be saved", hint)

    return named


def entity_finder(find: Naming | None) -> Naming:
    def found(named: tuple[str, Any]) -> Any:
        kind, name = named
        if kind == "place":
            return Place(*name)
        return None if name is None or find is None else find(name)

    return found


class SavedParty:
    """Raises `SaveError` for data that is not a good save of this game, and changes nothing."""

    def __init__(self, services: Services, roster: Roster, data: Any, find: Naming) -> None:
        self._services, self._roster = services, roster
        data = opened(data, _KIND, services.game.name)
        with reading():
            self.tick = int(data["tick"])
            self._migration = Migration(data, _KIND)
            self._root, table = json.loads(data["state"])
            self._table = self._migration.table(table)
            self._learning = services.learning.read(data)
            # A rehearsal on the nodes that there are, which only reads.
            names: dict[Any, None] = {}
            self._decoded(names.setdefault)
        self.found = {name: find(name) for name in names}

    def restore(self) -> tuple[Any, list[str]]:
        """Gives what was waiting, and what was dropped."""
        services, roster = self._services, self._roster
        for agent in roster.agents:
            agent.stop()
            agent.start_again()
        state, forms = self._decoded(self.found.get)
        services.clock.tick = self.tick
        for name, watcher in _watchers(services).items():
            watcher.start_again()
            state["parts"].setdefault(name, {})
        for name, part in _parts(services, roster).items():
            put_back(part, state["parts"][name])
        dropped = restore_variables("shared.", _shared(services), services.shared, state["shared"])
        services.learning.restore(self._learning, services.trees.values())
        saved = state["companions"]
        roster.put_in_order(sorted(saved, key=lambda name: saved[name][0]["index"]))
        for agent in roster.agents:
            lost = services.learning.replace_lost(
                agent.learners, agent.tree, str(agent.name), services.overrides
            )
            if agent.name in saved:
                dropped += restore_companion(agent, *saved.pop(agent.name))
                if not services.learning.switched_off:
                    dropped += [f"the learner '{name}' learns the history afresh" for name in lost]
        roster.awaited = {name: (*parts[:-1], {}) for name, parts in saved.items()}
        dropped += [f"{name} has not joined, so its tree will start again" for name in saved]
        held = {
            id(each.outcome) for agent in roster.agents for each in agent.channels.holders.values()
        }
        for job in forms.jobs:
            if id(job) not in held:
                job.cancel()
        return state["waiting"], list(dict.fromkeys(dropped))

    def _decoded(self, find: Naming) -> tuple[dict[str, Any], Forms]:
        forms = Forms(self._services, self._roster.agents, False)
        state = Decoder(forms.schema(), self._table, find).decode(self._root)
        return self._migration.state(state), forms


def _parts(services: Services, roster: Roster) -> dict[str, object]:
    return {
        "services": services,
        "roster": roster,
        "floor": services.floor,
        "requests": services.requests,
        "bans": services.requests.bans,
        "opinions": services.opinions,
        "learning": services.learning,
        **_watchers(services),
    }


def _watchers(services: Services) -> dict[str, Any]:
    """What the party has lately seen happen. A save of format 1 has none of it."""
    names = ("expected", "hindsight", "whereabouts", "corrections", "setbacks")
    return {name: getattr(services, name) for name in names} | {
        "asks": services.learning.placing.asks
    }


def _shared(services: Services) -> dict[str, Variable]:
    trees = reversed(services.trees.values())
    return {name: variable for tree in trees for name, variable in tree.shared.items()}
