format: 1
description: The mimic does what the player does, and nothing else.

facts:
  gold: 500
  me.place: [3, 5]

tests:
  - name: waits until it has seen the player do something
    steps:
      - always: {runs: default}
        for: 3s

  - name: asks to do what the player does, where the player does it
    steps:
      - {player_does: build_wall, at: [8, 3], times: 12}
      - expect: {asks: build_wall, at: [8, 3]}
        within: 3s
      - never: {does: build_wall}
        for: 1s
      - answer: yes
      - expect: {does: build_wall, at: [8, 3]}

  - name: follows the player's habit for the state that it is in
    steps:
      - facts: {gold: 0}
      - {player_does: mine, at: [0, 11], times: 20}
      - facts: {gold: 500}
      - {player_does: build_wall, at: [8, 3], times: 20}
      - facts: {gold: 0}
      - expect: {does: mine}
        within: 3s

  - name: repairs what it has just built, as the player does, without asking again
    steps:
      - {player_does: [build_tower, repair_tower], at: [6, 4], times: 10}
      - {expect: {asks: build_tower}, within: 8s}
      - answer: yes
      - expect: {does: build_tower}
      - expect: {runs: "ngram_shortcut: combos", does: repair_tower, at: [6, 4]}
        within: 1.5s

  - name: takes Never for an answer
    steps:
      - {player_does: build_wall, at: [8, 3], times: 12}
      - {expect: {asks: build_wall}, within: 3s}
      - answer: never
      - never: {does: build_wall}
        for: 20s

  - name: two companions don't go for one tile
    companions: 2
    steps:
      - {player_does: build_wall, at: [8, 3], times: 12}
      - {expect: {companion: Ada, asks: build_wall, at: [8, 3]}, within: 3s}
      - never: {companion: Bo, asks: build_wall, at: [8, 3]}
        for: 3s

  - name: works in a real match
    level: quick
    seconds: 120
    seeds: 2
    checks:
      - expect: {runs: perform}
      - at_end: metrics.companion_jobs > 0
