format: 1
description: What comes first, and what each opinion changes.

facts:
  enemies: 1
  time_left: 60
  me: {place: [11, 20], health: 1, still_for: 0, hit_ago: 60, fired_ago: 60}
  player: {place: [12, 20], has_moved: true, fired_ago: 60, still_for: 0}
  turret: {place: [11, 11], asleep: true, health: 1, distance: 9, back: {place: [11, 12]}}
  targets:
    nearest: &turret {place: [11, 11], kind: turret, health: 1, distance: 9}
    all: [*turret]

tests:
  - name: a leader makes for the turret's back, and flags the close cover for the player
    tiles: &yard
      - {kind: floor, cover: 0}
      - {at: [[11, 15], [12, 14], [11, 7], [13, 20]], cover: 1}
    steps:
      - {expect: {runs: tactics, does: move, at: [11, 12]}, within: 0.5s}
      - {expect: {does: mark, at: [12, 14]}, within: 0.5s}

  - name: it flags where the player would
    tiles: *yard
    opinions: {leader: follow}
    steps:
      - {player_does: mark, at: [11, 7], times: 6}
      - wait: 2s
      - opinions: {leader: lead}
      - facts: {player.place: [7, 12]}
      - {expect: {does: mark, at: [11, 7], says: your kind of spot}, within: 1s}

  - name: with no clock and no opinion, it waits for the player's move
    tiles: *yard
    facts: {time_left: none, player.has_moved: false, me.still_for: 3}
    steps:
      - {always: {runs: your move}, for: 2s}
      - expect: {says: after you}
      - facts: {player.has_moved: true}
      - {expect: {runs: creep in, does: sneak}, within: 0.5s}

  - name: a follower keeps only a little ahead, and wakes nothing while the player crouches
    tiles: *yard
    opinions: {leader: follow}
    facts: {me.place: [11, 15], turret.distance: 4, player.crouched: true}
    steps:
      - {always: {runs: let you catch up}, for: 1s}
      - {never: {does: fire}, for: 1s}
      - facts: {player.crouched: false}
      - {expect: {does: fire}, within: 0.5s}

  - name: together, a follower takes the cover by the player, and a leader the close cover
    tiles: *yard
    opinions: {tactics: together, leader: follow, aggression: action}
    facts: {me.place: [4, 20]}
    steps:
      - expect: {runs: at your side, does: move, at: [13, 20]}
      - opinions: {leader: lead}
      - {expect: {runs: at your side, does: move, at: [11, 15]}, within: 2s}

  - name: only one circles, and the other takes the far side
    tiles: *yard
    companions: 2
    steps:
      - {expect: {companion: Bo, runs: on the far side, does: move, at: [11, 7]}, within: 0.5s}

  - name: under aim in cover, a stealthy companion ducks and a bold one sidesteps
    tiles: *yard
    opinions: {tactics: together}
    facts: {turret.asleep: false, me: {place: [11, 15], aimed_at: true}}
    steps:
      - expect: {runs: duck the burst}
      - facts: {me.aimed_at: false}
      - wait: 1.2s
      - opinions: {aggression: action}
      - facts: {me.aimed_at: true}
      - expect: {runs: sidestep}

  - name: it runs from a shell, and stays clear until that has landed
    tiles: *yard
    facts: {me.under_shell: true}
    steps:
      - tiles: [{at: [[11, 20], [10, 20], [11, 19], [11, 21]], under_shell: true}]
      - expect: {runs: flee the shell, does: move, at: [12, 20]}
      - facts: {me.under_shell: false}
      - {expect: {runs: let it land}, within: 1.2s}

  - name: a cautious companion takes cover until it is whole, where a reckless one fights on
    tiles: *yard
    opinions: {self_preservation: 0.6}
    facts: {me: {health: 0.4, hit_ago: 0}}
    steps:
      - {never: {runs: recover}, for: 1s}
      - opinions: {self_preservation: 1.1}
      - expect: {runs: recover, does: move, at: [13, 20]}
      - facts: {me.health: 0.9}
      - {expect: {says: taking cover}, within: 1.2s}
      - {always: {runs: recover}, for: 2s}

  - name: a modest companion leaves the killing shot to a player who is firing
    tiles: *yard
    opinions: {accuracy: 0.5}
    facts:
      turret.asleep: false
      player.fired_ago: 0
      targets.all: [{place: [11, 11], kind: turret, health: 0.02, distance: 9}]
    steps:
      - {never: {does: fire}, for: 1s}
      - {event: player_hits, with: {enemy: turret}}
      - {expect: {says: the kills are yours}, within: 1.2s}
      - facts: {player.fired_ago: 1}
      - {expect: {does: fire}, within: 0.2s}

  - name: a sharp companion shoots the raider that is upon the player, and a modest one the turret
    tiles: *yard
    facts:
      turret.asleep: false
      player: {place: [18, 20], fired_ago: 0}
      targets.all: [*turret, {place: [20, 20], kind: hound, health: 1, distance: 9}]
    steps:
      - expect: {does: fire, at: [20, 20]}
      - opinions: {accuracy: 0.8}
      - {expect: {does: fire, at: [11, 11]}, within: 1.2s}

  - name: it hunts the raiders that are left
    tiles: *yard
    facts: {turret: {asleep: false, health: 0}, threat: {place: [3, 3], kind: mortar, distance: 19}}
    steps:
      - expect: {runs: aggression, does: move, at: [3, 3]}

  - name: holding in cover, it keeps to the player's rhythm
    tiles: *yard
    jobs_take: 0.2s
    facts: {turret.asleep: false, me: {place: [11, 15], crouched: true, fired_ago: 1}}
    steps:
      - {order: hold, at: [11, 15]}
      - {expect: {runs: as you would, does: pop_out}, within: 2s}
      - {player_does: duck, times: 45}
      - wait: 1.5s
      - {never: {does: pop_out}, for: 2s}
      - facts: {me.fired_ago: 2}
      - {expect: {does: pop_out}, within: 0.5s}

  - name: it follows until told otherwise, but flees a shell first
    tiles: *yard
    facts: {me.place: [4, 20]}
    steps:
      - order: follow
      - expect: {runs: orders, does: move, at: [13, 20], says: with you}
      - facts: {me.under_shell: true}
      - expect: {runs: self-preservation}

  - name: it holds until the round is won
    tiles: *yard
    steps:
      - {order: hold, at: [11, 15]}
      - expect: {does: move, at: [11, 15]}
      - {always: {runs: hold}, for: 10s}
      - facts: {enemies: 0}
      - {expect: {check: not known(order.name)}, within: 0.2s}

  - name: it goes where it is sent, stays a while, and carries on
    tiles: *yard
    steps:
      - {order: go, at: [3, 3]}
      - expect: {does: move, at: [3, 3]}
      - {always: {runs: orders}, for: 5s}
      - {expect: {runs: tactics}, within: 2s}
