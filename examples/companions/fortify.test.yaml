facts:
  {gold: 80, quarry_free: true, price: {tower: 100, wall: 40}, total: {towers: 2, walls: 1}}
tests:
  - name: mines, and then builds
    steps:
      - expect: {does: mine}
      - facts: {gold: 120}
      - {expect: {does: build_tower}, within: 2s}
  - name: sells a wall when the way to the quarry is blocked
    steps:
      - tiles: [{at: [4, 4], building: wall}]
      - expect: {does: mine}
      - impossible: [mine]
      - {expect: {does: delete_tower, at: [4, 4]}, within: 1s}
  - name: gets its towers in a real match
    level: quick
    player: still
    seconds: 120
    checks:
      - expect: {check: total.towers >= 3}
