format: 1
description: Each branch has its turn, in its order, and keeps to its guards.

# A quiet moment: healthy, with nothing to spend, and the player has just made a move.
facts:
  me: {place: [4, 6], health: 1}
  player: {place: [5, 6], idle_for: 0}
  gold: 0
  price: {tower: 100, speciality: 80, upgrade: 70}
  quarry_free: true
  landmarks: {player_side: [5, 6], far_side: [5, 0]}
  sites: {tower: [7, 6], forward_tower: [15, 5], speciality: [6, 7]}

tests:
  - name: mines when there is nothing better to do, if the quarry is free
    steps:
      - expect: {does: mine}
      - wait: 1s
      - facts: {quarry_free: false}
      - never: {does: mine}
        for: 5s

  - name: drops its job to heal when badly hurt
    jobs_take: 30s
    steps:
      - facts: {me.health: 0.6, weakest: {tower: [6, 7], tower_health: 0.1}}
      - always: {does: repair_tower}
        for: 1s
      - facts: {me.health: 0.4}
      - expect: {does: heal}

  - name: heals before it follows up its own work
    steps:
      - {player_does: [build_tower, repair_tower], at: [7, 6], times: 5}
      - facts: {gold: 500}
      - {expect: {asks: build_tower}, within: 3s}
      - answer: yes
      - {expect: {runs: finish the job, does: repair_tower}, within: 2s}
      - facts: {me.health: 0.2}
      - expect: {does: heal}

  - name: a cautious companion heals sooner, and a reckless one later
    steps:
      - opinions: {self_preservation: 0.4}
      - facts: {me.health: 0.3}
      - never: {does: heal}
        for: 2s
      - facts: {me.health: 0.8}
      - opinions: {self_preservation: 1.8}
      - expect: {does: heal}

  - name: lies still while knocked out
    steps:
      - facts: {me.down: true, me.health: 0}
      - always: {runs: knocked out}
        for: 3s

  - name: a follower starts nothing until the player has made a move
    opinions: {leader: follow}
    facts: {gold: 500, player.idle_for: 20}
    steps:
      - {player_does: build_tower, at: [7, 6], times: 10}
      - never: {asks: build_tower}
        for: 5s
      - facts: {player.idle_for: 0}
      - {expect: {asks: build_tower}, within: 2s}

  - name: a leader starts work by itself, and that comes before mending
    opinions: {leader: lead}
    facts: {player.idle_for: 20}
    steps:
      - {player_does: build_tower, at: [7, 6], times: 10}
      - wait: 3s
      - facts: {gold: 500, weakest: {tower: [6, 7], tower_health: 0.1}}
      - never: {runs: mend a tower}
        for: 2s
      - expect: {runs: start something new, asks: build_tower, at: [7, 6]}

  - name: keeps the reserve
    variables: {reserve: 200}
    opinions: {leader: lead}
    facts: {gold: 199}
    steps:
      - {player_does: build_wall, at: [9, 3], times: 10}
      - never: {asks: [build_wall, build_tower]}
        for: 5s
      - facts: {gold: 200}
      - {expect: {asks: build_wall}, within: 2s}

  - name: finishes a job before it takes up a better one
    jobs_take: 5s
    opinions: {leader: lead}
    steps:
      - {player_does: [build_tower, damage_upgrade], at: [7, 6], times: 5}
      - expect: {does: mine}
      - facts: {gold: 500, weakest: {tower: [6, 7], tower_health: 0.1}}
      - always: {does: mine}
        for: 4s

  - name: mends a burning tower, but not a scratched one
    steps:
      - facts: {weakest: {tower: [6, 7], tower_health: 0.9}}
      - never: {does: repair_tower}
        for: 3s
      - facts: {weakest.tower_health: 0.3}
      - {expect: {does: repair_tower, at: [6, 7]}, within: 2s}

  - name: a bold companion builds forward now and then, when there is gold
    opinions: {aggression: action}
    steps:
      - never: {runs: build forward}
        for: 3s
      - facts: {gold: 500}
      - {expect: {asks: build_tower, at: [15, 5]}, within: 2s}
      - answer: yes
      - wait: 2s
      - never: {runs: build forward}
        for: 10s

  - name: a bold companion leaves the walls alone
    opinions: {aggression: action}
    facts: {gold: 500, weakest.wall: [9, 3]}
    steps:
      - {player_does: build_wall, at: [9, 2], times: 10}
      - never: {runs: wall up}
        for: 25s
      - never: {does: repair_wall}
        for: 10s

  - name: a stealthy companion never builds forward
    opinions: {aggression: stealth}
    facts: {gold: 500}
    steps:
      - never: {runs: build forward}
        for: 10s

  - name: a stealthy companion mends and walls, but not all the time
    opinions: {aggression: stealth}
    facts: {weakest.wall: [9, 3]}
    steps:
      - {player_does: build_wall, at: [9, 2], times: 10}
      - expect: {does: repair_wall, at: [9, 3]}
      - wait: 1s
      - never: {does: repair_wall}
        for: 5s
      - facts: {gold: 500}
      - {expect: {runs: wall up, asks: build_wall}, within: 15s}
      - answer: yes
      - wait: 2s
      - never: {runs: wall up}
        for: 10s

  - name: builds on its side now and then
    facts: {gold: 500}
    steps:
      - {player_does: build_tower, at: [7, 6], times: 10}
      - {expect: {runs: build on my side, does: build_tower}, within: 30s}
      - wait: 2s
      - never: {runs: build on my side}
        for: 10s

  - name: mends before it goes over to its side
    facts: {me.place: [20, 6], quarry_free: false, weakest: {tower: [6, 7], tower_health: 0.1}}
    steps:
      - expect: {does: repair_tower}
      - facts: {weakest.tower_health: 1}
      - {expect: {does: move, at: [5, 6]}, within: 2s}

  - name: a flanker keeps to the far side, and stays put once it is there
    opinions: {tactics: flank}
    facts: {me.place: [5, 1], quarry_free: false}
    steps:
      - never: {does: move}
        for: 2s
      - facts: {me.place: [5, 10]}
      - {expect: {does: move, at: [5, 0]}, within: 2s}
      - wait: 1s
      - never: {does: move}
        for: 10s

  - name: a sharp companion upgrades before it earns, but only once it is on its side
    opinions: {accuracy: sharp}
    variables: {reserve: 1000}
    steps:
      - {player_does: damage_upgrade, at: [3, 3], times: 10}
      - wait: 3.5s
      - facts: {gold: 80, me.place: [20, 6], quarry_free: false}
      - {expect: {does: move}, within: 1.2s}
      - facts: {quarry_free: true}
      - {expect: {runs: accuracy, asks: damage_upgrade, at: [6, 7]}, within: 1.2s}
      - answer: yes
      - wait: 2s
      - never: {runs: accuracy}
        for: 5s

  - name: never builds on the enemies' way
    opinions: {leader: lead, aggression: stealth}
    facts: {gold: 500, main_way: [[7, 6]], landmarks.player_side: [7, 6]}
    steps:
      - {player_does: build_tower, at: [7, 6], times: 10}
      - never: {asks: build_tower, at: [7, 6]}
        for: 20s

  - name: never walls off the enemies' way
    opinions: {leader: lead, aggression: stealth}
    facts: {gold: 500, main_way: [[7, 6]], landmarks.player_side: [7, 6]}
    seeds: 3
    steps:
      - {player_does: build_wall, at: [7, 6], times: 10}
      - never: {asks: build_wall, at: [7, 6]}
        for: 20s

  - name: never pulls a tower down, even for a player who does nothing else
    opinions: {leader: lead}
    facts: {gold: 500}
    steps:
      - {player_does: delete_tower, at: [7, 6], times: 20}
      - never: {asks: delete_tower}
        for: 20s

  - name: takes No for an answer
    opinions: {leader: lead}
    facts: {gold: 500}
    steps:
      - expect: {asks: build_tower}
      - answer: not now
      - never: {does: build_tower}
        for: 9s

  - name: pulls its weight in a real match
    level: quick
    player: typical
    seconds: 180
    seeds: 3
    checks:
      - expect: {does: mine}
      - never: {does: delete_tower}
      - at_end: metrics.companion_jobs >= 3 and outcome != lost
