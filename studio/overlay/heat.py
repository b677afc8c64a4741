"""A query's candidates as a heat map on the ground, with a card that says how any one fared."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import pygame
from pygame import Rect

from ...behaviours.party.agent import Agent
from ...behaviours.places.maps import mapped
from ...behaviours.places.notes import QueryNote, described
from ...engine.nodes import RUNNING, NodeSpec, Sequence
from ...games.kit.window import Canvas, Ui, palette
from ...games.kit.window.palette import EDGE, FAINT, GOLD, INK, MUTED, NIGHT, WHITE, Colour
from ..node_states import plan_of
from ..output import counted
from ..why.pieces import Line, Point
from ..why.queries import Query, figure

# From the lowest score to the highest. The same as in the viewer.
_RAMP = ((74, 44, 150), (200, 62, 130), (250, 140, 60), (255, 244, 160))
_SHADES = 24
_PASSED_ALPHA, _REMOVED_ALPHA = 185, 130
_SMALLEST_CELL = 6
# A query that has nothing to do with what is running stays on show this long.
_LINGERING_SECONDS = 2
_HEADER, _GAP = 43, 6


class Heat:
    """`chosen` is a node whose query a person wants; otherwise it follows the companion."""

    def __init__(self) -> None:
        self.chosen: NodeSpec | None = None
        self.asked: Point | None = None
        self._query: Query | None = None
        self._outcome: Any = None
        self._title = ""

    def follow(self, agent: Agent | None) -> None:
        node = agent and self._node(agent)
        if agent is None or agent.notebook is None or node is None:
            self._query = self._outcome = None
            return
        _, action, outcome = agent.notebook.queries[node.index]
        if outcome is not self._outcome:
            self._outcome, self._title = outcome, node.title
            self._query = Query(QueryNote(**described(outcome, action), map=mapped(outcome)))

    def _node(self, agent: Agent) -> NodeSpec | None:
        queries, nodes = agent.notebook.queries if agent.notebook else {}, agent.tree.nodes()
        if self.chosen in nodes and self.chosen and self.chosen.index in queries:
            return self.chosen
        plan = plan_of(agent)
        if plan and plan.located and plan.located.get("query") in queries:
            return nodes[plan.located["query"]]
        running = [node for node in agent.visited if node.status is RUNNING]
        passed = [
            step.spec
            for node in running
            if isinstance(node, Sequence)
            for step in node.children[: node.current_child.position]
        ]
        since = agent.clock.tick - _LINGERING_SECONDS * agent.clock.ticks_per_second

        def bearing(index: int) -> tuple[bool, int]:
            return any(step.contains(index) for step in passed), queries[index][0]

        best = max(queries, key=bearing, default=None)
        return None if best is None or bearing(best) < (False, since) else nodes[best]

    def ask(self, point: Point) -> bool:
        """About the candidate there, or else the tile. False if there is no map on show."""
        if self._query is None or not self._query.cells:
            return False
        nearest = min(self._query.cells, key=lambda place: math.dist(place[:2], point))
        is_near = math.dist(nearest[:2], point) <= 0.5
        self.asked = nearest if is_near else tuple(map(round, point))
        return True

    def draw_map(self, canvas: Canvas) -> None:
        if self._query is None or not self._query.cells:
            return
        side = max(canvas.camera.tile_size - 1, _SMALLEST_CELL)
        squares = []
        for place, cell in self._query.cells.items():
            x, y = canvas.camera.to_pixel(*place[:2])
            shade = None if cell.test is not None else round(cell.heat * _SHADES)
            squares.append((_square(side, shade), (x - side // 2, y - side // 2)))
        canvas.surface.blits(squares, doreturn=False)
        if winner := self._query.winner:
            canvas.disc(INK, winner[0], winner[1], 0.2)
            canvas.disc(WHITE, winner[0], winner[1], 0.14)

    def draw_asked(self, canvas: Canvas) -> None:
        if self._query and self.asked:
            canvas.tile(WHITE, self.asked[0], self.asked[1], fill=0)

    def draw_card(self, ui: Ui, left: int, bottom: int, width: int) -> int:
        """Gives the height that it took."""
        query = self._query
        if query is None:
            return 0
        tests = (line for line in query.piece() if line.kind == "values" and not line.depth)
        texts = [(line.text, MUTED) for line in tests]
        if query.cells and self.asked:
            texts += map(_worded, query.verdict(self.asked))
        elif query.cells:
            texts.append(("Click a tile for why it lost.", FAINT))
        else:
            texts.append((query.piece()[-1].text if query.note.best else "None passed.", WHITE))
        height = _HEADER + sum(ui.height(text, width, 12) for text, _ in texts) + _GAP
        top = bottom - height
        ui.fill(Rect(0, top, width + 2 * left, 1), EDGE)
        count = counted(query.note.candidates, "candidate")
        room = width - 8 - ui.text(count, left + width, top + 14, 11, FAINT, "right")
        ui.text(self._title, left, top + 14, 12, width=room)
        if query.cells:
            _draw_ramp(ui, Rect(left, top + 28, width, 8), query.note.map["layers"])
        top += _HEADER
        for text, colour in texts:
            top += ui.paragraph(text, left, top, width, 12, colour)
        return height


def _worded(line: Line) -> tuple[str, Colour]:
    return (f"{line.title}: {line.text}", WHITE) if line.title else (line.text, GOLD)


def _draw_ramp(ui: Ui, area: Rect, layers: list[Any]) -> None:
    if not layers:
        ui.text("No score: the first that passes wins.", area.left, area.centery, 11, FAINT)
        return
    low, high = (figure(layers[0][end]) for end in ("low", "high"))
    left = area.left + 6 + ui.text(low, area.left, area.centery, 11, MUTED)
    right = area.right - 6 - ui.text(high, area.right, area.centery, 11, MUTED, "right")
    step = (right - left) / (_SHADES + 1)
    for shade in range(_SHADES + 1):
        ui.fill(Rect(left + shade * step, area.top, math.ceil(step), area.height), _colour(shade))


def _colour(shade: int) -> Colour:
    along = shade / _SHADES * (len(_RAMP) - 1)
    at = min(int(along), len(_RAMP) - 2)
    return palette.mix(_RAMP[at], _RAMP[at + 1], along - at)


@lru_cache(maxsize=2 * _SHADES)
def _square(side: int, shade: int | None) -> pygame.Surface:
    """With no shade, it is crossed out."""
    square = pygame.Surface((side, side), pygame.SRCALPHA)
    if shade is not None:
        square.fill((*_colour(shade), _PASSED_ALPHA))
        return square
    square.fill((*NIGHT, _REMOVED_ALPHA))
    near, far = side * 0.4, side * 0.6
    pygame.draw.line(square, MUTED, (near, near), (far, far))
    pygame.draw.line(square, MUTED, (near, far), (far, near))
    return square
