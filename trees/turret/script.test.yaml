format: 1

tests:
  - name: it carries a novice through the first turret
    player: novice
    seconds: 45
    checks:
      - expect: {runs: getting behind it}
      - expect: {runs: ducking its fire}
      - never: {does: fire}
        for: 2s
      - at_end: metrics.rounds >= 1 and metrics.companion_hits == metrics.companion_shots

  - name: where there is no cover, it closes in and dodges
    facts:
      enemies: 1
      me: {place: [11, 20], health: 1, fired_ago: 0}
      turret: {place: [11, 11], health: 1, distance: 9}
    tiles: [{kind: floor}]
    steps:
      - expect: {runs: closing in, does: move, at: [11, 11]}
      - facts: {me.aimed_at: true}
      - expect: {runs: dodging its fire, does: move, at: [10, 20]}
