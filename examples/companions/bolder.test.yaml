description: Tests of the bolder companion.
tests:
  - name: does the shipped companion's work, and waits at the front between jobs
    level: quick
    player: typical
    seconds: 120
    checks:
      - expect: {runs: looking at your work}
      - expect: {does: [build_tower, build_wall, build_trench]}
      - expect: {runs: wait at the front, does: move}
