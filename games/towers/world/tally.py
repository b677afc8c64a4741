"""Counts for one part of the map, which the rules keep up as things change."""

from dataclasses import dataclass, field
from typing import Annotated


@dataclass(slots=True)
class Tally:
    towers: Annotated[int, "Towers standing."] = 0
    walls: Annotated[int, "Walls standing."] = 0
    trenches: Annotated[int, "Trenches dug."] = 0
    plain_towers: Annotated[int, "Towers with no speciality yet."] = 0
    damage_towers: Annotated[int, "Towers with the damage speciality."] = 0
    range_towers: Annotated[int, "Towers with the range speciality."] = 0
    slow_towers: Annotated[int, "Towers with the slow speciality."] = 0
    area_towers: Annotated[int, "Towers with the area speciality."] = 0
    ability_upgrades: Annotated[int, "Ability upgrades on the towers standing."] = 0
    fire_rate_upgrades: Annotated[int, "Fire-rate upgrades on the towers standing."] = 0
    firepower: Annotated[int, "The towers' damage a second, added up."] = 0
    weak_towers: Annotated[int, "Towers that need repair."] = 0
    weak_walls: Annotated[int, "Walls that need repair."] = 0
    weak_trenches: Annotated[int, "Trenches that need repair."] = 0
    missing_health: Annotated[int, "The health that repairs would give back."] = 0
    free_tiles: Annotated[int, "Grass with no building on it."] = 0
    enemies: Annotated[int, "Enemies of every kind."] = 0
    zombies: Annotated[int, "Zombies, who run for the town."] = 0
    golems: Annotated[int, "Golems, slow and tough."] = 0
    fire_spirits: Annotated[int, "Fire spirits, who blow themselves up on buildings."] = 0
    skeletons: Annotated[int, "Skeletons, who hunt workers."] = 0
    archers: Annotated[int, "Archers, who shoot workers and towers."] = 0
    vampires: Annotated[int, "Vampires, who teleport ahead."] = 0
    wizards: Annotated[int, "Wizards, who heal other enemies."] = 0
    kills: Annotated[int, "Enemies killed here so far."] = 0
    buildings_lost: Annotated[int, "Buildings that enemies have destroyed here so far."] = 0
    player_jobs: Annotated[int, "Jobs on buildings that the player has finished here."] = 0
    companion_jobs: Annotated[int, "Jobs on buildings that companions have finished here."] = 0


@dataclass(slots=True)
class Sectors:
    north_west: Annotated[Tally, "The top left sixth."] = field(default_factory=Tally)
    north: Annotated[Tally, "The top middle sixth."] = field(default_factory=Tally)
    north_east: Annotated[Tally, "The top right sixth."] = field(default_factory=Tally)
    south_west: Annotated[Tally, "The bottom left sixth."] = field(default_factory=Tally)
    south: Annotated[Tally, "The bottom middle sixth."] = field(default_factory=Tally)
    south_east: Annotated[Tally, "The bottom right sixth."] = field(default_factory=Tally)
