"""The fighting: enemies reach the town, towers shoot, and workers and buildings get hurt."""

import math
from operator import attrgetter

from ....engine.contract import Place
from ..kinds import TICKS_PER_SECOND, ticks
from ..level import TOWN
from ..world.buildings import Building, Gun
from ..world.enemies import Enemy
from ..world.legality import DOWN
from ..world.people import Person
from ..world.world import World
from .player_inputs import PlayerInputs

# A tower with nothing in range looks again after this many ticks, not on every one.
_GLANCE = 3


class Combat:
    def __init__(self, world: World, player_inputs: PlayerInputs) -> None:
        self._world, self._board, self._balance = world, world.board, world.balance
        self._player_inputs, self._enemies = player_inputs, world.enemies
        self.knockouts = 0

    def remove(self, enemy: Enemy) -> None:
        enemy.alive = False
        self._enemies.remove(enemy)
        self._board.counts.add_enemy(enemy.kind, enemy.tile, -1)

    def advance(self) -> None:
        for enemy in tuple(self._enemies):
            enemy.advance()
        if not self._enemies:
            return
        self._enemies.sort(key=attrgetter("to_go"))
        now = self._world.tick
        for tower in self._board.towers:
            if tower.ready_at <= now and tower.gun:
                self._fire(tower, tower.gun)

    def enemy_arrives(self, enemy: Enemy) -> None:
        """Called at each tile that an enemy reaches."""
        world = self._world
        if not enemy.slipped and enemy.to_go <= self._balance.fighting.slips_within:
            enemy.slipped = True
            world.party.event("enemy_slips_through", enemy=enemy.kind, place=Place(*enemy.tile))
        if self._board.terrain(enemy.tile) == TOWN:
            self.remove(enemy)
            world.lives, world.life_lost_at = max(0, world.lives - 1), world.time
            world.show("leak", enemy.tile, text="1")
            world.party.event("enemy_enters_town", enemy=enemy.kind)

    def harm(self, target: Building | Person, enemy: Enemy) -> None:
        if isinstance(target, Person):
            self._harm_person(target, enemy)
            return
        self._board.change_health(target, -enemy.damage)
        if target.health <= 0:
            self._board.remove(target)
            self._board.counts.add(target.tile, "buildings_lost")
            self._world.show("destroyed", target.tile, text=target.kind)
            self._world.party.event("building_lost", kind=target.kind, place=Place(*target.tile))

    def _harm_person(self, person: Person, enemy: Enemy) -> None:
        world, people = self._world, self._balance.workers
        person.health, person.hurt_at = max(0, person.health - enemy.damage), world.time
        world.show("hurt", (person.x, person.y))
        world.party.event("hurt", who=person.name, enemy=enemy.kind, place=person.tile)
        if person.health > 0:
            return
        self.knockouts += 1
        down_for = people.player_down_for if person.is_player else people.companion_down_for
        person.down_ticks, person.state = ticks(down_for), "down"
        if person.is_player:
            self._player_inputs.drop()
        elif person.task:
            person.task.fail(DOWN.reason, DOWN.word)
        world.show("down", (person.x, person.y))
        world.party.event("knocked_out", who=person.name, enemy=enemy.kind, place=person.tile)

    def _fire(self, tower: Building, gun: Gun) -> None:
        now = self._world.tick
        target = self._aim(tower, gun)
        if target is None:
            tower.ready_at = now + _GLANCE
            return
        # The part of a tick left over carries on, so that every fire-rate upgrade counts.
        loaded_at = tower.ready_at if tower.ready_at > now - 1 else now
        tower.ready_at = loaded_at + gun.reload * TICKS_PER_SECOND
        spot = (target.x, target.y)
        tower.angle = math.atan2(target.y - tower.tile[1], target.x - tower.tile[0])
        tower.sprite = None
        self._world.show("shot", tower.tile, spot, tower.speciality)
        if gun.slow_seconds:
            target.slowed_until = max(target.slowed_until, now + 1 + ticks(gun.slow_seconds))
        self._wound(target, gun.damage, tower)
        if gun.splash:
            self._world.show("splash", spot, text=f"{gun.splash:.1f}")
            for other in tuple(self._enemies):
                if other is not target and math.dist(spot, (other.x, other.y)) <= gun.splash:
                    self._wound(other, gun.damage * self._balance.shots.splash_damage, tower)

    def _aim(self, tower: Building, gun: Gun) -> Enemy | None:
        """The enemy in range that is nearest the town. A slow tower prefers one at full speed."""
        (x, y), reach, now = tower.tile, gun.range, self._world.tick
        already_slow = None
        for enemy in self._enemies:
            dx = enemy.x - x
            if -reach <= dx <= reach and dx * dx + (enemy.y - y) ** 2 <= reach * reach:
                if not gun.slow_seconds or enemy.slowed_until <= now:
                    return enemy
                already_slow = already_slow or enemy
        return already_slow

    def _wound(self, enemy: Enemy, damage: float, tower: Building) -> None:
        enemy.health -= damage
        if enemy.health > 0:
            return
        world, place = self._world, Place(enemy.x, enemy.y)
        self.remove(enemy)
        tower.kills += 1
        self._board.counts.add(enemy.tile, "kills")
        world.purse.earn(enemy.stats.bounty)
        world.show("death", place, text=enemy.kind)
        world.show("gold", place, text=f"+{enemy.stats.bounty}")
        world.party.event("enemy_killed", enemy=enemy.kind, place=place)
