"""F5 saves the match, and F9 goes back to that save."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pygame

from ...engine.reading import LoadError
from ...engine.saving import SaveError
from ...games.kit.match import Match
from ...games.kit.save_files import read_save, write_save
from ...games.kit.window import Window
from ...games.kit.window.palette import GREEN, RED
from ...games.kit.window.window import Overlay
from ..output import counted, remark
from ..quick_saves import quick_save


class QuickSaves(Overlay):
    """There is one save for each game. Until it has saved, it goes back to the file `loaded`.

    `resume` reads the tree for a save, and gives a way to make its match.
    """

    def __init__(
        self, resume: Callable[[Mapping[str, Any]], Callable[[], Match]], loaded: Path | None
    ) -> None:
        self._resume, self._latest = resume, loaded

    def handle(self, window: Window, event: pygame.event.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_F5, pygame.K_F9):
            return False
        path = quick_save(window.match.game.name)
        try:
            (self._save if event.key == pygame.K_F5 else self._load)(window, path)
        except SaveError as error:
            remark(str(error))
            verb = "saved" if event.key == pygame.K_F5 else "loaded"
            window.hud.notify(f"Not {verb}: {error.cause}.", RED)
        except LoadError as error:
            remark(str(error))
            window.hud.notify("Not loaded: the tree has errors.", RED)
        return True

    def _save(self, window: Window, path: Path) -> None:
        if window.match.over or window.problems:
            raise SaveError("the match is over", "the last save has been left as it is")
        write_save(path, window.match.save(), make_folder=True)
        self._latest = path
        window.hud.notify("Saved. F9 comes back here.", GREEN)

    def _load(self, window: Window, path: Path) -> None:
        path = self._latest or path
        if not path.exists():
            raise SaveError("nothing has been saved yet", "F5 saves")
        was_paused = window.pace.paused
        if window.replace_match(self._resume(read_save(path, window.match.game.name))):
            window.pace.paused, dropped = was_paused, window.match.dropped
            lost = f" The terminal lists {counted(len(dropped), 'change')}." if dropped else ""
            window.hud.notify(f"Loaded.{lost}", GREEN)
