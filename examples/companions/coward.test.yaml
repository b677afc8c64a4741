description: Tests of the coward.
tests:
  - name: hides at first, and mends once seven enemies have fallen
    facts: {total.enemies: 3, landmarks.spring: [0, 0], weakest.tower: [5, 5]}
    steps:
      - expect: {runs: hide, says: Eek, does: move, at: [0, 0]}
      - {never: {does: repair_tower}, for: 3s}
      - {event: enemy_killed, times: 7}
      - {expect: {says: not afraid}, within: 1s}
      - {expect: {does: repair_tower, at: [5, 5]}, within: 1s}
  - name: being hit sends him back into hiding
    opinions: {courage: 1.1}
    facts: {total.enemies: 3, landmarks.spring: [0, 0]}
    steps:
      - {expect: {does: mine}, within: 1s}
      - {event: hurt, with: {who: Bo}, times: 4}
      - {never: {runs: hide}, for: 1s}
      - {event: hurt, with: {who: Ada}, times: 4}
      - {expect: {runs: hide}, within: 1s}
  - name: grows brave in a real match
    level: yard.yaml
    seconds: 90
    checks:
      - {expect: {runs: hide}, within: 15s}
      - {never: {runs: hold the line}, for: 20s}
      - expect: {runs: hold the line}
