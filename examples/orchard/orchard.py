"""Orchard: keep the crows off the apples. This game knows nothing of Pardner.

Run this file to play alone, or with_pal.py to play with a companion.
"""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

import pygame

Point = tuple[float, float]

FPS = 60
SIZE = (30, 18)  # metres
PIXELS = 32  # to the metre
TREES = ((6, 5), (15, 4), (24, 5), (6, 13), (15, 14), (24, 13))
APPLES_A_TREE = 6
FARMER_SPEED, CROW_SPEED, MISSILE_SPEED = 6 / FPS, 2.2 / FPS, 22 / FPS
FRAMES_TO_STEAL = 3 * FPS
FRAMES_BETWEEN_FLOCKS = 3 * FPS
FRAMES_TO_GROW_A_FLOCK = 25 * FPS


class Weapon(NamedTuple):
    reach: float
    radius: float
    reload: int


WEAPONS = {"stone": Weapon(10, 0.8, FPS // 2), "net": Weapon(5, 2.2, FPS)}


@dataclass(eq=False)
class Farmer:
    name: str
    place: Point
    reload: int = 0


@dataclass(eq=False)
class Crow:
    id: int
    place: Point
    tree: Point
    pecked: int = 0


@dataclass(eq=False)
class Missile:
    kind: str
    place: Point
    goal: Point


def toward(start: Point, goal: Point, most: float) -> Point:
    gap = math.dist(start, goal)
    if gap <= most:
        return (goal[0], goal[1])
    share = most / gap
    return (start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share)


class Orchard:
    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed)
        self.apples: dict[Point, int] = dict.fromkeys(TREES, APPLES_A_TREE)
        self.farmers: list[Farmer] = []
        self.crows: list[Crow] = []
        self.missiles: list[Missile] = []
        self.player = self.hire("You")
        self.player_goal = self.player.place
        self.frame = self.score = self.crows_sent = 0

    def hire(self, name: str) -> Farmer:
        self.farmers.append(Farmer(name, (SIZE[0] / 2 + 2 * len(self.farmers), SIZE[1] / 2)))
        return self.farmers[-1]

    def nearest_crow(self, place: Point) -> Crow | None:
        return min(self.crows, key=lambda crow: math.dist(crow.place, place), default=None)

    def command(self, action: str, place: Point) -> None:
        """The player's order: a walk goes on until it arrives, and a throw happens now."""
        if action == "walk":
            self.player_goal = place
        else:
            self.act(self.player, action, place)

    def act(self, farmer: Farmer, action: str, place: Point) -> bool:
        """Spend one frame on "walk", "stone" or "net", and say whether it is done."""
        if action == "walk":
            farmer.place = toward(farmer.place, place, FARMER_SPEED)
            return farmer.place == place
        if farmer.reload:
            return False
        farmer.reload = WEAPONS[action].reload
        goal = toward(farmer.place, place, WEAPONS[action].reach)
        self.missiles.append(Missile(action, farmer.place, goal))
        return True

    def step(self) -> None:
        if not self.apples:
            return
        self.act(self.player, "walk", self.player_goal)
        for farmer in self.farmers:
            farmer.reload = max(0, farmer.reload - 1)
        if self.frame % FRAMES_BETWEEN_FLOCKS == 0:
            self._send_flock()
        for crow in list(self.crows):
            self._fly(crow)
        for missile in list(self.missiles):
            missile.place = toward(missile.place, missile.goal, MISSILE_SPEED)
            if missile.place == missile.goal:
                self._land(missile)
        self.frame += 1

    def _send_flock(self) -> None:
        tree = self.random.choice(list(self.apples))
        x, y = self.random.uniform(0, SIZE[0]), self.random.choice((0, SIZE[1]))
        for _ in range(2 + self.frame // FRAMES_TO_GROW_A_FLOCK):
            self.crows_sent += 1
            self.crows.append(Crow(self.crows_sent, (x + self.random.uniform(-3, 3), y), tree))

    def _fly(self, crow: Crow) -> None:
        if crow.tree not in self.apples:
            self.crows.remove(crow)
        elif math.dist(crow.place, crow.tree) > 1:
            crow.place = toward(crow.place, crow.tree, CROW_SPEED)
        elif crow.pecked < FRAMES_TO_STEAL:
            crow.pecked += 1
        else:
            self.crows.remove(crow)
            self.apples[crow.tree] -= 1
            if not self.apples[crow.tree]:
                del self.apples[crow.tree]

    def _land(self, missile: Missile) -> None:
        radius = WEAPONS[missile.kind].radius
        hit = [crow for crow in self.crows if math.dist(crow.place, missile.place) <= radius]
        for crow in hit if missile.kind == "net" else hit[:1]:
            self.crows.remove(crow)
            self.score += 1
        self.missiles.remove(missile)


class Window:
    HELP = "Click: walk     Space: throw a stone at the pointer     N: throw a net"

    def __init__(self) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Orchard")
        self.screen = pygame.display.set_mode(pygame.Vector2(SIZE) * PIXELS)
        self.font = pygame.font.Font(None, 24)
        self.clock = pygame.time.Clock()
        self.is_open = True

    def commands(self, player: Farmer) -> list[tuple[str, Point]]:
        """What the player starts in this frame, and where."""
        commands = []
        for event in pygame.event.get():
            if event.type == pygame.QUIT or getattr(event, "key", None) == pygame.K_ESCAPE:
                self.is_open = False
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                commands.append(("walk", (event.pos[0] / PIXELS, event.pos[1] / PIXELS)))
        held, (x, y) = pygame.key.get_pressed(), pygame.mouse.get_pos()
        if not player.reload and (held[pygame.K_SPACE] or held[pygame.K_n]):
            commands.append(("net" if held[pygame.K_n] else "stone", (x / PIXELS, y / PIXELS)))
        return commands

    def draw(self, orchard: Orchard) -> None:
        self.screen.fill("#7fae5a")
        for x, y in TREES:
            self._disc("#6a964a", (x + 0.2, y + 0.3), 1.6)
            self._disc("#2f6b3a" if (x, y) in orchard.apples else "#77713f", (x, y), 1.5)
            for turn in range(orchard.apples.get((x, y), 0)):
                angle = math.tau * turn / APPLES_A_TREE
                self._disc("#e2483d", (x + 0.9 * math.cos(angle), y + 0.9 * math.sin(angle)), 0.2)
        for farmer in orchard.farmers:
            self._disc("#2d5fb8" if farmer is orchard.player else "#d9622b", farmer.place, 0.55)
            self._disc("#f3dc8c", farmer.place, 0.32)
            self._text(farmer.name, (farmer.place[0], farmer.place[1] - 1))
        for crow in orchard.crows:
            centre, flap = pygame.Vector2(crow.place) * PIXELS, 7 * math.sin(orchard.frame / 4)
            wings = [centre + pygame.Vector2(-15, flap), centre, centre + pygame.Vector2(15, flap)]
            pygame.draw.lines(self.screen, "#1c1c24", False, wings, 4)
            self._disc("#1c1c24", crow.place, 0.2)
        for missile in orchard.missiles:
            radius = WEAPONS["net"].radius if missile.kind == "net" else 0.15
            self._disc("#f5f2e8", missile.place, radius, width=4)
        status = f"Apples {sum(orchard.apples.values())}     Crows chased off {orchard.score}"
        self._text(status, (SIZE[0] / 2, 0.6))
        self._text(self.HELP if orchard.apples else "The crows win.", (SIZE[0] / 2, SIZE[1] - 0.6))
        pygame.display.flip()
        self.clock.tick(FPS)

    def _disc(self, colour: str, place: Point, radius: float, width: int = 0) -> None:
        centre = pygame.Vector2(place) * PIXELS
        pygame.draw.circle(self.screen, colour, centre, radius * PIXELS, width)

    def _text(self, text: str, place: Point) -> None:
        image = self.font.render(text, True, "#14210f")
        self.screen.blit(image, image.get_rect(center=pygame.Vector2(place) * PIXELS))


def play(window: Window) -> None:
    orchard = Orchard()
    while window.is_open:
        for action, place in window.commands(orchard.player):
            orchard.command(action, place)
        orchard.step()
        window.draw(orchard)


if __name__ == "__main__":
    play(Window())
