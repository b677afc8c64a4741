"""One match: a world, its party and perhaps a bot, stepped alike with or without a window."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, Self

from ...behaviours import Companion, Party
from ...behaviours.journal.action_log import ActionLog
from ...behaviours.party.agent import Agent
from ...behaviours.party.party import runtime_of
from ...behaviours.party.reloading import NotingLibrary
from ...engine.contract import Input, Scene
from ...engine.expressions import plain
from ...engine.reading import Source
from ...engine.saving import SaveError, opened, reading, sealed
from ...engine.tree import Library
from .casting import cast, check_level_names
from .inputs import FOR_PARTY
from .level import route_warnings
from .overrides import starting_opinions, starting_variables
from .playable import Stage
from .save_files import MATCH, describe_setup, saved_player
from .setup import Setup, find_bot, find_level, open_level, playable_of
from .snapshot import Snapshots

__all__ = ["Match", "Setup"]

_DIGEST_LENGTH = 16


class Match:
    """Raises `LoadError` for a fault in a level or its trees, and `SetupError` for a wrong name.

    A `headless` match trains in its own thread, which is quicker when no frame is waiting.
    """

    def __init__(
        self, setup: Setup, trace: str | os.PathLike[str] | None = None, *, headless: bool = False
    ) -> None:
        self.setup, self.game = setup, setup.tree.game
        self.playable = playable = playable_of(self.game)
        source = find_level(playable, setup.level)
        self.level_name = source and source.name
        self.level = level = open_level(playable, source, self.game)
        self.player = find_bot(playable, level, setup.player)
        library = NotingLibrary(setup.library)
        parts = cast(replace(setup, library=library), level, source, playable.companions)
        # Every tree that the level names, even for a companion who was left out.
        role_files = {name: data for name, data in library.opened.items() if data is not None}
        self.frozen_setup = replace(
            setup, level=source, library=Library(library.shipped, role_files)
        )
        """The same setup, whatever has since become of the level's files."""
        trees = list(dict.fromkeys([setup.tree, *(part.tree for part in parts)]))
        self.warnings = route_warnings(level, source)
        self.warnings += check_level_names(trees, level, self.level_name)
        self.party = party = Party(
            setup.tree,
            level.size,
            seed=setup.seed,
            trace=trace,
            profile=setup.profile,
            history=setup.history,
            opinions=starting_opinions(setup, trees),
            variables=starting_variables(setup, trees),
            places=level.places,
            routes=level.routes,
            background_training=not headless,
            without=setup.without,
            language=setup.language,
            record=False,  # its inputs are enough
            level=PurePath(self.level_name or "").stem + f" #{setup.seed}" * level.is_generated,
        )
        self.runtime = runtime_of(party)
        for part in parts:
            party.enlist(part.name, part.tree, part.variables)
        if writer := self.runtime.writer:
            writer.keep("level", [source] if source else [])
            writer.keep("roles", [Source(name, data) for name, data in role_files.items()])
            writer.describe(setup=self._describe_setup())
        self._stage = Stage(level, party, setup.seed, tuple(part.name for part in parts))
        self._as_text = json.JSONEncoder(default=self._as_json).encode
        self._make_world()
        self.dropped: list[str] = []
        """What the trees no longer had a place for, of the save that it was loaded from."""
        if setup.save is not None:
            self._load(setup.save, is_rewind=False)
        self._last_tick = setup.ticks
        if setup.ticks is None and (headless or self.player is not None):
            self._last_tick = round(playable.time_limit * self.game.ticks_per_second)

    def _make_world(self) -> None:
        playable, party, stage = self.playable, self.party, self._stage
        self._actions = self.runtime.journal.actions = ActionLog()
        self.world = playable.world(stage)
        self._bot = None
        if self.player is not None:
            self._bot = playable.players[self.player](self.world, party, stage.random("player"))
        self._everyone: dict[Agent, None] = dict.fromkeys(self.runtime.agents)

    def save(self, is_whole: bool = False) -> dict[str, Any]:
        """The match as plain data, for `Setup.save`. Raises `SaveError` if its game can't be saved
        or, with `is_whole`, if a plug-in's leaf would start again."""
        self.runtime.profile.flush()
        return self.begin_save(is_whole)()

    def begin_save(self, is_whole: bool) -> Callable[[], dict[str, Any]]:
        """Does half the work of `save`, and gives the rest, to be called before the next tick."""
        nodes = (spec for tree in self.runtime.trees.values() for spec in tree.nodes())
        if is_whole and not all(spec.type.can_be_saved for spec in nodes):
            raise SaveError("a plug-in's leaf declares no running_state")
        parts = self._snapshots().take(self._everyone)
        setup = describe_setup(self.frozen_setup, self.player)
        actions = self._actions.pages()
        game = self.game.name
        return lambda: sealed(MATCH, game, self.ticks, setup=setup, actions=actions, **parts())

    def rewind_to(self, save: Mapping[str, Any]) -> None:
        """Go back to one of its own saves, taken where a chunk of the trace began."""
        self.runtime.empty()
        self.party.history.reset()  # or those who join would learn it all, for nothing
        self._make_world()
        self._load(save, is_rewind=True)

    def _load(self, save: Mapping[str, Any], is_rewind: bool) -> None:
        opened(save, MATCH, self.game.name)
        with reading():
            with_bot = self.player is not None and self.player == saved_player(save)
            everyone, self.dropped = self._snapshots().restore(save, with_bot, is_rewind)
            self._actions = self.runtime.journal.actions = ActionLog(save["actions"])
        self._everyone = dict.fromkeys(everyone)
        vars(self).pop("scene", None)
        if (writer := self.runtime.writer) and not is_rewind:
            writer.describe(save=save)

    def _snapshots(self) -> Snapshots:
        return Snapshots(self.playable, self._stage, self.world, self._bot)

    @property
    def ticks(self) -> int:
        return self.party.ticks

    @property
    def over(self) -> bool:
        is_out_of_time = self._last_tick is not None and self.ticks >= self._last_tick
        return is_out_of_time or self.world.outcome is not None

    @property
    def ready(self) -> bool:
        return self.party.ready

    @cached_property
    def scene(self) -> Scene | None:
        return self.world.scene()

    def step(self, inputs: Sequence[Input] = ()) -> None:
        party, tick, writer = self.party, self.ticks, self.runtime.writer
        if self._bot is not None:
            inputs = [*self._bot.inputs(), *inputs]
        if text := self._as_text(inputs) if inputs else "":
            # The world gets what a replay will read back, whether or not this run is traced.
            inputs = json.loads(text)
        for_world = []
        for given in inputs:
            if given["kind"] in FOR_PARTY:
                FOR_PARTY[given["kind"]](party, given)
            else:
                for_world.append(given)
        self.world.step(for_world)
        party.tick()
        self._everyone.update(dict.fromkeys(self.runtime.agents))
        vars(self).pop("scene", None)
        if writer:
            if inputs:
                writer.add("inputs", f"[{tick},{text}]")
            if self.scene is not None:
                party.show(self.scene)

    def _as_json(self, value: Any) -> Any:
        if hasattr(value, "dtype"):
            return value.tolist()
        sender = "inputs" if self._bot is None else f"{type(self._bot).__name__}.inputs()"
        raise TypeError(f"{sender} must be JSON data, such as text and numbers, not {value!r}")

    def stop(self) -> None:
        """End the match when the tick under way has ended."""
        self._last_tick = 0

    def run(self) -> Self:
        while not self.over:
            self.step()
        return self

    def result(self) -> dict[str, Any]:
        """The match so far, as `pardner run --json` prints it."""
        world = self.world
        companions = [
            {
                "name": each.name,
                "actions": dict(sorted(each.actions.items())),
                "opinions": each.opinions,
                "variables": {name: plain(value, None) for name, value in each.variables.items()},
            }
            for each in map(Companion, self._everyone)
        ]
        state = {
            "ticks": self.ticks,
            "seconds": self.ticks / self.game.ticks_per_second,
            "outcome": world.outcome or "stopped",
            "score": plain(world.score),
            "metrics": {name: plain(value) for name, value in world.metrics().items()},
            "companions": companions,
            "shared": {k: plain(v, None) for k, v in self.runtime.shared.items()},
        }
        scene = self.scene and [self.scene.tiles, self.scene.sprites, dict(self.scene.stats)]
        digest = self._actions.digest(
            json.dumps([state, scene], default=plain, sort_keys=True).encode()
        )
        return {
            "game": self.game.name,
            "tree": self.setup.tree.name,
            "level": self.level_name,
            "player": self.player,
            "seed": self.setup.seed,
            "without": list(self.setup.without),
            **state,
            "faults": [f"{each.file}:{each.line}: {each.message}" for each in self.party.faults],
            "digest": digest[:_DIGEST_LENGTH],
        }

    def close(self) -> None:
        try:
            if writer := self.runtime.writer:
                writer.describe(result=self.result())
        finally:
            self.party.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _describe_setup(self) -> dict[str, Any]:
        setup = self.setup
        return {
            "tree": setup.tree.name,
            "level": self.level_name,
            "player": self.player,
            "companions": setup.companions,
            "ticks": setup.ticks,
            "opinions": dict(setup.opinions),
            "variables": dict(setup.variables),
        }
