facts: {me.health: 1, player.place: [5, 5]}
tests:
  - name: stays alert while an enemy comes and goes, and calms down three seconds after
    steps:
      - expect: {runs: calm}
      - facts: {me.enemy_distance: 5}
      - expect: {runs: alert}
      - facts: {me.enemy_distance: 7}
      - {always: {runs: alert}, for: 5s}
      - facts: {me.enemy_distance: 10}
      - {always: {runs: alert}, for: 2s}
      - facts: {me.enemy_distance: 8}
      - wait: 1 tick
      - facts: {me.enemy_distance: none}
      - {always: {runs: alert}, for: 3s}
      - expect: {runs: calm}
  - name: panics when hurt, and is alert once healed
    steps:
      - facts: {me.health: 0.3}
      - expect: {runs: panicked, does: heal}
      - facts: {me.health: 1}
      - {expect: {runs: alert}, within: 2s}
