facts: {me.place: [2, 2], player.place: [2, 20]}
tests:
  - name: goes there, holds for twenty seconds, and follows again
    steps:
      - expect: {runs: follow}
      - {order: hold, at: [5, 5]}
      - expect: {does: move, at: [5, 5], says: Holding}
      - {never: {runs: follow}, for: 20s}
      - {expect: {runs: follow}, within: 2s}
  - name: a second order moves the post, for one companion only
    companions: 2
    steps:
      - {order: hold, at: [5, 5]}
      - wait: 3s
      - {order: hold, at: [9, 9], to: Bo}
      - expect: {companion: Bo, does: move, at: [9, 9]}
      - {never: {companion: Ada, does: move}, for: 5s}
