format: 1
description: The baseline does nothing.

tests:
  - name: stands still, however hurt
    facts: {me.health: 0.1}
    steps:
      - {never: {does: [move, sneak, duck, pop_out, fire, mark]}, for: 5s}
