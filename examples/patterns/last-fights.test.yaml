tests:
  - name: keeps away from the last three, and forgets the one before
    facts: {me.place: [10, 10]}
    steps:
      - {event: enemy_killed, with: {place: [10, 10]}}
      - expect: {does: move, check: 'distance(spot, place(10, 10)) > 4'}
      - {event: enemy_killed, with: {place: [1, 1]}, times: 3}
      - {expect: {does: move, at: [10, 10], check: len(fights) == 3}, within: 2s}
