format: 1
description: It does what it was shown, judged by its own state, and keeps near the player.

facts:
  me: {place: [10, 10], health: 1, centre_distance: 1}
  player.place: [11, 10]
  sites.centre: [11, 10]

tests:
  - name: tells one situation from another, and fights the zombie that is near itself
    steps:
      - facts: {me.zombies_near: 0}
      - {player_does: mine_gold, at: [9, 9], times: 10}
      - facts: {me.zombies_near: 2}
      - {player_does: attack, at: [12, 10], times: 10}
      - facts: {me.zombies_near: 0}
      - {player_does: mine_gold, at: [9, 9], times: 10}
      - facts: {me.zombies_near: 2, me.zombie_distance: 2, nearest_zombie.place: [8, 10]}
      - {player_does: attack, at: [12, 10], times: 10}
      - {expect: {does: attack, at: [8, 10]}, within: 3s}
      - facts: {me.zombies_near: 0, me.zombie_distance: none}
      # A blow nearly always followed a blow, so the 2-gram runs on for its five.
      - {expect: {does: mine_gold}, within: 8s}

  - name: asks before it builds
    steps:
      - {player_does: build_wall, at: [12, 10], times: 40}
      - {expect: {asks: build_wall}, within: 3s}
      - answer: never
      - {never: {does: build_wall}, for: 10s}

  - name: lets its health fall no lower than the player does
    steps:
      - facts: {me.health: 0.6}
      - {never: {runs: no lower than you go}, for: 1s}
      - {event: player_rests, with: {health: 0.75}, times: 5}
      - {expect: {runs: no lower than you go, does: rest}, within: 0.2s}

  - name: comes back when it has strayed
    steps:
      - facts: {me.centre_distance: 9}
      - expect: {runs: keep near, does: move, at: [11, 10]}
