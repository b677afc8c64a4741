format: 1

tests:
  - name: tries all sorts of things, and asks about none
    level: den
    seconds: 60
    checks:
      - expect: {does: explore}
      - expect: {does: [mine_gold, chop_wood]}
      - expect: {does: move}
      - never: {asks: [build_tower, build_wall]}
