"""The panel that shows one companion's tree as it runs, and pauses at breakpoints."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import PurePath

import pygame
from pygame import Rect

from ...behaviours.party.agent import Agent
from ...engine.nodes import NodeSpec
from ...games.kit.window import Tip, Window, palette
from ...games.kit.window.palette import EDGE, FAINT, MUTED, RED
from ...games.kit.window.window import Overlay
from ..rows import Row, Rows
from .breakpoints import Breakpoints
from .heat import Heat
from .plans import PLAN_HEIGHT, draw_plan, draw_regions, draw_target, variables_text
from .tree_list import WORDS, TreeList, draw_mark

WIDTH = 290
_PADDING = 10
_TAB_HEIGHT, _TABS_ACROSS = 22, 4
_LEGEND_HEIGHT = 22
_MOST_VARIABLE_HEIGHT = 48


class Inspector(Overlay):
    """F3 shows and hides it. Tab shows it, then each companion in turn, and then hides it."""

    def __init__(self, breakpoints: Iterable[str] = ()) -> None:
        self._breakpoints = Breakpoints(breakpoints)
        self._list = TreeList(self._fold, self._toggle_breakpoint)
        self._folds: dict[str, bool] = {}
        self._heat = Heat()
        self._is_shown = False
        self._selected = ""
        self._drawn: Agent | None = None
        self._hit: NodeSpec | None = None
        self._area = Rect(0, 0, 0, 0)

    def handle(self, window: Window, event: pygame.event.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and self._is_shown and window.ui.hovers(self._area):
            self._list.scroll(event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F3:
            self._is_shown = not self._is_shown
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            # Alt and Tab is on its way to another window.
            if not getattr(event, "mod", 0) & pygame.KMOD_ALT:
                self._next(window)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._is_shown and self._ask(window, event.pos)
        else:
            return False
        return True

    def _ask(self, window: Window, pixel: tuple[int, int]) -> bool:
        """While a person is playing, the click is the game's too."""
        window.ui.mouse = pixel
        is_asked = window.pointer is not None and self._heat.ask(window.pointer)
        return is_asked and (window.pace.paused or window.watching)

    def pauses(self, window: Window) -> bool:
        self._hit = None
        if hit := self._breakpoints.hit(window.match.runtime.agents):
            agent, node = hit
            self._select(agent)
            self._is_shown, self._hit = True, node
            window.ui.panels.clear()
            window.hud.notify(f"Breakpoint: {agent.name} has started '{node.title}'.", RED)
        return hit is not None

    def draw_under(self, window: Window) -> None:
        agent = self._agent(window)
        if not window.pace.is_busy:
            self._heat.follow(agent if self._is_shown else None)
        if self._is_shown and agent is not None and window.view.scene is not None:
            draw_regions(window.canvas, window.match.runtime, agent, _colour(agent))
            self._heat.draw_map(window.canvas)
            draw_target(window.canvas, agent, _colour(agent))

    def draw(self, window: Window) -> None:
        is_shown = self._is_shown and not (window.hud.covers_map or window.problems)
        window.hud.inset = WIDTH if is_shown else 0
        if not is_shown:
            return
        map_area = window.hud.map_area
        self._area = Rect(0, map_area.top, WIDTH, map_area.height)
        window.ui.panel("live tree", self._area, partial(self._draw_panel, window))
        with window.ui.clipped(map_area):
            self._heat.draw_asked(window.canvas)

    def _draw_panel(self, window: Window) -> None:
        ui, area = window.ui, self._area
        self._drawn = agent = self._agent(window)
        top = area.top + self._draw_header(window, area, agent)
        if agent is None:
            text = "A companion's tree shows here as soon as one joins."
            ui.paragraph(text, _PADDING, top, WIDTH - 2 * _PADDING, 13)
            return
        bottom = area.bottom - self._draw_footer(window, area, agent)
        hit = self._hit if self._hit and self._hit in agent.tree.nodes() else None
        rows = list(Rows(agent, self._folds, hit and hit.index))
        breaks = self._breakpoints.nodes(agent.tree)
        self._list.draw(ui, Rect(0, top, WIDTH, max(bottom - top, 1)), rows, breaks, hit)

    def _draw_header(self, window: Window, area: Rect, selected: Agent | None) -> int:
        """Gives the height that it took."""
        ui, y = window.ui, area.top + 16
        ui.text("LIVE TREE", _PADDING, y, 11, MUTED)
        if selected is not None:
            name = PurePath(selected.tree.name).name
            where = f"{name}, tick {max(window.match.ticks - 1, 0)}"
            ui.text(where, WIDTH - _PADDING, y, 11, FAINT, "right", WIDTH - 100)
        step, bottom = (WIDTH - 2 * _PADDING + 4) // _TABS_ACROSS, y + 12
        for number, agent in enumerate(window.match.runtime.agents):
            row, column = divmod(number, _TABS_ACROSS)
            corner = _PADDING + column * step, y + 12 + row * (_TAB_HEIGHT + 4)
            tab = Rect(corner, (step - 4, _TAB_HEIGHT))
            colour = _colour(agent) if agent is selected else None
            ui.button(tab, str(agent.name), partial(self._select, agent), colour=colour)
            bottom = tab.bottom
        return bottom + 6 - area.top

    def _draw_footer(self, window: Window, area: Rect, agent: Agent) -> int:
        """The key to the marks, the query, the plan and the variables. Gives their height."""
        ui, width, variables = window.ui, WIDTH - 2 * _PADDING, variables_text(agent)
        variables_height = min(ui.height(variables, width, 12), _MOST_VARIABLE_HEIGHT)
        height = PLAN_HEIGHT + variables_height + _PADDING
        query_height = self._heat.draw_card(ui, _PADDING, area.bottom - height, width)
        height += query_height + _LEGEND_HEIGHT
        top, left = area.bottom - height, _PADDING
        for status, word in WORDS.items():
            draw_mark(ui, status, left, top + _LEGEND_HEIGHT / 2)
            left += 25 + ui.text(word, left + 16, top + _LEGEND_HEIGHT / 2, 10, FAINT)
        top += _LEGEND_HEIGHT + query_height
        ui.fill(Rect(0, top, WIDTH, 1), EDGE)
        draw_plan(ui, Rect(_PADDING, top + 4, width, PLAN_HEIGHT), agent, _colour(agent))
        below = Rect(_PADDING, top + 4 + PLAN_HEIGHT, width, variables_height)
        with ui.clipped(below):
            ui.paragraph(variables, below.left, below.top, width, 12)
        ui.control(below, tip=Tip("Variables", variables))
        return height

    def _agent(self, window: Window) -> Agent | None:
        agents = window.match.runtime.agents
        chosen = (agent for agent in agents if agent.name == self._selected)
        return next(chosen, agents[0] if agents else None)

    def _select(self, agent: Agent) -> None:
        self._selected, self._hit = str(agent.name), None

    def _next(self, window: Window) -> None:
        agents, current = list(window.match.runtime.agents), self._agent(window)
        following = agents[agents.index(current) + 1 :] if current and self._is_shown else agents
        self._is_shown = bool(following) or not self._is_shown
        if following:
            self._select(following[0])

    def _fold(self, row: Row) -> None:
        """A second click hands the node back, to open and close as the companion comes and goes.

        A leaf has nothing to fold, so a click on it keeps its query on the map.
        """
        if not row.node.listed:
            self._heat.chosen = None if self._heat.chosen is row.node else row.node
            return
        if self._folds.pop(row.node.path, None) is None:
            self._folds[row.node.path] = not row.is_open

    def _toggle_breakpoint(self, node: NodeSpec) -> None:
        if self._drawn is not None:
            self._breakpoints.toggle(self._drawn.tree, node)


def _colour(agent: Agent) -> palette.Colour:
    return palette.of_companion(agent.index or 0)
