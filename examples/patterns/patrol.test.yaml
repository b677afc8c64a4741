tests:
  - name: goes on from the stop that the fight cut short, and then goes round again
    steps:
      - expect: {does: move, at: [2, 2]}
      - {expect: {does: move, at: [20, 21]}, within: 3s}
      - facts: {threat: {place: [9, 9], distance: 3}}
      - {always: {runs: fight}, for: 3s}
      - facts: {threat: none}
      - {never: {does: move, at: [2, 2]}, for: 1.5s}
      - expect: {does: move, at: [2, 21]}
      - {expect: {does: move, at: [2, 2]}, within: 2s}
