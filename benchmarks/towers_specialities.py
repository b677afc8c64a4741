"""Is each speciality worth buying somewhere? Seconds survived for the same gold, spent five ways.

Each situation has a few towers. Its spare gold buys one speciality for each of the `choice` towers,
or else more plain towers on the best tiles. Nobody works after that.
"""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import NamedTuple

from tables import Options, Rows, mean, table

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers import GAME
from pardner.games.towers.actions import IMPROVEMENTS, SPECIALITIES

Tile = tuple[int, int]
MORE_TOWERS = "build_tower"


class Situation(NamedTuple):
    choice: list[Tile]
    veterans: tuple[Tile, ...] = ()
    walls: tuple[Tile, ...] = ()
    kinds: tuple[str, ...] = ()


GATEWAY = tuple((8, y) for y in range(12) if y != 6)
SITUATIONS = {
    "Beside the way, against golems": Situation(
        [(3, 3), (3, 8), (4, 3), (4, 8), (5, 3)], kinds=("golem",)
    ),
    "Far from the way, behind a gateway": Situation(
        [(3, 1), (4, 1), (5, 1), (3, 10), (4, 10)], walls=GATEWAY
    ),
    "Between two much-upgraded towers, against skeletons": Situation(
        [(3, 5)], ((3, 4), (3, 7)), kinds=("skeleton",)
    ),
    "At a gateway, against zombies": Situation(
        [(7, 5), (7, 7), (6, 5), (6, 7), (5, 5)], walls=GATEWAY, kinds=("zombie",)
    ),
}


def survive(situation: Situation, purchase: str, level: Path, seed: int) -> float:
    with Match(
        Setup(load("towers/idle"), str(level), None, seed, companions=0), headless=True
    ) as match:
        world = match.world

        def put(kind: str, tile: Tile, *upgrades: str) -> None:
            building = world.board.build(world.new_id(), kind, tile, "player")
            world.board.change_health(building, building.max_health)
            for upgrade in upgrades:
                world.board.upgrade(building, upgrade)

        for tile in situation.walls:
            put("wall", tile)
        for tile in situation.veterans:
            put("tower", tile, "damage_upgrade", *IMPROVEMENTS * 3)
        for tile in situation.choice:
            put("tower", tile, *([] if purchase == MORE_TOWERS else [purchase]))
        if purchase == MORE_TOWERS:
            gold = len(situation.choice) * world.player_facts.price.speciality
            for _ in range(round(gold / world.price(MORE_TOWERS))):
                sites = world.survey.ranking(MORE_TOWERS)
                put("tower", next(tile for tile in sites if not world.board.would_shut(tile)))
        match.run()
        return world.score


@table
def survival(given: Options) -> Rows:
    seeds, purchases = given.seeds(), [*SPECIALITIES, MORE_TOWERS]
    tiles = GAME.playable().levels["quick"].read_text().partition("map:")[2]
    yield ("Situation", *SPECIALITIES.values(), "more towers")
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder, "situation.yaml")
        for name, situation in SITUATIONS.items():
            waves = f"{{first_after: 0, kinds: [{', '.join(situation.kinds)}]}}"
            level.write_text(f"waves: {waves}\nplayer_dies_after: 0\nmap:{tiles}")
            scores = [mean(survive(situation, p, level, s) for s in seeds) for p in purchases]
            yield (name, *(f"**{s:.0f}**" if s == max(scores) else f"{s:.0f}" for s in scores))
