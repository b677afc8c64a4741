format: 1
description: Opinions alone make a useful companion.

tests:
  - name: leads a novice, and does much of the shooting
    player: novice
    seconds: 80
    checks:
      - expect: {runs: from cover to cover}
      - expect: {does: mark}
      - never: {check: turret.asleep and player.hidden, does: fire}
      - at_end: metrics.companion_hits > metrics.player_hits

  - name: follows an ace, and leaves the kills
    player: ace
    seconds: 80
    checks:
      - never: {runs: lead the way}
      - at_end: metrics.player_kills > metrics.companion_kills
