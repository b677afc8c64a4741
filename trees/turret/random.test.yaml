format: 1
description: The baseline does anything.

tests:
  - name: tries every action in time
    seconds: 70
    player: ace
    checks:
      - expect: {does: move}
      - expect: {does: sneak}
      - expect: {does: duck}
      - expect: {does: pop_out}
      - expect: {does: fire}
      - expect: {does: mark}
