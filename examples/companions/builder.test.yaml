description: Tests of the builder.
tests:
  - name: waits for you, then finishes each building once
    steps:
      - {always: {runs: stand by}, for: 2s}
      - {event: player_finishes, with: {action: build_wall, place: [4, 4]}}
      - expect: {does: repair_wall, at: [4, 4]}
      - wait: 1.5s
      - {always: {runs: stand by}, for: 2s}
      - {event: player_finishes, with: {action: build_tower, place: [5, 4]}}
      - expect: {does: repair_tower, at: [5, 4]}
      - {event: player_finishes, with: {action: build_trench, place: [6, 4]}}
      - {expect: {does: repair_trench, at: [6, 4]}, within: 2s}
  - name: starts nothing in a real match
    level: yard.yaml
    player: waller
    seconds: 60
    checks:
      - never: {does: [build_tower, build_wall, build_trench, mine]}
      - at_end: actions.repair_wall + actions.repair_tower >= 3
