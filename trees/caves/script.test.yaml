format: 1
description: The order of its rules, and the subtrees that it shares with the companion.

facts:
  me: {place: [10, 10], health: 1, zombies_near: 0}
  player.place: [11, 10]
  sites.centre: [11, 10]
  houses_left: 0

tests:
  - name: rests when hurt, but not with a zombie upon it
    steps:
      - facts: {me.health: 0.5}
      - expect: {does: rest}
      - facts: {me.zombie_distance: 1, nearest_zombie.place: [9, 10]}
      - expect: {does: attack, at: [9, 10]}

  - name: badly hurt, it runs to where they are slowest to follow
    tiles: [{zombie_walk: 2}, {at: [17, 10], zombie_walk: 9}]
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 2}
      - expect: {does: move, at: [17, 10]}

  - name: scouts where there is most to see
    tiles: [{darkness: 0}, {at: [14, 10], darkness: 0.1}, {at: [10, 15], darkness: 0.5}]
    steps:
      - expect: {does: explore, at: [10, 15]}

  - name: two scouts go different ways
    companions: 2
    tiles: [{darkness: 0}, {at: [30, 10], darkness: 0.5}, {at: [10, 31], darkness: 0.5}]
    steps:
      - expect:
          check: distance(shared.scouted[0], shared.scouted[1]) > 15

  - name: dodges, and wins the den
    level: den
    player: fighter
    checks:
      - expect: {runs: dodging}
      - at_end: outcome == won and metrics.companions_alive == 2
