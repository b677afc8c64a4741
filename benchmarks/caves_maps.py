"""Whether every generated cave can be played to the end.

The check is a flood fill of its own, which shares no code with the generator. It walks only
through the sides of tiles, and treats every tree and mine as solid.
"""

import time

from caves_companions import shipped
from tables import Options, Rows, mean, table

from pardner.games.kit.match import Match, Setup

Tile = tuple[int, int]


def sides(tile: Tile) -> set[Tile]:
    x, y = tile
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def flood(start: Tile, open_tiles: set[Tile]) -> set[Tile]:
    reached = edge = {start}
    while edge:
        edge = set().union(*map(sides, edge)) & open_tiles - reached
        reached = reached | edge
    return reached


@table
def connected(given: Options) -> Rows:
    seeds = given.seeds(200)
    yield ("Level", "Connected", "Spawners reached", "Houses reached", "Tiles of floor", "Set-up")
    for level in ("cave", "deep"):
        whole, floors, started = 0, [], time.process_time()
        wanted, reached = {"spawner": 0, "house": 0}, {"spawner": 0, "house": 0}
        for seed in seeds:
            with Match(Setup(shipped("idle"), level, seed=seed), headless=True) as match:
                layout = match.world.layout
                wanted["spawner"] += match.level.cave.spawners
                wanted["house"] += len(match.level.companions) or match.playable.companions
            open_tiles = set(layout.floor) - layout.things.keys()
            walked = flood(layout.start, open_tiles)
            whole += walked == open_tiles
            floors.append(len(layout.floor))
            for tile, kind in layout.things.items():
                if kind in reached:
                    reached[kind] += bool(sides(tile) & walked)
        yield (
            f"`{level}`",
            f"{whole} of {len(seeds)}",
            *(f"{reached[kind]} of {wanted[kind]}" for kind in wanted),
            f"{mean(floors):.0f} ({min(floors)}–{max(floors)})",
            f"{1000 * (time.process_time() - started) / len(seeds):.0f} ms",
        )
