format: 1
description: It does nothing until it is shown, and then what it was shown.

facts:
  me.place: [10, 10]
  player.place: [11, 10]

tests:
  - name: tells one situation from another
    steps:
      - {never: {does: [attack, mine_gold]}, for: 2s}
      - facts: {me.zombies_near: 0}
      - {player_does: mine_gold, at: [9, 9], times: 8}
      - facts: {me.zombies_near: 2}
      - {player_does: attack, at: [12, 10], times: 8}
      - facts: {me.zombies_near: 0}
      - {player_does: mine_gold, at: [9, 9], times: 8}
      - facts: {me.zombies_near: 2}
      - {player_does: attack, at: [12, 10], times: 8}
      - {expect: {does: attack}, within: 3s}
      - facts: {me.zombies_near: 0}
      # A blow nearly always followed a blow, so the 2-gram runs on for its five.
      - {expect: {does: mine_gold}, within: 8s}

  - name: asks before it builds
    steps:
      - {player_does: build_wall, at: [12, 10], times: 10}
      - {expect: {asks: build_wall}, within: 2s}
      - answer: never
      - {never: {does: build_wall}, for: 10s}
