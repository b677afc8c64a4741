format: 1
description: Each branch has its turn, in its order, and keeps to its guards.

# A quiet moment: healthy, with nothing to spend, and the player has made a move.
# A companion spends its first second and a half looking at what is there.
facts:
  me: {place: [4, 6], health: 1}
  player: {place: [5, 6], savings: 0, spending: 1, obstacles: 0}
  gold: 0
  lives: 20
  wave: 1
  companions: 1
  price: {tower: 100, wall: 20, trench: 10, speciality: 80, upgrade: 70}
  quarry_free: true
  total: {towers: 0, walls: 0, trenches: 0, damage_towers: 0, slow_towers: 0, area_towers: 0, player_jobs: 1}
  landmarks: {town: [0, 6], corner: [23, 11], player_side: [5, 6]}

tests:
  - name: mines when there is nothing better to do, if the quarry is free
    steps:
      - {expect: {does: mine}, within: 2s}
      - wait: 1s
      - facts: {quarry_free: false}
      - never: {does: mine}
        for: 5s

  - name: one of a crew stays at the quarry, until there is gold in plenty
    facts: {gold: 200, companions: 2, me.last_action: mine}
    tiles: [{at: [7, 5], cover: 5, traffic: 0, forward: 0.3, danger: 0}]
    steps:
      - {expect: {runs: so that you can build, does: mine}, within: 2s}
      - {never: {asks: build_tower}, for: 3s}
      - facts: {gold: 300}
      - {expect: {asks: build_tower}, within: 2s}

  - name: drops its job to heal when badly hurt
    jobs_take: 30s
    steps:
      - facts: {me.health: 0.7}
      - wait: 2s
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
      - {expect: {does: mine}, within: 4s}

  - name: follows the player for as long as there is one
    steps:
      - order: follow
      - never: {does: [move, mine]}
        for: 2s
      - facts: {player.place: [15, 3]}
      - {expect: {does: move, at: [15, 3]}, within: 1s}
      - facts: {player.gone: true}
      - {expect: {does: mine}, within: 4s}

  - name: carries on your wall before it mends, and repairs the piece as you do
    facts: {gold: 100, player.obstacles: 4, weakest: {tower: [6, 7], tower_health: 0.1}}
    tiles: &wall
      - {traffic: 0, danger: 0, detour: 0}
      - &row {at: [[9, 1], [9, 2], [9, 3], [9, 4]], building: wall, by_player: true, impossible: [build_wall]}
    steps:
      - &one {player_does: [build_wall, repair_wall], at: [9, 1]}
      - &two {player_does: [build_wall, repair_wall], at: [9, 2]}
      - &three {player_does: [build_wall, repair_wall], at: [9, 3]}
      - &four {player_does: [build_wall, repair_wall], at: [9, 4]}
      - {expect: {runs: your pattern, asks: build_wall, at: [9, 5]}, within: 2s}
      - answer: yes
      - expect: {does: build_wall}
      - {expect: {runs: as you do next, does: repair_wall, at: [9, 5]}, within: 2s}

  - name: waits for a lull, and does not lay a worse piece meanwhile
    facts: {gold: 100, wave: 5, player.obstacles: 4}
    tiles: *wall
    steps:
      - tiles: [{at: [9, 5], danger: 3}]
      - *one
      - *two
      - *three
      - *four
      - {never: {runs: your pattern}, for: 4s}
      - tiles: [{at: [9, 5], danger: 0}]
      - {expect: {asks: build_wall, at: [9, 5]}, within: 2s}

  - name: lays no more walls once it is well ahead of you
    facts: {gold: 100, player.obstacles: 4, total.walls: 10, total.towers: 3}
    tiles: *wall
    steps: [*one, *two, *three, *four, {never: {asks: build_wall}, for: 4s}]

  - name: leaves a gateway in your wall open
    facts: {gold: 100, player.obstacles: 4}
    tiles: *wall
    steps:
      - tiles: [{at: [9, 5], gateway: true}]
      - *one
      - *two
      - *three
      - *four
      - never: {asks: build_wall, at: [9, 5]}
        for: 4s

  - name: leaves a tile that you have skipped
    facts: {gold: 100, player.obstacles: 4}
    tiles: *wall
    steps:
      - tiles: [{at: [9, 5], skipped: true}]
      - *one
      - *two
      - *three
      - *four
      - {never: {asks: build_wall, at: [9, 5]}, for: 4s}

  - name: lays a wall with its last gold only while nothing is getting through
    opinions: {accuracy: sharp}
    facts: {gold: 50, player.obstacles: 4, total.towers: 3}
    tiles: *wall
    steps:
      - *one
      - *two
      - *three
      - *four
      - {never: {asks: build_wall}, for: 4s}
      - opinions: {accuracy: modest}
      - {expect: {asks: build_wall, at: [9, 5]}, within: 2s}

  - name: claims to have picked up nothing when it has not
    without: [learning]
    facts: {gold: 100}
    tiles: *wall
    steps:
      - *one
      - *two
      - *three
      - *four
      - never: {says: I see}
        for: 4s

  - name: finishes a job before it takes up a better one
    jobs_take: 5s
    steps:
      - {expect: {does: mine}, within: 2s}
      - facts: {weakest: {tower: [6, 7], tower_health: 0.1}}
      - never: {does: repair_tower}
        for: 4s
      - {expect: {does: repair_tower}, within: 2s}

  - name: nor does it drop a job to buy something
    variables: {independence: 0}
    jobs_take: 5s
    tiles: [{at: [6, 7], cover: 5, fire: 0, forward: 0.3}]
    steps:
      - {player_does: range_upgrade, at: [3, 3], times: 10}
      - {expect: {does: mine}, within: 2s}
      - facts: {gold: 100}
      - never: {runs: leader}
        for: 4s

  - name: gives a plain tower a speciality before it earns
    facts: {gold: 80, sites.speciality: [6, 7]}
    tiles: [{at: [6, 7], cover: 5}]
    steps:
      - {expect: {asks: damage_upgrade, at: [6, 7]}, within: 2s}

  - name: with enemies near, it mends only what is about to fall
    facts: {wave: 5, weakest: {tower: [6, 7], tower_health: 0.7}}
    tiles: [{danger: 5, health: 0.7}]
    steps:
      - never: {does: repair_tower}
        for: 3s
      - tiles: [{danger: 0}]
      - {expect: {does: repair_tower, at: [6, 7]}, within: 2s}

  - name: a follower adds no tower until the player has made a move
    opinions: {leader: follow}
    facts: {gold: 200, total.player_jobs: 0}
    tiles: &site [{at: [7, 5], cover: 5, traffic: 0, fire: 0, forward: 0.3, danger: 0, detour: 0}]
    steps:
      - never: {asks: build_tower}
        for: 3s
      - facts: {total.player_jobs: 1}
      - {expect: {asks: build_tower, at: [7, 5]}, within: 2s}

  - name: where the enemies are spread thin, it takes the best site that there is
    facts: {gold: 200, sites.tower: [7, 5]}
    tiles: [{at: [7, 5], cover: 1, traffic: 0, forward: 0.3, danger: 0}]
    steps:
      - {expect: {asks: build_tower, at: [7, 5]}, within: 2s}

  - name: digs a fence only if you have built no obstacle by the third wave
    facts: {gold: 50, total.towers: 3, wave: 2}
    tiles: [{at: [8, 0], traffic: 0}]
    steps:
      - {never: {asks: build_trench}, for: 3s}
      - facts: {wave: 3, player.obstacles: 1}
      - {never: {asks: build_trench}, for: 3s}
      - facts: {player.obstacles: 0}
      - {expect: {runs: to bunch them up, asks: build_trench}, within: 2s}

  - name: with no independence it has no ideas of its own
    variables: {independence: 0}
    facts: {gold: 200}
    tiles: *site
    steps:
      - never: {runs: tactics}
        for: 4s

  - name: always leaves you the reserve
    variables: {reserve: 400}
    facts: {gold: 499}
    tiles: *site
    steps:
      - never: {asks: build_tower}
        for: 3s
      - facts: {gold: 500}
      - {expect: {asks: build_tower}, within: 2s}

  - name: buys no upgrade that would eat into the reserve
    variables: {independence: 0, reserve: 500}
    facts: {total.towers: 2}
    tiles: [{at: [6, 7], cover: 5, fire: 0, forward: 0.3, upgrade_price: 190}]
    steps:
      - {player_does: upgrade_ability, at: [3, 3], times: 40}
      - facts: {gold: 689}
      - {never: {asks: upgrade_ability}, for: 4s}
      - facts: {gold: 690}
      - {expect: {asks: upgrade_ability}, within: 2s}

  - name: nor a tower, if the gold goes while it asks
    variables: {reserve: 500}
    facts: {gold: 600}
    tiles: *site
    steps:
      - {expect: {asks: build_tower}, within: 2s}
      - facts: {gold: 599}
      - answer: yes
      - {never: {does: build_tower}, for: 4s}

  - name: nor do two spend the same gold
    companions: 2
    variables: {reserve: 500}
    facts: {gold: 600}
    tiles: [{at: [[6, 5], [6, 1]], cover: 5, traffic: 0, fire: 0, forward: 0.3, danger: 0}]
    steps:
      - {expect: {asks: build_tower, companion: Bo}, within: 2s}
      - answer: yes
      - answer: yes
      - expect: {does: build_tower, companion: Ada}
      - facts: {gold: 500}
      - {never: {does: build_tower, companion: Bo}, for: 2s}

  - name: leaves you some gold until you have had your share
    facts: {gold: 299, player.spending: 0.2}
    tiles: *site
    steps:
      - never: {asks: build_tower}
        for: 3s
      - facts: {gold: 300}
      - {expect: {asks: build_tower}, within: 2s}

  - name: leaves you what you have mined, until the town is falling
    facts: {gold: 600, player.savings: 600, can_afford.tower: true, quarry_free: false}
    tiles: *site
    steps:
      - {never: {asks: build_tower}, for: 4s}
      - expect: {runs: leaving you your gold}
      - facts: {lives: 13, life_lost_ago: 5}
      - {expect: {asks: build_tower}, within: 2s}

  - name: puts a tower before your pattern while the town is falling
    facts: {gold: 200, lives: 13, life_lost_ago: 5, player.obstacles: 4}
    tiles: [{traffic: 0, danger: 0, detour: 0, cover: 5, fire: 0, forward: 0.3}, *row]
    steps: [*one, *two, *three, *four, {expect: {asks: build_tower}, within: 2s}]

  - name: a flanker builds away from you
    opinions: {tactics: flank}
    facts: {gold: 200}
    tiles: &two-sites [{at: [[6, 5], [6, 1]], cover: 5, traffic: 0, fire: 0, forward: 0.3, danger: 0}]
    steps:
      - {expect: {asks: build_tower, at: [6, 1]}, within: 2s}

  - name: one that keeps together builds beside you
    opinions: {tactics: together}
    facts: {gold: 200, landmarks.player_side: [5, 1]}
    tiles: *two-sites
    steps:
      - {expect: {asks: build_tower, at: [6, 1]}, within: 2s}

  - name: never builds a tower on the enemies' way, or inside your shape
    facts: {gold: 500}
    tiles: *two-sites
    steps:
      - tiles: [{at: [6, 5], traffic: 1}, {at: [6, 1], in_shape: true}]
      - never: {asks: build_tower}
        for: 4s

  - name: takes No for an answer
    facts: {gold: 200}
    tiles: *site
    steps:
      - {expect: {asks: build_tower}, within: 2s}
      - answer: not now
      - {expect: {says: Sorry}, within: 1s}
      - never: {does: build_tower}
        for: 20s

  - name: stops asking once you have said Yes, but not for silence
    variables: {independence: 1}
    facts: {gold: 200}
    tiles: *site
    steps:
      - {expect: {does: build_tower}, within: 10s}
      - {expect: {asks: build_tower}, within: 3s}
      - answer: yes
      - wait: 0.5s
      - never: {asks: build_tower}
        for: 3s
      - {expect: {does: build_tower}, within: 1s}

  - name: gives a tower your favourite speciality
    variables: {independence: 0}
    facts: {total.towers: 2}
    tiles: [{at: [6, 7], cover: 5, fire: 0, forward: 0.3}]
    steps:
      - {player_does: range_upgrade, at: [3, 3], times: 40}
      - wait: 2s
      - facts: {gold: 100}
      - {expect: {runs: as you would, asks: range_upgrade, at: [6, 7]}, within: 2s}

  - name: pulls its weight in a real match
    level: quick
    player: waller
    seeds: [125]
    seconds: 240
    checks:
      - expect: {does: mine}
      - expect: {runs: your pattern, does: build_wall}
      - expect: {says: I see}
      - never: {does: delete_tower}
      - at_end: metrics.companion_jobs >= 10 and outcome != lost

  - name: leaves the doors that you leave in your walls
    level: quick
    player: waller
    seeds: [21, 24, 34]
    seconds: 180
    checks:
      - never: {does: [build_wall, build_trench], at: [13, 1]}

  - name: sees no pattern in what was built at random, or in its own fence
    level: quick
    player: random
    seeds: [121, 122, 123]
    seconds: 300
    checks:
      - never: {says: I see}
