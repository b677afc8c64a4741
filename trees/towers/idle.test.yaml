format: 1
description: The baseline must add nothing to the player's own work.

tests:
  - name: stands still, however rich or hurt
    facts: {gold: 1000, me.health: 0.1, quarry_free: true}
    steps:
      - player_does: [build_tower, repair_tower]
        at: [5, 5]
        times: 5
      - always: {runs: stand still}
        for: 5s

  - name: does no job in a match
    level: quick
    seconds: 60
    checks:
      - expect: {runs: stand still}
      - at_end: metrics.companion_jobs == 0 and actions.mine == 0
