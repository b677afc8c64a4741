format: 1
description: The order of the branches, and what each opinion changes.

# A quiet moment at the player's shoulder.
facts:
  me: {place: [10, 10], health: 1, zombies_near: 0, centre_distance: 1}
  player: {place: [11, 10], health: 1, zombies_near: 0}
  found.spawners: 0
  gold: 500
  wood: 500
  price: {tower_gold: 120, tower_wood: 40}
  sites: {centre: [11, 10], beside: [11, 11], flank: [11, 15], refuge: [4, 10]}

tests:
  - name: runs from a zombie when hurt, and rests once it is clear
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 2, me.zombies_near: 1}
      - expect: {runs: fall back, does: move, at: [4, 10]}
      - facts: {me.zombie_distance: 8, me.zombies_near: 0}
      - {expect: {does: rest}, within: 2s}

  - name: badly hurt, it rests while the fight goes on nearby
    opinions: {accuracy: 2}
    steps:
      - facts: {me.health: 0.2, me.zombie_distance: 3.5, me.zombies_near: 3, player.zombies_near: 3, threat.place: [13, 10]}
      - expect: {runs: recover, does: rest}
      - {never: {does: attack}, for: 3s}

  - name: a reckless companion stands and fights at the same health
    opinions: {self_preservation: 0.4}
    steps:
      - facts: {me.health: 0.3, me.zombie_distance: 1, nearest_zombie.place: [9, 10]}
      - expect: {runs: fight back, does: attack, at: [9, 10]}
      - {never: {does: [move, rest]}, for: 3s}

  - name: only self-preservation breaks off a job
    jobs_take: 30s
    steps:
      - facts: {gold: 0, sites.mine: [8, 8]}
      - expect: {does: mine_gold}
      - facts: {me.centre_distance: 9}
      - {always: {does: mine_gold}, for: 1s}
      - facts: {me.health: 0.2}
      - expect: {does: rest}

  - name: a follower catches up where a leader scouts on
    steps:
      - facts: {me.centre_distance: 8, sites.ahead: [25, 10]}
      - expect: {runs: catch up, does: move}
      - {never: {does: explore}, for: 3s}
      - opinions: {leader: lead}
      - {expect: {does: explore, at: [25, 10], says: this way}, within: 2s}

  - name: digs in when stealthy, and asks before it spends
    steps:
      - facts: {can_afford_tower: true, sites.tower: [14, 10], me.spawner_distance: 9, spawner.place: [19, 10]}
      - expect: {asks: build_tower, at: [14, 10]}
      - answer: yes
      - {expect: {does: build_tower}, within: 0.3s}
      - {never: {does: destroy_spawner}, for: 3s}

  - name: hunts spawners when bold
    opinions: {aggression: action}
    steps:
      - facts: {can_afford_tower: true, sites.tower: [14, 10], me.spawner_distance: 9, spawner.place: [19, 10]}
      - expect: {runs: hunt spawners, does: destroy_spawner, at: [19, 10]}

  - name: drops a chore when zombies come for the player
    opinions: {accuracy: 2}
    jobs_take: 30s
    steps:
      - facts: {wood: 0, sites.tree: [8, 8]}
      - expect: {does: chop_wood}
      - facts: {player.zombies_near: 1, threat.place: [14, 10]}
      - {expect: {runs: accuracy, does: attack, at: [14, 10]}, within: 1s}

  - name: stays close, or circles round
    steps:
      - facts: {me.centre_distance: 4}
      - expect: {runs: stay close, does: move, at: [11, 11]}
      - opinions: {tactics: flank}
      - {expect: {runs: circle round, does: move, at: [11, 15]}, within: 8s}

  - name: a modest companion leaves a distant zombie alone, but helps with a crowd
    opinions: {accuracy: 0.4}
    steps:
      - facts: {player.zombies_near: 1, threat.place: [15, 10]}
      - {never: {does: attack}, for: 10s}
      - facts: {player.zombies_near: 3, threat.place: [13, 10]}
      - {expect: {does: attack}, within: 0.6s}

  - name: carries on when the player is dead
    steps:
      - facts: {player.gone: true, player.place: none, sites.ahead: [25, 10]}
      - expect: {runs: carry on, does: explore}
      - facts: {spawner.place: [30, 10]}
      - {expect: {does: destroy_spawner}, within: 2s}

  - name: with the player dead, it falls back sooner and further
    steps:
      - facts: {me.health: 0.55, me.zombie_distance: 2, sites.haven: [24, 10]}
      - {never: {runs: fall back}, for: 2s}
      - facts: {player.gone: true, player.place: none}
      - expect: {runs: fall back, does: move, at: [24, 10]}

  - name: with the player dead, it dodges a blow unless it is cornered
    steps:
      - facts: {player.gone: true, me.blow_coming: true, me.zombie_distance: 1, nearest_zombie.place: [9, 10]}
      - expect: {runs: fight back, does: attack}
      - facts: {sites.sidestep: [11, 10]}
      - expect: {runs: dodge, does: move, at: [11, 10]}
      - facts: {me.blow_coming: false}
      - {expect: {does: attack}, within: 0.2s}

  - name: with the player dead, they heal and gather before they go on
    steps:
      - facts: {player.gone: true, me.health: 0.9, party_health: 0.7, spawner.place: [30, 10]}
      - expect: {runs: get fit, does: rest}
      - facts: {me.health: 1, me.centre_distance: 5}
      - {expect: {runs: rejoin the others, does: move, at: [11, 10]}, within: 2s}
      - facts: {me.centre_distance: 1}
      - {never: {does: destroy_spawner}, for: 3s}
      - facts: {party_health: 0.9}
      - {expect: {runs: storm it}, within: 1s}

  - name: with nothing else to do, copies the player
    opinions: {aggression: action}
    steps:
      - {never: {does: chop_wood}, for: 2s}
      - {player_does: chop_wood, at: [9, 9], times: 10}
      - {expect: {runs: copy the player, does: chop_wood}, within: 2s}
