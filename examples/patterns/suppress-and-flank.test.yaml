facts: {targets.turret: {place: [11, 11]}, turret.place: [11, 11], player.place: [11, 20]}
tests:
  - name: one suppresses and the other flanks
    companions: 2
    steps:
      - {always: {companion: Ada, runs: suppress}, for: 3s}
      - {never: {companion: Bo, runs: suppress}, for: 3s}
      - {expect: {companion: Bo, does: move, at: [11, 6]}, within: 2s}
