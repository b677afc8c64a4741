format: 1

tests:
  - name: does nothing, whatever happens
    level: den
    seconds: 40
    checks:
      - always: {runs: stay put}
      - at_end: metrics.companion_kills == 0 and metrics.player_kills > 0
