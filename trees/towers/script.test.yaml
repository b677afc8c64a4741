format: 1
description: The script, and the subtrees of works.yaml that it shares with the companion.

facts:
  me: {place: [4, 6], health: 1}
  player: {place: [5, 6], idle_for: 0}
  gold: 0
  wave: 1
  companions: 1
  price: {tower: 100, wall: 20}
  quarry_free: true
  total: {towers: 0, walls: 0, damage_towers: 0, range_towers: 0, slow_towers: 0, area_towers: 0}
  landmarks: {town: [0, 6], corner: [23, 11], player_side: [5, 6]}

tests:
  - name: heals when hurt, and otherwise obeys
    steps:
      - {order: hold, at: [9, 2]}
      - expect: {does: move, at: [9, 2]}
      - facts: {me.health: 0.5}
      - expect: {does: heal}

  - name: one of a crew stays at the quarry while another mends
    companions: 2
    facts: {companions: 2, weakest: {tower: [6, 7], tower_health: 0.1}}
    steps:
      - expect: {companion: Bo, does: repair_tower}
      - never: {companion: Ada, does: repair_tower}
        for: 4s

  - name: fences in front of the towers, from the far end, until the enemies are in single file
    facts: {can_afford.trench: true, total.towers: 3, towers: [[4, 8], [5, 8], [10, 8]]}
    steps:
      - expect: {does: build_trench, at: [10, 0]}
      - facts: {main_way: [[10, 7]]}
      - tiles: [{at: [10, 7], traffic: 1}]
      - wait: 1.5s
      - never: {does: build_trench}
        for: 2s

  - name: sets a decoy beside the way, where the enemies come under fire
    facts: {can_afford.wall: true, wave: 12, main_way: [[9, 6], [11, 6], [14, 6]]}
    tiles:
      - {traffic: 0, danger: 0, fire: 0}
      - {at: [[9, 6], [11, 6]], traffic: 1, fire: 50}
    steps:
      - expect: {does: build_wall, at: [10, 6]}

  - name: chooses damage first, then splash, then slow
    facts: {can_afford.speciality: true, sites.speciality: [6, 7]}
    tiles: [{cover: 5}]
    steps:
      - expect: {does: damage_upgrade, at: [6, 7]}
      - facts: {total.damage_towers: 3}
      - {expect: {does: aoe_upgrade}, within: 2s}
      - facts: {total.area_towers: 2}
      - {expect: {does: slow_upgrade}, within: 2s}

  - name: adds towers until there are enough, and then improves the one with splash
    variables: {enough_towers: 2}
    facts: {gold: 100, can_afford.tower: true}
    tiles:
      - {at: [7, 5], cover: 5, traffic: 0, fire: 0, forward: 0.3}
      - {at: [[2, 5], [3, 5]], cover: 5, danger: 0, ability_gain: 4, fire_rate_gain: 6}
      - {at: [2, 5], speciality: damage}
      - {at: [3, 5], speciality: area}
    steps:
      - expect: {does: build_tower, at: [7, 5]}
      - facts: {towers: [[2, 5], [3, 5]]}
      - {expect: {does: upgrade_fire_rate, at: [3, 5]}, within: 2s}
