format: 1
description: The baseline does anything, anywhere, and never asks.

facts:
  me.place: [3, 5]
  landmarks.corner: [23, 11]

tests:
  - name: picks a tile on the map, and then does something
    seeds: 10
    steps:
      - expect: {runs: do anything}
      - always: {check: 0 <= spot.x <= 23 and 0 <= spot.y <= 11}
        for: 5s

  - name: tries everything in time
    jobs_take: 1 tick
    steps:
      - {expect: {runs: "do: build_tower"}, within: 60s}
      - {expect: {runs: "do: delete_tower"}, within: 60s}
      - {expect: {runs: "do: mine"}, within: 60s}

  - name: draws again when an action is impossible
    seeds: 5
    steps:
      - impossible: [repair_tower, repair_wall, repair_trench, delete_tower]
      - never: {does: [repair_tower, repair_wall, repair_trench, delete_tower]}
        for: 20s
      - expect: {runs: do anything}

  - name: works without asking
    level: quick
    seconds: 90
    seeds: 2
    checks:
      - expect: {does: [build_tower, build_wall, build_trench, move]}
      - never: {asks: [build_tower, build_wall, build_trench, delete_tower]}
