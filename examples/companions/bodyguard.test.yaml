description: Tests of the bodyguard.
facts: {player.place: [10, 4], me.place: [2, 4]}
tests:
  - name: keeps a slot behind you, whichever way you walk
    steps:
      - wait: 1s
      - facts: {player.place: [11, 4]}
      - {expect: {does: move, at: [9, 5]}, within: 1s}
      - facts: {player.place: [11, 3]}
      - {expect: {does: move, at: [12, 5]}, within: 1s}
  - name: stands still in its slot, and gives way when you turn back
    facts: {me.place: [8, 5]}
    steps:
      - {never: {does: move}, for: 2s}
      - facts: {player.place: [9.5, 4.2]}
      - {expect: {does: move, at: [11, 3]}, within: 1s}
  - name: keeps up with you in a real match
    level: quick
    player: typical
    seconds: 60
    checks:
      - expect: {runs: take my slot}
      - expect: {runs: stand guard, check: "known(heading(player)) and not in_the_way(me)"}
