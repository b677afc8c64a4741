facts: {targets.turret: {place: [11, 11]}, spots.opposite_player: [20, 2]}
tests:
  - name: one suppresses and the other flanks
    companions: 2
    steps:
      - {always: {companion: Ada, runs: suppress}, for: 3s}
      - {never: {companion: Bo, runs: suppress}, for: 3s}
      - {expect: {companion: Bo, does: move, at: [20, 2]}, within: 2s}
