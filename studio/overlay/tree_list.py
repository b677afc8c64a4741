"""Draws the live tree. Each status has a shape of its own as well as a colour."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial
from pathlib import PurePath

import pygame
from pygame import Rect

from ...engine.nodes import NodeSpec
from ...engine.trace.format import STATUS_NAMES
from ...games.kit.window import Tip, Ui, palette
from ...games.kit.window.palette import CARD, EDGE, FAINT, GOLD, GREEN, MUTED, RED, VIOLET, WHITE
from ..node_states import FAILURE, INTERRUPTED, RUNNING, SUCCESS
from ..rows import DONE, OFF, Row

_ROW, _CAUSE_ROW = 19, 14
_GUTTER, _INDENT, _DEEPEST_INDENTED = 18, 11, 12
_MARK = 12
_TIP_WIDTH = 276
_OFF_INK = palette.mix(EDGE, FAINT, 0.4)
_SCROLL_STEP = 3 * _ROW
WORDS = {status: STATUS_NAMES[status] for status in (RUNNING, SUCCESS, FAILURE, INTERRUPTED)}
_UNTICKED = {DONE: "succeeded on an earlier tick", OFF: "switched off", None: "not ticked"}
# Each is a polygon on a square of ten, drawn this many times larger and then shrunk.
_ZOOM = 8
_CROSS = [(1, 2.4), (2.4, 1), (5, 3.6), (7.6, 1), (9, 2.4), (6.4, 5)]
_TICK = [(0, 5.6), (1.4, 4.2), (3.6, 6.2), (8.6, 1), (10, 2.4), (3.6, 9)]
_MARKS = {
    RUNNING: (GOLD, [(1.5, 0.5), (9.5, 5), (1.5, 9.5)]),
    SUCCESS: (GREEN, _TICK),
    DONE: (FAINT, _TICK),
    FAILURE: (RED, _CROSS + [(10 - x, 10 - y) for x, y in _CROSS]),
    INTERRUPTED: (VIOLET, [(1.5, 1.5), (8.5, 1.5), (8.5, 8.5), (1.5, 8.5)]),
    OFF: (EDGE, [(1, 8), (8, 1), (9, 2), (2, 9)]),
    None: (FAINT, [(2.5, 4.3), (7.5, 4.3), (7.5, 5.7), (2.5, 5.7)]),
}


@lru_cache(maxsize=32)
def _mark(status: str | None, pixels: int) -> pygame.Surface:
    colour, corners = _MARKS[status]
    large = pygame.Surface((10 * _ZOOM, 10 * _ZOOM), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.polygon(large, colour, [(x * _ZOOM, y * _ZOOM) for x, y in corners])
    return pygame.transform.smoothscale(large, (pixels, pixels))


def draw_mark(ui: Ui, status: str | None, left: float, y: float) -> None:
    area = ui.pixels(Rect(left, y - _MARK / 2, _MARK, _MARK))
    ui.surface.blit(_mark(status, area.width), area)


class TreeList:
    """A click on a row folds it, and one in the margin sets a breakpoint."""

    def __init__(
        self, fold: Callable[[Row], None], toggle_breakpoint: Callable[[NodeSpec], None]
    ) -> None:
        self._fold, self._toggle_breakpoint = fold, toggle_breakpoint
        self._scrolled = 0
        self._followed: NodeSpec | None = None

    def scroll(self, notches: int) -> None:
        self._scrolled -= notches * _SCROLL_STEP

    def draw(
        self, ui: Ui, area: Rect, rows: Sequence[Row], breaks: Container[int], hit: NodeSpec | None
    ) -> None:
        boxes, bottom = {}, 0
        for row in rows:
            boxes[row.node] = Rect(0, bottom, area.width, _ROW + _CAUSE_ROW * bool(row.cause))
            bottom = boxes[row.node].bottom
        active = hit or _active_leaf(rows)
        if active is not self._followed and active in boxes:
            box = boxes[active].inflate(0, 2 * _ROW)
            self._scrolled = min(max(self._scrolled, box.bottom - area.height), box.top)
        self._followed = active
        self._scrolled = min(max(self._scrolled, 0), max(bottom - area.height, 0))
        with ui.clipped(area):
            for row in rows:
                box = boxes[row.node].move(area.left, area.top - self._scrolled)
                if box.colliderect(area):
                    self._draw_row(ui, box, row, row.node is hit)
                    self._draw_breakpoint(ui, box, row.node, row.node.index in breaks)
        if bottom > area.height:
            share = area.height / bottom
            thumb = Rect(area.right - 5, area.top + self._scrolled * share, 3, area.height * share)
            ui.box(thumb, FAINT, radius=1)

    def _draw_row(self, ui: Ui, box: Rect, row: Row, is_hit: bool) -> None:
        node, y = row.node, box.top + _ROW / 2
        if is_hit or row.status == RUNNING or ui.hovers(box):
            ui.fill(box, palette.mix(CARD, RED, 0.4) if is_hit else CARD)
        left = box.left + _GUTTER
        for _ in range(min(row.depth, _DEEPEST_INDENTED)):
            ui.fill(Rect(left + _MARK // 2 - 1, box.top, 1, box.height), EDGE)
            left += _INDENT
        draw_mark(ui, row.status, left, y)
        left, right = left + _MARK + 6, box.right - 10
        if row.cause:
            ui.text(row.cause, left, y + _CAUSE_ROW + 1, 11, FAINT, width=right - left)
        if node.listed and not row.is_open:
            right -= 6 + ui.text(f"+{node.end - node.index - 1}", right, y, 10, FAINT, "right")
        if row.depth == 0 and node.index > 0:
            right -= 6 + ui.text("background", right, y, 10, FAINT, "right")
        if row.status == OFF:
            right -= 6 + ui.text("off", right, y, 10, FAINT, "right")
        ink = {RUNNING: WHITE, DONE: FAINT, OFF: _OFF_INK, None: FAINT}.get(row.status, MUTED)
        ui.text(node.title, left, y, 13, ink, width=right - left)
        ui.control(
            box, node.path, partial(self._fold, row), _tip(row, (box.right + _TIP_WIDTH, box.top))
        )

    def _draw_breakpoint(self, ui: Ui, box: Rect, node: NodeSpec, is_set: bool) -> None:
        margin = Rect(box.topleft, (_GUTTER, _ROW))
        if is_set or ui.hovers(margin):
            dot = Rect(0, 0, 9, 9)
            dot.center = margin.center
            ui.box(dot, RED, radius=4.5, alpha=1 if is_set else 0.4)
        tip = Tip("Remove the breakpoint" if is_set else "Pause when this starts")
        ui.control(margin, f"break at {node.path}", partial(self._toggle_breakpoint, node), tip)


def _active_leaf(rows: Sequence[Row]) -> NodeSpec | None:
    return next((row.node for row in rows if row.status == RUNNING and not row.is_open), None)


def _tip(row: Row, corner: tuple[int, int]) -> Tip:
    node = row.node
    keys = [node.label, *(f"{key}: {value}" for key, value in node.written.items())]
    text = f"{(WORDS | _UNTICKED)[row.status].capitalize()}. {'; '.join(keys)}. {node.note}"
    where = f"{PurePath(node.spot.source.name).name}, line {node.spot.line}"
    return Tip(where, text, row.cause, corner)
