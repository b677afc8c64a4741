format: 1
description: The order of the branches, what each opinion changes, and what it picks up.

# A quiet moment at the player's shoulder. With no `darkness`, there is nothing to scout.
facts:
  me: {place: [10, 10], health: 1, zombies_near: 0, centre_distance: 1}
  player: {place: [11, 10], health: 1, zombies_near: 0, still_for: 0}
  price: {tower_gold: 120, tower_wood: 40, wall_gold: 25, wall_wood: 15}
  found.spawners: 0
  gold: 500
  wood: 500
  sites.centre: [11, 10]

tests:
  - name: runs from a zombie when hurt, and rests once it is clear
    tiles: [{zombie_walk: 2}, {at: [4, 10], zombie_walk: 8}]
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 2, me.zombies_near: 1}
      - expect: {runs: falling back, does: move, at: [4, 10]}
      - facts: {me.zombie_distance: 8, me.zombies_near: 0}
      - {expect: {does: rest}, within: 2s}

  - name: a reckless companion stands and fights at the same health
    opinions: {self_preservation: 0.4}
    tiles: [{zombie_walk: 2}]
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 1, me.zombies_near: 1, nearest_zombie.place: [9, 10]}
      - expect: {runs: fighting back, does: attack, at: [9, 10]}
      - {never: {does: [move, rest]}, for: 3s}

  - name: a leader scouts on where a follower comes back
    opinions: {leader: 2}
    tiles: [{at: [25, 10], darkness: 0.5}]
    steps:
      - impossible: &chores [mine_gold, chop_wood, repair, build_tower]
      - {player_does: move, at: [11, 10]}
      - facts: {me.place: [25, 11], me.centre_distance: 14}
      - {expect: {does: explore, at: [25, 10]}, within: 1s}
      - opinions: {leader: follow}
      - {expect: {runs: coming back to you}, within: 2s}

  - name: even a leader comes back to a player who stands idle, and scouts no more
    opinions: {leader: 2}
    tiles: [{at: [14, 10], darkness: 0.5}]
    steps:
      - {player_does: move, at: [11, 10]}
      - facts: {me.centre_distance: 14, player.still_for: 11}
      - expect: {runs: coming back to you}
      - facts: {me.centre_distance: 1}
      - {never: {does: explore}, for: 3s}

  - name: it leaves a spawner until the player goes for it
    opinions: {aggression: action}
    tiles: [{at: [19, 10]}]
    steps:
      - facts: {found.spawners: 1}
      - {never: {does: destroy_spawner}, for: 3s}
      - facts: {player.action: destroy_spawner}
      - {expect: {runs: to clear the cave}, within: 2s}

  - name: once the player has stormed one, a bold companion starts on the next
    opinions: {aggression: stealth}
    steps:
      - {player_does: destroy_spawner, at: [30, 30]}
      - facts: {found.spawners: 1}
      - {never: {does: destroy_spawner}, for: 2s}
      - opinions: {aggression: action}
      - {expect: {does: destroy_spawner}, within: 1s}

  - name: carries on a wall that the player has begun, unless that would leave them short
    facts: {wood: 20}
    steps:
      - {player_does: build_wall, at: [12, 6]}
      - {player_does: build_wall, at: [12, 7]}
      - {player_does: build_wall, at: [12, 8]}
      - {never: {asks: build_wall}, for: 2s}
      - facts: {wood: 30}
      - {expect: {asks: build_wall, at: [12, 9]}, within: 2s}

  - name: as a fight begins it closes up, or circles round
    opinions: {accuracy: 0.4}
    steps:
      - facts: {me.place: [7, 10], me.centre_distance: 4, player.zombies_near: 1, threat.place: [15, 10]}
      - expect: {runs: closing up beside you, does: move, at: [13, 10]}
      - opinions: {tactics: flank}
      - {expect: {runs: circling round, does: move, at: [15, 10]}, within: 13s}

  - name: however modest, it helps with a crowd
    opinions: {accuracy: 0.4}
    steps:
      - facts: {player.zombies_near: 3, threat.place: [13, 10]}
      - {always: {runs: fighting beside you}, for: 0.8s}

  - name: when the player is dead it finishes the cave, but only if they had set out
    tiles: [{at: [60, 10], darkness: 0.5}]
    steps:
      - facts: {player.gone: true, player.place: none}
      - {never: {does: explore}, for: 2s}
      - {player_does: explore, at: [20, 10]}
      - {expect: {does: explore, at: [60, 10]}, within: 2s}
      - facts: {found.spawners: 1}
      - {expect: {does: destroy_spawner}, within: 2s}

  - name: takes up the player's chores
    steps:
      - {player_does: move, at: [11, 10]}
      - {player_does: mine_gold, at: [9, 9], times: 40}
      - {expect: {runs: working as you do, does: mine_gold}, within: 4s}

  - name: gathers for a player who never does
    facts: {gold: 0}
    steps:
      - {player_does: explore, at: [20, 10], times: 45}
      - wait: 2s
      - {expect: {runs: doing what you leave, does: mine_gold}, within: 2s}

  - name: until it has seen the player at work, it takes no chore to be theirs or left undone
    facts: {gold: 0}
    steps:
      - {never: {does: *chores}, for: 5s}

  - name: with no independence it only copies
    facts: {gold: 0}
    variables: {independence: 0}
    steps:
      - {player_does: explore, at: [20, 10], times: 45}
      - wait: 3s
      - {never: {does: *chores}, for: 3s}

  - name: holds a post, and leaves it only to look after itself
    steps:
      - {order: hold, at: [5, 5]}
      - expect: {does: move, at: [5, 5]}
      - facts: {me.place: [5, 5], me.centre_distance: 30, found.spawners: 1}
      - wait: 1.5s
      - {always: {runs: standing by}, for: 3s}
      - facts: {me.zombie_distance: 1, me.spawner_distance: 3, nearest_zombie.place: [5, 6]}
      - expect: {does: attack, at: [5, 6]}

  - name: goes where it is sent, and then suits itself
    steps:
      - {order: go, at: [5, 4]}
      - {expect: {does: move, at: [5, 4]}}
      - facts: {me.place: [5, 5]}
      - {expect: {check: not known(order.name)}, within: 1.3s}

  - name: told to follow, even a leader does
    opinions: {leader: lead}
    tiles: [{at: [20, 10], darkness: 0.5}]
    steps:
      - facts: {me.centre_distance: 8}
      - order: follow
      - expect: {runs: following you, does: move, at: [11, 10]}
      - {never: {does: explore}, for: 3s}
