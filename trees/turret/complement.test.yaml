format: 1
description: What comes first, and what each opinion changes.

facts:
  enemies: 1
  me: {place: [6, 20], health: 1, ring: stealth, has_cover: true, still_for: 1, hit_ago: 60}
  player: {place: [7, 20], ring: stealth, has_cover: true, has_moved: true, fired_ago: 0, still_for: 0}
  turret: {asleep: true, health: 1}
  targets.turret: {place: [11, 11], kind: turret, health: 1, distance: 10}
  spots:
    next_cover: [10, 15]
    next_in_circle: [7, 15]
    gap: [10, 19]
    refuge: [15, 20]
    safe_cover: [2, 16]
    vantage: [4, 4]
    aside: [5, 20]
    beside_player: [6, 20]
    opposite_player: [15, 2]
    beside_me: [7, 20]
    opposite_me: [16, 2]

tests:
  - name: a follower waits for the player's move
    facts: {player.has_moved: false, me.still_for: 3}
    opinions: {tactics: flank}
    steps:
      - {always: {runs: leader}, for: 2s}
      - expect: {says: after you}
      - facts: {player.has_moved: true}
      - {expect: {runs: tactics, does: move, at: [15, 2]}, within: 1.2s}

  - name: a leader takes the route that its aggression picks
    opinions: {leader: lead, aggression: stealth}
    steps:
      - expect: {runs: aggression, does: sneak, at: [10, 15]}
      - opinions: {aggression: action}
      - {expect: {runs: aggression, does: move, at: [7, 15]}, within: 1.2s}

  - name: a flanking leader flags the far side
    opinions: {leader: lead, tactics: flank}
    facts: {spots.next_cover: none}
    steps:
      - expect: {runs: tactics, does: mark, at: [16, 2]}

  - name: a wound interrupts the route, and it stays down until it has healed
    opinions: {leader: lead}
    steps:
      - expect: {does: sneak}
      - facts: {me.health: 0.4, me.hit_ago: 0}
      - expect: {runs: self-preservation, does: duck, says: taking cover}
      - facts: {me.health: 0.9}
      - {always: {runs: self-preservation}, for: 3s}
      - facts: {me.health: 1}
      - {event: healed, with: {who: Ada}}
      - {expect: {does: sneak}, within: 1.2s}

  - name: a reckless companion fights on where a cautious one hides
    facts: {me.health: 0.4}
    opinions: {self_preservation: 0.6}
    steps:
      - {never: {runs: self-preservation}, for: 2s}

  - name: hurt in the open, it leaves by a gap
    facts: {me: {health: 0.3, ring: action, has_cover: false}}
    steps:
      - expect: {does: move, at: [10, 19]}
      - {expect: {does: move, at: [15, 20]}, within: 1.2s}

  - name: hurt and cornered, it fights back
    facts: {me.health: 0.3, targets.nearest: {place: [8, 20], kind: hound, distance: 2}}
    steps:
      - expect: {runs: fight back, does: fire, at: [8, 20]}

  - name: it leaves its cover sooner for a kind that it thinks deadly
    facts: {threat: {place: [8, 20], kind: hound, distance: 2.5}}
    steps:
      - {never: {runs: flee}, for: 1s}
      - opinions: {"danger[hound]": deadly}
      - expect: {runs: flee, does: move, at: [2, 16]}

  - name: it shoots the deadlier of two raiders
    opinions: {accuracy: sharp}
    facts:
      turret.asleep: false
      targets.trooper: {place: [3, 17], kind: trooper, health: 1, distance: 4}
      targets.mortar: {place: [9, 16], kind: mortar, health: 1, distance: 5}
    steps:
      - expect: {runs: accuracy, does: fire, at: [3, 17]}
      - opinions: {"danger[mortar]": deadly}
      - {expect: {does: fire, at: [9, 16]}, within: 1.2s}

  - name: it never wakes the turret while the player crouches
    opinions: {leader: lead, aggression: action, accuracy: sharp}
    facts: {me: {ring: action, moving: true}, player.crouched: true}
    steps:
      - {never: {does: fire}, for: 5s}
      - facts: {player.crouched: false}
      - {expect: {runs: fire on the move, does: fire}, within: 0.2s}

  - name: a modest companion leaves the kill to the player
    opinions: {accuracy: 0.5}
    facts: {turret.asleep: false, targets.turret.health: 0.2}
    steps:
      - {never: {does: fire}, for: 20s}
      - facts: {player.fired_ago: 5}
      - {expect: {does: fire}, within: 30s}

  - name: even in a crowd it leaves a wounded raider to the player, unless the player is in trouble
    opinions: {accuracy: 0.5}
    facts:
      enemies: 4
      turret.asleep: false
      player.health: 1
      targets.turret: none
      targets.trooper: {place: [8, 18], kind: trooper, health: 0.6, distance: 3}
    steps:
      - {never: {does: fire}, for: 5s}
      - facts: {player.health: 0.3}
      - {expect: {does: fire, at: [8, 18]}, within: 1.2s}

  - name: a modest companion leads a raider to the player
    facts:
      player: {place: [16, 2], health: 1}
      spots.beside_player: [15, 2]
      threat: {place: [9, 20], kind: hound, distance: 3}
    steps:
      - {never: {runs: bring it to you}, for: 1s}
      - opinions: {accuracy: 0.5}
      - expect: {runs: bring it to you, does: move, at: [15, 2]}

  - name: it leads no raider to a player who is hurt
    opinions: {accuracy: 0.5}
    facts:
      player: {place: [16, 2], health: 0.4}
      threat: {place: [9, 20], kind: hound, distance: 3}
    steps:
      - {never: {runs: bring it to you}, for: 2s}

  - name: caught in the open, a stealthy follower makes for cover
    facts: {turret.asleep: false, me: {aimed_at: true, has_cover: false}}
    steps:
      - expect: {runs: caught in the open, does: move, at: [2, 16]}

  - name: a stealthy follower lies low when the player does
    facts: {player.crouched: true}
    steps:
      - expect: {runs: lie low, does: duck}

  - name: it steps out of the player's way
    facts: {player.place: [6, 20]}
    steps:
      - expect: {does: sneak, at: [5, 20]}

  - name: it hunts the raiders that are left
    facts: {turret: {asleep: false, health: 0}}
    steps:
      - expect: {runs: hunt, does: move, at: [4, 4]}

  - name: leads a novice, and does much of the shooting
    player: novice
    seconds: 80
    checks:
      - expect: {runs: from cover to cover}
      - expect: {does: mark}
      - never: {check: turret.asleep and player.hidden, does: fire}
      - at_end: metrics.companion_hits > metrics.player_hits

  - name: follows an ace, and leaves the kills
    player: ace
    seconds: 80
    checks:
      - never: {runs: lead the way}
      - at_end: metrics.player_kills > metrics.companion_kills
