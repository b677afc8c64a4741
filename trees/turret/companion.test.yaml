format: 1
description: What comes first, and what each opinion changes.

# The player is south of a sleeping turret, which has sandbags on each side.
facts:
  enemies: 1
  time_left: 60
  me: {place: [11, 20], health: 1, still_for: 0}
  player: {place: [11, 16], health: 1, has_moved: true}
  turret: {place: [11, 11], asleep: true, health: 1, distance: 9}
  targets.all: [&turret {place: [11, 11], kind: turret, health: 1, distance: 9}]

tests:
  - name: a follower waits for the player's move, then creeps to the far side
    tiles: &yard
      - {kind: floor, cover: 0}
      - {at: [[11, 15], [15, 11], [11, 7], [13, 20]], cover: 1}
    facts: {player.has_moved: false}
    steps:
      - {always: {runs: waiting for your move}, for: 2s}
      - facts: {player.has_moved: true}
      - expect: {runs: going in, does: sneak, at: [11, 7]}

  - name: a bold one runs, and one who keeps near takes the next side
    tiles: *yard
    opinions: {aggression: action, tactics: together}
    steps:
      - expect: {runs: going in, does: move, at: [15, 11]}

  - name: a leader in place flags a spot for the player, and opens fire only against the clock
    tiles: *yard
    opinions: {leader: lead}
    facts: {me.place: [11, 7], turret.distance: 4, time_left: none}
    steps:
      - expect: {does: mark, at: [11, 15]}
      - {never: {does: fire}, for: 2s}
      - facts: {time_left: 60}
      - expect: {does: fire}

  - name: it moves when the player comes round to its side
    tiles: *yard
    facts: &in_the_fight
      me: {place: [11, 7], has_cover: true}
      turret: {asleep: false, distance: 4}
    steps:
      - {always: {runs: shooting while it faces you, does: fire}, for: 0.5s}
      - facts: {player.place: [12, 7]}
      - expect: {runs: getting round its shield, does: move, at: [11, 15]}

  - name: under aim, a stealthy companion ducks and a bold one dodges
    tiles: *yard
    facts: *in_the_fight
    steps:
      - facts: {me.aimed_at: true}
      - expect: {runs: ducking its fire}
      - facts: {me.aimed_at: false}
      - wait: 1.2s
      - opinions: {aggression: action}
      - facts: {me.aimed_at: true}
      - expect: {runs: dodging its fire}

  - name: a cautious companion hides until it is whole, where a reckless one fights on
    tiles: *yard
    opinions: {self_preservation: 0.6}
    facts: *in_the_fight
    steps:
      - facts: {me.health: 0.4}
      - {never: {runs: hiding until I heal}, for: 1s}
      - opinions: {self_preservation: 1.1}
      - expect: {runs: hiding until I heal}
      - facts: {me.health: 0.9}
      - {always: {runs: hiding until I heal}, for: 2s}

  - name: it keeps to the player's rhythm
    tiles: *yard
    jobs_take: 0.2s
    variables: {independence: 0}
    facts: *in_the_fight
    steps:
      - facts: {me.crouched: true}
      - {expect: {runs: fighting as you do, does: pop_out}, within: 2s}
      - {player_does: duck, times: 45}
      - wait: 1.5s
      - {never: {does: pop_out}, for: 2s}

  - name: left to itself, it stays up however much the player ducks
    tiles: *yard
    variables: {independence: 1}
    facts: *in_the_fight
    steps:
      - facts: {turret.faces_me: true}
      - {player_does: duck, times: 45}
      - {never: {does: duck}, for: 4s}

  - name: it leaves the last shot to a player who is shooting
    tiles: *yard
    facts: *in_the_fight
    steps:
      - facts: {turret.health: 0.02, player.fired_ago: 1}
      - {never: {does: fire}, for: 1s}
      - facts: {player.fired_ago: 9}
      - expect: {does: fire}

  - name: it shoots first at a raider that is upon the player, and hunts those that are left
    tiles: *yard
    facts: *in_the_fight
    steps:
      - facts: {targets.all: [*turret, {place: [12, 17], kind: hound, health: 1, distance: 10}]}
      - expect: {does: fire, at: [12, 17]}
      - facts: {turret.health: 0, threat: {place: [3, 3], kind: mortar, distance: 19}}
      - {expect: {runs: hunting raiders, does: move, at: [3, 3]}, within: 0.2s}

  - name: it follows until told otherwise, but runs from a shell first
    tiles: *yard
    steps:
      - order: follow
      - expect: {runs: orders, does: move, at: [11, 15], says: with you}
      - facts: {me.under_shell: true}
      - expect: {runs: running from a shell}

  - name: it holds until the round is won
    tiles: *yard
    steps:
      - {order: hold, at: [11, 15]}
      - expect: {does: move, at: [11, 15]}
      - {always: {runs: orders}, for: 10s}
      - facts: {enemies: 0}
      - {expect: {check: not known(order.name)}, within: 0.2s}

  - name: it goes where it is sent, stays a while, and carries on
    tiles: *yard
    steps:
      - {order: go, at: [13, 20]}
      - {always: {runs: orders}, for: 6s}
      - facts: {me.still_for: 6}
      - {expect: {runs: going in}, within: 0.2s}

  - name: once stopped, it keeps still and says so
    tiles: *yard
    facts: {me.place: [11, 7], turret.distance: 4}
    jobs_take: 9s
    steps:
      - {expect: {runs: standing ready}, within: 1s}
      - wait: 1s
      - correct: Ada
      - wait: 0.2s
      - {always: {runs: keeping still}, for: 1s}
