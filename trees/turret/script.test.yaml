format: 1

tests:
  - name: it carries a novice through the first turret
    player: novice
    seconds: 14
    checks:
      - expect: {runs: keep at its back}
      - expect: {does: mark}
      - never: {does: fire}
        for: 2s
      - at_end: metrics.rounds == 1 and metrics.companion_hits == metrics.companion_shots

  - name: where there is no room to circle, it closes in and sidesteps
    facts:
      enemies: 1
      me: {place: [11, 20], health: 1, fired_ago: 0}
      turret: {place: [11, 11], health: 1, distance: 9}
    tiles: [{kind: floor}, {at: [11, 10], kind: wall}]
    steps:
      - expect: {runs: close in, does: move, at: [11, 11]}
      - facts: {me.aimed_at: true}
      - expect: {runs: sidestep, does: move, at: [10, 20]}
