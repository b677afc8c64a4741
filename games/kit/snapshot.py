"""A whole match as plain data: its world, its bot, its party and its actions so far."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...behaviours.party.agent import Agent
from ...behaviours.party.party import runtime_of
from ...engine.saving import Decoder, Encoder, Migration, SaveError
from ...engine.saving.envelope import as_text
from .playable import Playable, Stage
from .saving import Saving, schema_of


class Snapshots:
    """Of one world. The party's entities and jobs are named by their places in a list that is
    saved with the world, so a job goes on from where it was."""

    def __init__(self, playable: Playable, stage: Stage[Any], world: Any, bot: Any) -> None:
        self._runtime, self._world, self._bot = runtime_of(stage.party), world, bot
        known = {"party": stage.party, "level": stage.level, "stage": stage}
        self._schema = schema_of(saving_of(playable, self._runtime.game.name), world, known)

    def take(self, everyone: Iterable[Agent]) -> Callable[[], dict[str, Any]]:
        """Saves the learning now, which is about half of the work. What it gives does the rest."""
        runtime, named = self._runtime, []

        def name_of(thing: Any) -> int:
            named.append(thing)
            return len(named) - 1

        learning, ground = runtime.learning.save(), runtime.player_ground
        bodies = {agent.name: agent.body for agent in runtime.agents}
        return lambda: {
            "party": runtime.save(name_of, names_jobs=True, learning=learning),
            "world": self._encoded(
                world=self._world,
                bot=self._bot,
                named=named,
                game_side=(bodies, runtime.player, ground and ground.body),
                everyone=list(map(self._remembered, everyone)),
            ),
        }

    def restore(
        self, save: Mapping[str, Any], with_bot: bool, is_rewind: bool
    ) -> tuple[list[Agent], list[str]]:
        """Into a world that has just been made. Gives all who have been in the party, and what
        was dropped."""
        runtime = self._runtime
        made = {"world": self._world} | ({"bot": self._bot} if with_bot else {})
        (encoded, table), migration = json.loads(save["world"]), Migration(save, save["game"])
        decoder = Decoder(self._schema, migration.table(table))
        decoder.reuse([encoded[key] for key in made], tuple(made.values()))
        wanted = (*made, "named", "game_side", "everyone")
        parts = {key: decoder.decode(encoded[key]) for key in wanted}
        decoder.make_caches()
        migration.state(parts)
        bodies, runtime.player, players_body = parts["game_side"]
        runtime.player_ground = None if players_body is None else runtime.ground(players_body)
        runtime.empty()
        for name, body in bodies.items():
            runtime.roster.join(name, body)
        dropped = runtime.restore(save["party"], parts["named"].__getitem__, is_rewind)
        return [self._recalled(*each) for each in parts["everyone"]], dropped

    def _encoded(self, **parts: Any) -> str:
        encoder = Encoder(self._schema, _unknown)
        try:
            encoded = {key: encoder.encode(each) for key, each in parts.items()}
        except RecursionError:
            hint = "keep a long chain of objects in a list instead"
            raise SaveError("this game's objects are nested too deeply to be saved", hint) from None
        return as_text([encoded, encoder.table])

    def _remembered(self, agent: Agent) -> tuple[Any, ...]:
        """Of one who has left, what a match's result still reads."""
        if agent in self._runtime.agents:
            return (agent.name,)
        return agent.name, agent.index, agent.facts, agent.variables, agent.channels.completed

    def _recalled(self, name: str, *left: Any) -> Agent:
        if not left:
            return next(each for each in self._runtime.agents if each.name == name)
        agent = self._runtime.roster.cast(name)
        agent.index, agent.facts, agent.variables, agent.channels.completed = left
        return agent


def saving_of(playable: Playable, game: str) -> Saving:
    if playable.saving is None:
        raise SaveError(f"{game} can't be saved", "give its Playable a 'saving'")
    return playable.saving


def _unknown(value: object) -> None:
    kind = type(value)
    hint = f"list '{kind.__module__}' in the game's Saving, or what holds it among its caches"
    raise SaveError(f"this game holds a {kind.__name__}, which can't be saved", hint)
