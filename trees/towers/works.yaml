game: towers
description: Where and what to build, for both the script and the companion. Nothing here learns.

variables:
  spot: {type: place}
  enough_towers: 24  # Once so many reach the enemies' way, the gold goes on upgrades.
  decoys: 3

shared:
  fence: {type: number}  # The column of the fence, once it is begun.

subtrees:
  dig:
    tree:
      note: The quarry gives half of all the gold, so one of a crew stays there.
      if: companions > 1 and quarry_free and gold < 150
      at_most: 1
      until: gold >= 600
      repeat: forever
      do: mine

  mend:
    params: {below: 0.8}
    tree:
      note: With enemies about, or gold piling up, only a tower that is close to falling.
      sequence:
        - selector:
            - propose: repair_tower
              at: weakest.tower
              if: weakest.tower_health < (below if tile(weakest.tower).danger < 3 and gold < 300 else 0.4)
            - if: total.weak_walls > 0 and (gold < 300 or wave == 0)
              sequence:
                - find: spot
                  among: legal(repair_wall)
                  where: tile(it).health < below and tile(it).danger < 3 and walk(me, it) < 22
                - {propose: repair_wall, at: spot}
        - claim
        - perform

  fence_site:
    outputs: {site: {type: place}}
    tree:
      note: >
        Splash needs the enemies in single file. So fill a column in front of the towers, furthest
        from them first. The game refuses the last tile, which leaves a gap.
      if: total.towers >= 3
      sequence:
        - if: not known(shared.fence)
          result: success
          set:
            shared.fence: max(landmarks.town.x + 8, max(tower.x for tower in towers))
        - name: they come through in a crowd
          check: not any(p.x >= shared.fence - 1 and tile(p).traffic > 0.99 for p in main_way)
        - find: site
          among: line(place(shared.fence, 0), place(shared.fence, landmarks.corner.y))
          where: can(build_trench, it)
          score: sum(distance(it, tower) for tower in towers)

  decoy_site:
    outputs: {site: {type: place}}
    tree:
      note: Fire spirits blow up on the first wall or tower that they see.
      if: wave >= 12 and gold < 300
      sequence:
        - name: where they come under fire
          find: spot
          among: main_way
          where: tile(it).fire > 0
          score: it.x
        - check: count(tile(p).building == wall for p in around(spot, 3)) < decoys
        - find: site
          among: around(spot, 3)
          where: >
            it.x >= spot.x - 1 and tile(it).traffic < 0.2 and tile(it).danger < 3
            and can(build_wall, it)
            and not any(tile(p).building in [wall, tower] for p in around(it, 1.5))

  needs_towers:
    params: {wanted: enough_towers}
    tree:
      check: count(tile(tower).cover >= 2 for tower in towers) < wanted

  tower_site:
    params: {caution: 2, apart: 0}
    outputs: {site: {type: place}}
    tree:
      note: Beside the enemies' way but not on it, among other towers, and not too far forward.
      find: site
      among: legal(build_tower)
      where: tile(it).cover >= 2 and tile(it).traffic < 0.2
      score: >
        min(tile(it).cover, 6) + min(tile(it).fire, 100) / 50 - caution * tile(it).forward
        + apart * distance(it, landmarks.player_side) / 4

  specialise:
    tree:
      note: Damage against the first thin waves. Then splash, on crowds that one tower in five slows.
      if: can_afford.speciality and known(sites.speciality)
      selector:
        - if: tile(sites.speciality).cover < 2
          sequence:
            - check: any(distance(p, sites.speciality) <= 4 for p in main_way)
            - {propose: range_upgrade, at: sites.speciality}
        - if: tile(sites.speciality).cover >= 2
          selector:
            - {propose: damage_upgrade, at: sites.speciality, if: total.damage_towers < 3}
            - propose: slow_upgrade
              at: sites.speciality
              if: 4 * total.slow_towers + 2 <= total.area_towers
            - {propose: aoe_upgrade, at: sites.speciality}

  improve:
    tree:
      note: The upgrade that buys most damage for its gold. An ability upgrade widens a splash too.
      sequence:
        - find: spot
          note: Pulling down is free, so `can` asks only whether the tower is vacant and in reach.
          among: towers
          where: tile(it).speciality != plain and can(delete_tower, it)
          score: >
            max(1.3 * tile(it).ability_gain, tile(it).fire_rate_gain) * min(tile(it).cover, 6)
            * (3 if tile(it).speciality == area else 1) / (8 + tile(it).danger)
        - selector:
            - propose: upgrade_ability
              at: spot
              if: 1.3 * tile(spot).ability_gain > tile(spot).fire_rate_gain
            - {propose: upgrade_fire_rate, at: spot}
        - check: can(plan.action, spot)

  stand_by:
    tree:
      reactive: false
      selector:
        - {name: earn, if: quarry_free, do: mine}
        - {name: rest, if: me.health < 1, do: heal}
        - {name: save up, if: not can_afford.tower, until: can_afford.tower, wait: 1}
        - wait: 1
