description: Tests of the guard, in yard.yaml.
tests:
  - name: walks the beat in order, and starts again
    level: yard.yaml
    steps:
      - {expect: {does: move, at: [3, 1]}}
      - {expect: {does: move, at: [8, 1]}, within: 2s}
      - {expect: {does: move, at: [8, 7]}, within: 2s}
      - {expect: {does: move, at: [3, 7]}, within: 2s}
      - {expect: {does: move, at: [3, 1]}, within: 2s}
  - name: rushes to where you were hurt, then goes back to the beat
    level: yard.yaml
    facts: {player.place: [12, 4]}
    steps:
      - expect: {runs: patrol}
      - event: hurt
        with: {who: player}
      - expect: {does: move, at: [12, 4], says: Hold on}
      - {expect: {runs: patrol}, within: 4s}
  - name: goes to the newest trouble
    level: yard.yaml
    jobs_take: 3s
    facts: {player.place: [12, 4]}
    steps:
      - {event: hurt, with: {who: player}}
      - expect: {does: move, at: [12, 4]}
      - facts: {player.place: [2, 2]}
      - {event: hurt, with: {who: player}}
      - {expect: {does: move, at: [2, 2]}, within: 1s}
  - name: does both in a real match
    level: yard.yaml
    seconds: 40
    checks:
      - expect: {does: move, at: [8, 7]}
      - expect: {runs: rush over}
