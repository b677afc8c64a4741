"""Counts of what the party has found, and prices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

if TYPE_CHECKING:
    from ..balance import Balance
    from ..world.chart import Chart


class Found:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart

    @property
    def floor(self) -> int:
        """Tiles of floor seen so far. It is no share, since the cave's size is not known."""
        return len(self._chart.floor)

    @property
    def spawners(self) -> int:
        """Spawners seen that still stand."""
        return len(self._chart.by_kind["spawner"])

    @property
    def houses(self) -> int:
        """Houses seen with a companion still inside."""
        return len(self._chart.by_kind["house"])

    @property
    def trees(self) -> int:
        """Trees that stood when their tile was last in sight."""
        return len(self._chart.by_kind["tree"])

    @property
    def mines(self) -> int:
        """Mines that stood when their tile was last in sight."""
        return len(self._chart.by_kind["mine"])

    @property
    def chokes(self) -> int:
        """Choke points seen."""
        return len(self._chart.chokes)

    @property
    def towers(self) -> int:
        """The party's towers that still stand."""
        return len(self._chart.by_kind["tower"])

    @property
    def walls(self) -> int:
        """The party's walls that still stand."""
        return len(self._chart.by_kind["wall"])


class Prices:
    tower_gold: Annotated[int, "The gold that a tower costs."]
    tower_wood: Annotated[int, "The wood that a tower costs."]
    wall_gold: Annotated[int, "The gold that a wall costs."]
    wall_wood: Annotated[int, "The wood that a wall costs."]

    def __init__(self, balance: Balance) -> None:
        tower, wall = balance.things["tower"], balance.things["wall"]
        self.tower_gold, self.tower_wood = tower.gold, tower.wood
        self.wall_gold, self.wall_wood = wall.gold, wall.wood
