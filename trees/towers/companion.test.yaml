format: 1
description: Each branch has its turn, in its order, and keeps to its guards.

# A quiet moment: healthy, with nothing to spend, and the player has just made a move.
facts:
  me: {place: [4, 6], health: 1}
  player: {place: [5, 6], idle_for: 0}
  gold: 0
  wave: 1
  companions: 1
  price: {tower: 100, wall: 20}
  quarry_free: true
  total: {towers: 0, walls: 0, damage_towers: 0, range_towers: 0, slow_towers: 0, area_towers: 0}
  landmarks: {town: [0, 6], corner: [23, 11], player_side: [5, 6]}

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
      - facts: {me.health: 0.7}
      - always: {does: mine}
        for: 1s
      - facts: {me.health: 0.4}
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

  - name: even the most cautious does not heal when whole
    opinions: {self_preservation: 2}
    steps:
      - never: {does: heal}
        for: 2s

  - name: lies still while knocked out
    steps:
      - facts: {me.down: true, me.health: 0}
      - always: {runs: knocked out}
        for: 3s

  - name: holds where it is told to, but heals first
    steps:
      - {order: hold, at: [9, 2]}
      - expect: {does: move, at: [9, 2]}
      - never: {does: mine}
        for: 5s
      - facts: {me.health: 0.2}
      - expect: {does: heal}

  - name: goes where it is sent, and then back to work
    steps:
      - {order: go, at: [9, 2]}
      - expect: {does: move, at: [9, 2]}
      - {expect: {does: mine}, within: 2s}

  - name: follows the player for as long as there is one
    steps:
      - order: follow
      - never: {does: [move, mine]}
        for: 2s
      - facts: {player.place: [15, 3]}
      - {expect: {does: move, at: [15, 3]}, within: 1s}
      - facts: {player.gone: true}
      - {expect: {does: mine}, within: 2s}

  - name: finishes your wall before it mends, says so, and repairs the piece as you do
    facts: {gold: 50, weakest: {tower: [6, 7], tower_health: 0.1}}
    tiles: &wall
      - {traffic: 0}
      - {at: [[9, 1], [9, 2], [9, 3], [9, 4]], building: wall, by_player: true, impossible: [build_wall]}
      - {at: [[9, 5], [8, 4], [12, 9]], traffic: 0}
    steps:
      - &one {player_does: [build_wall, repair_wall], at: [9, 1]}
      - &two {player_does: [build_wall, repair_wall], at: [9, 2]}
      - &three {player_does: [build_wall, repair_wall], at: [9, 3]}
      - &four {player_does: [build_wall, repair_wall], at: [9, 4]}
      - expect: {asks: build_wall, at: [9, 5]}
      - answer: yes
      - expect: {does: build_wall, says: finish your wall}
      - {expect: {runs: finish the job, does: repair_wall, at: [9, 5]}, within: 2s}

  - name: leaves a gateway in your wall open
    facts: {gold: 50}
    tiles: *wall
    steps:
      - tiles: [{at: [9, 5], traffic: 1}, {at: [9, 6], building: wall}]
      - *one
      - *two
      - *three
      - *four
      - never: {asks: build_wall, at: [9, 5]}
        for: 3s

  - name: claims to have picked up nothing when it has not
    without: [learning]
    facts: {gold: 50}
    tiles: *wall
    steps:
      - *one
      - *two
      - *three
      - *four
      - never: {says: your}
        for: 3s

  - name: finishes a job before it takes up a better one
    jobs_take: 5s
    steps:
      - expect: {does: mine}
      - facts: {companions: 2}
      - never: {runs: leader}
        for: 4s

  - name: a bold companion lets a tower burn for longer
    facts: {weakest: {tower: [6, 7], tower_health: 0.7}}
    tiles: [{danger: 0}]
    opinions: {aggression: 2}
    steps:
      - never: {does: repair_tower}
        for: 3s
      - opinions: {aggression: 0}
      - {expect: {does: repair_tower, at: [6, 7]}, within: 2s}

  - name: a follower adds no tower until the player has made a move
    opinions: {leader: follow}
    facts: {gold: 500, player.idle_for: 60}
    tiles: &site [{at: [7, 5], cover: 5, traffic: 0, fire: 0, forward: 0.3}]
    steps:
      - never: {asks: build_tower}
        for: 3s
      - facts: {player.idle_for: 0}
      - {expect: {asks: build_tower, at: [7, 5]}, within: 2s}

  - name: a leader starts work by itself, but keeps the reserve
    variables: {reserve: 200}
    opinions: {leader: lead}
    facts: {gold: 199, player.idle_for: 60}
    tiles: *site
    steps:
      - never: {asks: build_tower}
        for: 3s
      - facts: {gold: 200}
      - {expect: {asks: build_tower}, within: 2s}

  - name: a flanker builds away from you
    opinions: {tactics: flank}
    facts: {gold: 500}
    tiles: &two-sites [{at: [[6, 5], [6, 1]], cover: 5, traffic: 0, fire: 0, forward: 0.3}]
    steps:
      - expect: {asks: build_tower, at: [6, 1]}

  - name: one that keeps together builds beside you
    opinions: {tactics: together}
    facts: {gold: 500, landmarks.player_side: [5, 1]}
    tiles: *two-sites
    steps:
      - expect: {asks: build_tower, at: [6, 1]}

  - name: never builds a tower on the enemies' way
    facts: {gold: 500}
    tiles: [{at: [7, 5], cover: 5, traffic: 1, fire: 0, forward: 0.3}]
    steps:
      - never: {asks: build_tower}
        for: 3s

  - name: takes No for an answer
    facts: {gold: 500}
    tiles: *site
    steps:
      - expect: {asks: build_tower}
      - answer: not now
      - never: {does: build_tower}
        for: 9s

  - name: stops asking once it is trusted
    variables: {trust: 1}
    facts: {gold: 500}
    tiles: *site
    steps:
      - expect: {asks: build_tower}
      - answer: yes
      - wait: 1.5s
      - never: {asks: build_tower}
        for: 3s
      - {expect: {does: build_tower}, within: 1s}

  - name: gives a tower your favourite speciality, before it earns
    facts: {sites.speciality: [6, 7], total.towers: 2}
    tiles: [{at: [6, 7], cover: 5}]
    steps:
      - {player_does: range_upgrade, at: [3, 3], times: 40}
      - wait: 2s
      - facts: {gold: 80, can_afford.speciality: true}
      - {expect: {asks: range_upgrade, at: [6, 7]}, within: 2s}

  - name: pulls its weight in a real match
    level: quick
    player: waller
    seconds: 120
    checks:
      - expect: {does: mine}
      - expect: {says: finish your wall}
      - never: {does: delete_tower}
      - at_end: metrics.companion_jobs >= 10 and outcome != lost

  - name: finds no line to finish in what was built at random, or in its own fence
    level: random
    seeds: [128]
    seconds: 360
    checks:
      - never: {says: finish your}
      - at_end: metrics.trenches >= 8
