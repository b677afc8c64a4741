facts: {me.place: [3, 3], player.place: [12, 3]}
tests:
  - name: knows from the start how to pick, but not what to sow
    steps:
      - {expect: {does: pick}, within: 3s}
      - {never: {does: sow_poppy}, for: 3s}
  - name: follows when told to
    steps:
      - order: follow
      - expect: {does: walk, at: [12, 3], says: behind you}
