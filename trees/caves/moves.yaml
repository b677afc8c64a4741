game: caves
description: Where to step, run, stand, build and explore. It has no learners or opinions.

variables:
  scouting: {type: place}  # The edge of the dark that this companion last made for.
  storming: {type: place}  # The spawner that it last chose.

shared:
  scouted: {type: list, of: place}  # Every companion's `scouting`.

subtrees:
  dodge:
    tree:
      name: dodge  # allow: dithering
      note: Strikes until the last moment, steps out of reach, and stays out until the blow falls.
      if: me.blow_coming and any(distance(z, me) + 4 * z.blow_in < 2.25 for z in zombies)
      while: any(distance(z, me) < 2.3 and z.blow_in < 0.35 for z in zombies)
      selector:
        - {name: stay out, if: not me.blow_coming, wait: 1}
        - subtree: go_to_sidestep

  go_to_sidestep:
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - name: out of reach
          note: There is time to get only halfway, so that is what is judged.
          find: spot
          among: ring(me, 1, 2.5)
          where: can(move, it) and can(move, (it + me.place) / 2) and tile(it).danger == 0
          score: >-
            min(distance(z, (it + me.place) / 2) + 2 * z.blow_in for z in zombies)
            + 0.3 * sum(min(distance(z, it), 3) for z in zombies) + 0.4 * tile(it).zombie_distance
            - distance(me, it) / 2 - min([tile(it).spawner_distance, 5]) / 8
        - {do: move, at: spot}

  run_away:
    params: {run: 12}
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - name: where they are slowest to follow
          note: By their walk, or a dead end would look safe; and not by a way that passes them.
          find: spot
          among: ring(me, 3, run)
          where: can(move, it) and walk(me, it) <= run
          score: >-
            tile(it).zombie_walk + 1.5 * min(tile(it).zombie_walk - walk(me, it), 2)
            + 0.7 * min([tile(it).spawner_distance, 14]) - distance(it, sites.centre) / 5
        - {do: move, at: spot}

  take_station:
    params: {gap: 1.5}
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - name: in sight of the centre, and clear of the others
          note: In a fight, on the zombie's side of the centre.
          find: spot
          among: ring(sites.centre, gap - 0.5, gap + 0.6)
          where: can(move, it) and sees(sites.centre, it)
          score: >-
            min([2] + [distance(it, ally) for ally in allies]) - distance(me, it) / 4
            - min([distance(it, threat), 6]) / 2
        - {do: move, at: spot}

  scout:
    params: {within: 999, spread: 1.5}
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - name: much to see, not far, and nobody else's
          find: spot
          among: legal(explore)
          where: distance(it, sites.centre) < within
          score: >-
            20 * tile(it).darkness - walk(me, it) + spread * min([20, 1.5 * distance(it, player)]
            + [distance(it, goal) for goal in shared.scouted if not goal == scouting])
        - set:
            shared.scouted: ([goal for goal in shared.scouted if not goal == scouting] + [spot])[-5:]
            scouting: spot
        - {do: explore, at: spot}

  choose_spawner:
    params: {within: 999}
    tree:
      name: near me, and near the others
      note: A lone companion looks for houses first, unless you are going for the spawner.
      find: storming
      among: legal(destroy_spawner)
      where: >-
        it == storming and distance(it, me) < 5 or distance(it, sites.centre) < within and (
        companions > 1 or houses_left == 0
        or not distance(it, player) > (20 if player.action == destroy_spawner else 6))
      score: -walk(me, it) - sum(distance(ally, it) for ally in allies) / 3

  choose_siege_site:
    outputs: {site: {type: place}}
    tree:
      name: in range of the spawner, and at hand
      if: can_afford_tower and distance(me, storming) < 7 and not tile(storming).tower_distance < 4.5
      find: site
      among: around(me, 2.5)
      where: distance(it, storming) <= 4.5 and can(build_tower, it) and sees(storming, it)
      score: distance(it, storming) - distance(it, me) / 2
