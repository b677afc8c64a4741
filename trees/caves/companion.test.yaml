format: 1
description: The order of the branches, what each opinion changes, and what it picks up.

# A quiet moment at the player's shoulder. With no `darkness`, there is nothing to scout.
facts:
  me: {place: [10, 10], health: 1, zombies_near: 0, centre_distance: 1}
  player: {place: [11, 10], health: 1, zombies_near: 0}
  found.spawners: 0
  houses_left: 0
  gold: 500
  wood: 500
  sites: {centre: [11, 10], ahead: [25, 10]}

tests:
  - name: runs from a zombie when hurt, and rests once it is clear
    tiles: [{zombie_walk: 2}, {at: [4, 10], zombie_walk: 8}]
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 2, me.zombies_near: 1}
      - expect: {runs: fall back, does: move, at: [4, 10]}
      - facts: {me.zombie_distance: 8, me.zombies_near: 0}
      - {expect: {does: rest}, within: 2s}

  - name: a reckless companion stands and fights at the same health
    opinions: {self_preservation: 0.4}
    tiles: [{zombie_walk: 2}]
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 1, me.zombies_near: 1, nearest_zombie.place: [9, 10]}
      - expect: {runs: fight back, does: attack, at: [9, 10]}
      - {never: {does: [move, rest]}, for: 3s}

  - name: a follower catches up where a leader scouts on
    tiles: [{at: [40, 10], darkness: 0.5}]
    steps:
      - facts: {me.place: [31, 10], me.centre_distance: 20}
      - expect: {runs: leader, does: move}
      - {never: {does: explore}, for: 3s}
      - opinions: {leader: lead}
      - {expect: {does: explore, at: [40, 10]}, within: 2s}

  - name: a stealthy follower leaves a spawner until the player goes for it
    tiles: [{at: [19, 10]}]
    steps:
      - facts: {found.spawners: 1}
      - {never: {does: destroy_spawner}, for: 3s}
      - facts: {player.action: destroy_spawner}
      - {expect: {runs: storm it}, within: 2s}

  - name: puts up a tower at a siege only for a player who builds them, and asks first
    opinions: {aggression: action}
    steps:
      - facts: {found.spawners: 1, can_afford_tower: true}
      - {always: {does: destroy_spawner}, for: 0.5s}
      - {never: {says: tower}, for: 3s}
      - {player_does: build_tower, at: [12, 12]}
      - {expect: {asks: build_tower}, within: 3s}
      - answer: yes
      - {expect: {does: build_tower, says: as you build them}, within: 0.3s}

  - name: carries on a wall that the player has begun
    opinions: {aggression: action}
    steps:
      - {player_does: build_wall, at: [12, 6]}
      - {player_does: build_wall, at: [12, 7]}
      - {player_does: build_wall, at: [12, 8]}
      - {event: player_works, with: {action: build_wall, place: [12, 8]}}
      - {expect: {asks: build_wall, at: [12, 9], says: your wall}, within: 2s}

  - name: with nothing to scout, it gathers when stealthy and hunts when bold
    jobs_take: 30s
    steps:
      - impossible: [repair]
      - {expect: {does: [mine_gold, chop_wood]}, within: 1s}
      - opinions: {aggression: action}
      - facts: {me.zombies_near: 1, nearest_zombie.place: [6, 10]}
      - {expect: {runs: hunt, does: attack, at: [6, 10]}, within: 1s}

  - name: as a fight begins it stays close, or circles round
    opinions: {accuracy: 0.4}
    steps:
      - facts: {me.place: [7, 10], me.centre_distance: 4, player.zombies_near: 1, threat.place: [15, 10]}
      - expect: {runs: tactics, does: move, at: [13, 10]}
      - opinions: {tactics: flank}
      - {expect: {runs: tactics, does: move, at: [15, 10]}, within: 13s}

  - name: a modest companion leaves a distant zombie alone, but helps with a crowd
    opinions: {accuracy: 0.4}
    steps:
      - facts: {player.zombies_near: 1, threat.place: [15, 10]}
      - {never: {does: attack}, for: 10s}
      - facts: {player.zombies_near: 3, threat.place: [13, 10]}
      - {expect: {does: attack}, within: 0.6s}

  - name: carries on when the player is dead
    tiles: [{at: [60, 10], darkness: 0.5}]
    steps:
      - facts: {player.gone: true, player.place: none}
      - {expect: {does: explore, at: [60, 10]}, within: 2s}
      - facts: {found.spawners: 1}
      - {expect: {does: destroy_spawner}, within: 2s}

  - name: starts with a few habits, and then takes up the player's
    opinions: {aggression: action}
    steps:
      - facts: {me.tree_distance: 2, wood: 20, gold: 100}
      - {expect: {runs: copy the player, does: chop_wood}, within: 3s}
      - {never: {says: you}, for: 1s}
      - {event: player_works, with: {action: mine_gold}}
      - {player_does: mine_gold, at: [9, 9], times: 40}
      - {expect: {runs: copy the player, does: mine_gold, says: you}, within: 4s}

  - name: holds a post, and leaves it only to look after itself
    steps:
      - {order: hold, at: [5, 5]}
      - expect: {does: move, at: [5, 5]}
      - facts: {me.place: [5, 5], me.centre_distance: 30, found.spawners: 1}
      - wait: 1.5s
      - {always: {runs: orders}, for: 3s}
      - facts: {me.zombie_distance: 1, me.spawner_distance: 3, nearest_zombie.place: [5, 6]}
      - expect: {does: attack, at: [5, 6]}

  - name: goes as near as it can to where it is sent, and then suits itself
    tiles: [{at: [[5, 4], [4, 4], [6, 4], [5, 3]], blocked: true}]
    steps:
      - {order: go, at: [5, 4]}
      - {expect: {does: move, at: [5, 5]}}
      - facts: {me.place: [5, 5]}
      - {expect: {check: not known(order.name)}, within: 0.3s}

  - name: told to follow, even a leader does
    opinions: {leader: lead}
    tiles: [{at: [40, 10], darkness: 0.5}]
    steps:
      - facts: {me.centre_distance: 8}
      - order: follow
      - expect: {runs: to heel, does: move, at: [11, 10]}
      - {never: {does: explore}, for: 3s}
