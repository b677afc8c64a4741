"""Hands each good save of a tree to the match, and shows what is wrong with a bad one."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath

from pygame import Rect

from ...behaviours.party.reloading import TreeWatcher
from ...engine.contract import Input
from ...engine.reading import Problem
from ...engine.tree import Tree
from ...games.kit.inputs import reload_input
from ...games.kit.window import Ui, Window, palette
from ...games.kit.window.palette import GREEN, MUTED, NIGHT, RED, WHITE
from ...games.kit.window.window import Overlay
from ..output import counted

_MOST_ERRORS = 3
_WIDTH, _MARGIN, _PADDING = 620, 10, 14
_HEADING, _LINE = 36, 18
_LONGEST_MESSAGE = 300


class Reloader(Overlay):
    """It follows the trees of whichever match is in the window, until it is closed."""

    def __init__(self) -> None:
        self._watcher = TreeWatcher()
        self._announced: list[Tree] = []

    def close(self) -> None:
        self._watcher.close()

    def inputs(self, window: Window) -> Sequence[Input]:
        newer = self._newer(window)
        if newer:
            window.hud.notify(f"Reloaded {_names(newer)}.", GREEN)
        return [reload_input(tree) for tree in newer]

    def draw(self, window: Window) -> None:
        newer = self._newer(window)
        if newer and newer != self._announced and window.pace.paused:
            window.hud.notify(f"The new {_names(newer)} takes over on the next tick.", GREEN)
        self._announced = newer
        if (errors := self._watcher.errors) and not (window.problems or window.hud.covers_map):
            _draw_errors(window.ui, window.hud.map_area, errors)

    def _newer(self, window: Window) -> list[Tree]:
        """Judged against what is running, so a rewind to before a reload gets it again."""
        running = window.match.runtime.trees
        for tree in running.values():
            self._watcher.follow(tree)
        saved = (tree for tree in self._watcher.trees if tree.name in running)
        return [tree for tree in saved if tree.sources != running[tree.name].sources]


def _names(trees: Sequence[Tree]) -> str:
    return " and ".join(PurePath(tree.name).name for tree in trees)


def _draw_errors(ui: Ui, map_area: Rect, errors: Sequence[Problem]) -> None:
    """At the foot of the map, and clear enough to play through."""
    width = min(_WIDTH, map_area.width - 2 * _MARGIN) - 2 * _PADDING
    paragraphs = []
    for error in errors[:_MOST_ERRORS]:
        where = f"{PurePath(error.file).name}, line {error.line}"
        paragraphs += [
            (f"{where}: {error.message}"[:_LONGEST_MESSAGE], 0, 13, WHITE),
            (error.source_line[:_LONGEST_MESSAGE], _PADDING, 12, palette.GOLD),
            (error.hint[:_LONGEST_MESSAGE], _PADDING, 12, MUTED),
        ]
    if len(errors) > _MOST_ERRORS:
        paragraphs.append(("The terminal lists them all.", 0, 12, MUTED))
    height = sum(ui.height(text, width - indent, size) for text, indent, size, _ in paragraphs)
    panel = Rect(0, 0, width + 2 * _PADDING, _HEADING + height + _PADDING)
    panel.midbottom = map_area.centerx, map_area.bottom - _MARGIN
    ui.box(panel, NIGHT, RED, alpha=0.94)
    heading = f"Not reloaded: {counted(len(errors), 'error')}. The last good version plays on."
    left, top = panel.left + _PADDING, panel.top + _HEADING
    ui.text(heading, left, top - _LINE, 14, palette.lighter(RED), width=width)
    for text, indent, size, colour in paragraphs:
        top += ui.paragraph(text, left + indent, top, width - indent, size, colour)
