facts: {me.place: [3, 3], player.place: [12, 3]}
tests:
  - name: only watches at first
    steps:
      - {never: {runs: doing as you do}, for: 3s}
  - name: follows when told to
    steps:
      - order: follow
      - expect: {does: walk, at: [12, 3], says: behind you}
