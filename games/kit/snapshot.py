"""A whole match as plain data: its world, its bot, its party and its actions so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...behaviours import Companion
from ...behaviours.party.inspection import Inspection
from ...engine.saving import SaveError
from .playable import Playable, Stage
from .saving import Saving, WorldCodec


class Snapshots:
    """Of one world. The party's entities and jobs are named by their places in a list that is
    saved with the world, so a job goes on from where it was."""

    def __init__(self, playable: Playable, stage: Stage[Any], world: Any, bot: Any) -> None:
        self._inspection, self._world, self._bot = Inspection(stage.party), world, bot
        known = {"party": stage.party, "level": stage.level, "stage": stage}
        self._codec = WorldCodec(
            saving_of(playable, self._inspection.services.game.name), world, known
        )

    def take(self, everyone: Iterable[Companion]) -> Callable[[], dict[str, Any]]:
        """Saves the learning now, which is about half of the work. What it gives does the rest."""
        inspection, named = self._inspection, []

        def name_of(thing: Any) -> int:
            named.append(thing)
            return len(named) - 1

        party = inspection.save(name_of)
        return lambda: {
            "party": party(),
            "world": self._codec.encode(
                world=self._world,
                bot=self._bot,
                named=named,
                game_side=inspection.game_side(),
                everyone=[inspection.remember(each) for each in everyone],
            ),
        }

    def restore(
        self, save: Mapping[str, Any], with_bot: bool, is_rewind: bool
    ) -> tuple[list[Companion], list[str]]:
        """Into a world that has just been made. Gives all who have been in the party, and what
        was dropped."""
        inspection = self._inspection
        made = {"world": self._world} | ({"bot": self._bot} if with_bot else {})
        parts = self._codec.decode(save, "named", "game_side", "everyone", **made)
        inspection.take_game_side(*parts["game_side"])
        dropped = inspection.restore(save["party"], parts["named"].__getitem__, is_rewind)
        return [inspection.recall(*each) for each in parts["everyone"]], dropped


def saving_of(playable: Playable, game: str) -> Saving:
    if playable.saving is None:
        raise SaveError(f"{game} can't be saved", "give its Playable a 'saving'")
    return playable.saving
