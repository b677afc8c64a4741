"""The menu of demos: a game, a level, a tree, and who plays."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from ....engine.contract import Game
from ..save_files import tree_of
from . import catalogue, display, palette
from .camera import Camera
from .canvas import Canvas
from .catalogue import Option
from .figures import Figures
from .ground import Ground
from .hud.words import heading, minutes
from .palette import CARD, EDGE, FAINT, GOLD, MUTED, NIGHT, PANEL
from .tips import Tip
from .ui import Ui
from .view import size_of
from .window import screen_of

_PAGE = (1120, 660)
_GAP = 16
_CARD_HEIGHT = 276
_COVER_HEIGHT = 196
_CHIP_HEIGHT = 26
_TITLES = ("LEVEL", "COMPANIONS' TREE", "WHO PLAYS")
Saves = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Choice:
    """`tree` is a shipped name or a path, and `player` is None for a person."""

    game: Game
    level: str | None
    tree: str
    player: str | None
    save: Mapping[str, Any] | None = None


class Demo:
    """One game's card, and what is picked from each of its three lists."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.screen = screen_of(game)
        advice = f"Save a tree that says 'game: {game.name}' in this folder, or beside the game."
        trees = catalogue.trees(game) or [Option(None, "none found", advice)]
        self.can_start = trees[0].value is not None
        self.lists = catalogue.levels(game), trees, catalogue.players(game)
        self.picked = [options[0] for options in self.lists]
        self._ground = Ground(self.screen.art, self.screen.surround)
        self._figures = Figures(self.screen.art)
        if self.screen.cover:
            self._figures.take(self.screen.cover.sprites)

    def pick(self, column: int, option: Option) -> None:
        self.picked[column] = option
        # Whoever is watching a bot will want the one that the level was made for.
        if option.bot and self.picked[-1].value:
            bots = (each for each in self.lists[-1] if each.value == option.bot)
            self.picked[-1] = next(bots, self.picked[-1])

    def choice(self) -> Choice:
        level, tree, player = self.picked
        return Choice(self.game, level.value, str(tree.value), player.value)

    def draw_cover(self, ui: Ui, area: Rect, seconds: float) -> None:
        scene = self.screen.cover
        if scene is None:
            ui.fill(area, palette.darker(palette.of_name(self.game.name), 0.6))
            return
        camera = Camera()
        columns, rows = size_of(scene)
        camera.follow(ui.pixels(area), Rect(0, 0, columns, rows), rows, None, 0)
        canvas = Canvas(ui.surface, camera, self.screen.art.picture, 0)
        named = dict.fromkeys(sprite.label for sprite in scene.sprites if sprite.label)
        companions = {name: index for index, name in enumerate(named)}
        self._figures.advance(seconds, 1)
        with ui.clipped(area):
            self._ground.draw(ui.surface, camera, scene)
            self._figures.draw(canvas, companions, flat=True)
            self._figures.draw(canvas, companions, flat=False)


class Menu:
    def __init__(
        self,
        surface: pygame.Surface,
        games: Sequence[Game],
        flags: Sequence[str] = (),
        saves: Saves | None = None,
    ) -> None:
        self._flags, self._saves = flags, saves or {}
        self.ui = Ui(surface)
        self._demos = [Demo(game) for game in games if game.playable]
        self._index = 0
        self.open = bool(self._demos)
        self.choice: Choice | None = None

    def _select(self, index: int) -> None:
        self._index = index % len(self._demos)

    def _start(self) -> None:
        if self._demos[self._index].can_start:
            self.choice, self.open = self._demos[self._index].choice(), False

    def _continue(self) -> None:
        game = self._demos[self._index].game
        if save := self._saves.get(game.name):
            self.choice, self.open = Choice(game, None, tree_of(save), None, save), False

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self.ui.handle(event)
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                self.open = False
            elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self._start()
            elif key == pygame.K_c:
                self._continue()
            elif key in (pygame.K_LEFT, pygame.K_RIGHT):
                self._select(self._index + (1 if key == pygame.K_RIGHT else -1))
        self._draw(seconds)
        pygame.display.flip()

    def _draw(self, seconds: float) -> None:
        ui, demo = self.ui, self._demos[self._index]
        ui.begin(display.current())
        ui.surface.fill(NIGHT)
        page = Rect((0, 0), _PAGE)
        page.center = ui.area.center
        used = ui.text("Pardner", page.left, page.top + 28, 40, GOLD)
        motto = "Companions that learn from the way you play"
        ui.text(motto, page.left + used + 18, page.top + 35, 16, MUTED)
        cards = _columns(Rect(page.left, page.top + 68, page.width, _CARD_HEIGHT), len(self._demos))
        for index, card in enumerate(cards):
            self._draw_card(card, index, seconds)
        top = cards[0].bottom + _GAP
        lists = Rect(page.left, top, page.width, page.bottom - 60 - top)
        for column, area in enumerate(_columns(lists, len(_TITLES))):
            self._draw_list(area, demo, column)
        if demo.can_start:
            self._draw_start(page, demo)
        ui.end()

    def _draw_start(self, page: Rect, demo: Demo) -> None:
        ui = self.ui
        start = Rect(page.right - 220, page.bottom - 46, 220, 46)
        label = "Watch" if demo.picked[-1].value else "Play"
        ui.button(start, label, self._start, key="Enter", colour=GOLD, size=20)
        if save := self._saves.get(demo.game.name):
            start = start.move(-start.width - _GAP, 0)
            saved_at = minutes(save["tick"] / demo.game.ticks_per_second)
            tip = Tip(f"Saved at {saved_at}", tree_of(save))
            ui.button(start, "Continue", self._continue, key="C", tip=tip, size=20)
        ui.text("The same from a terminal:", page.left, start.top + 12, 12, FAINT)
        command = _command(demo.choice(), self._flags)
        ui.text(command, page.left, start.top + 32, 14, MUTED, width=start.left - page.left - _GAP)

    def _draw_card(self, card: Rect, index: int, seconds: float) -> None:
        ui, demo, chosen = self.ui, self._demos[index], index == self._index
        edge = GOLD if chosen else FAINT if ui.hovers(card) else EDGE
        ui.box(card, CARD if chosen else PANEL, edge, radius=10)
        # Narrower cards need another line of words each.
        height = _COVER_HEIGHT - 16 * min(max(len(self._demos) - 3, 0), 4)
        cover = Rect(card.left + 8, card.top + 8, card.width - 16, height)
        demo.draw_cover(ui, cover, seconds if chosen else 0)
        title = demo.screen.title or demo.game.name
        ui.text(title, cover.left + 6, cover.bottom + 17, 18, width=cover.width - 12)
        with ui.clipped(card.inflate(0, -4)):
            about = heading(demo.game.description.removeprefix(f"{title}: "))
            ui.paragraph(about, cover.left + 6, cover.bottom + 30, cover.width - 12, 12)
        ui.control(card, title, partial(self._select, index))

    def _draw_list(self, area: Rect, demo: Demo, column: int) -> None:
        ui, described = self.ui, demo.picked[column]
        ui.box(area, PANEL, radius=10)
        inside = area.inflate(-28, -16)
        ui.text(_TITLES[column], inside.left, inside.top + 12, 11, MUTED)
        x, y = inside.left, inside.top + 30
        for option in demo.lists[column]:
            width = min(ui.width(option.label, 13) + 24, inside.width)
            if x + width > inside.right:
                x, y = inside.left, y + _CHIP_HEIGHT + 6
            chip = Rect(x, y, width, _CHIP_HEIGHT)
            lit = GOLD if option == demo.picked[column] else None
            ui.button(chip, option.label, partial(demo.pick, column, option), colour=lit, size=13)
            described = option if ui.hovers(chip) else described
            x += width + 6
        with ui.clipped(inside):
            ui.paragraph(described.about, inside.left, y + _CHIP_HEIGHT + 12, inside.width)


def _columns(area: Rect, count: int) -> list[Rect]:
    step = (area.width + _GAP) / count
    return [Rect(area.left + n * step, area.top, step - _GAP, area.height) for n in range(count)]


def _command(choice: Choice, flags: Sequence[str]) -> str:
    level = ["--level", choice.level] if choice.level else []
    player = ["--player", choice.player] if choice.player else []
    return shlex.join(["pardner", "play", choice.tree, *level, *player, *flags])


def choose(
    games: Sequence[Game], flags: Sequence[str] = (), saves: Saves | None = None
) -> Choice | None:
    """Offer each game that can be played. None means that the person closed the menu.

    `flags` are those that the same match would need in a terminal. `saves` are by game.
    """
    with display.opened("Pardner") as surface:
        menu = Menu(surface, games, flags, saves)
        clock = pygame.time.Clock()
        while menu.open:
            menu.frame(clock.tick(display.FRAMES_PER_SECOND) / 1000)
        return menu.choice
