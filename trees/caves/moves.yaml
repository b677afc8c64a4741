game: caves
description: Where to step, run, stand and explore. It has no learners or opinions.

variables:
  scouting: {type: place}  # the edge of the dark that it last made for
  storming: {type: place}  # the spawner that it last chose

shared:
  scouted: {type: list, of: place}  # every companion's `scouting`

define:
  # Distances are in tiles, and what a thing is worth is in tiles of walking.
  anywhere: 999
  blow_reach: 2.25
  pace: 4          # tiles a second
  wind_up: 0.35    # seconds before a blow lands, within which it keeps clear
  safe: 3          # from a zombie
  roaming: 14      # how far a spawner's brood wanders
  siege: 6         # Whoever is this near to a spawner is attacking it.
  elbow_room: 2
  most_scouts: 5
  shyness: 1.5     # A tile from the player counts as this many from another scout.
  far_apart: 20    # Scouts gain nothing from being further apart.
  worth_of_darkness: 20
  worth_of_company: 0.3
  worth_of_space: 0.5
  halfway(p): (p + me.place) / 2
  leeway(p): min(distance(z, halfway(p)) + pace / 2 * z.blow_in for z in zombies)
  space(p): tile(p).zombie_distance + sum(min(distance(z, p), safe) for z in zombies) / 2
  head_start(p): tile(p).zombie_walk + min(tile(p).zombie_walk - walk(me, p), safe)
  calm(p): worth_of_space * min([tile(p).spawner_distance, roaming])
  other_goals: "[goal for goal in shared.scouted if not goal == scouting]"
  apart(p): min([far_apart, shyness * distance(p, player)] + [distance(p, goal) for goal in other_goals])
  ripe(p): companions > 1 or houses_left == 0 or not distance(p, player) > siege

subtrees:
  dodge:
    tree:
      name: dodging  # allow: dithering
      note: Strikes until the last moment, steps out of reach, and stays out until the blow falls.
      if: me.blow_coming and any(distance(z, me) + pace * z.blow_in < blow_reach for z in zombies)
      while: any(distance(z, me) < blow_reach and z.blow_in < wind_up for z in zombies)
      selector:
        - {if: not me.blow_coming, wait: 1}
        - subtree: go_to_sidestep

  go_to_sidestep:
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - note: There is time to get only halfway, so that is what is judged.
          find: spot
          among: ring(me, 1, 2.5)
          where: can(move, it) and can(move, halfway(it)) and tile(it).danger == 0
          score: leeway(it) + worth_of_space * (space(it) - distance(me, it))
        - {do: move, at: spot}

  run_away:
    params: {run: 12}
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - note: It goes by the zombies' walk, or a dead end would look safe.
          find: spot
          among: ring(me, safe, run)
          where: can(move, it) and walk(me, it) <= run
          score: head_start(it) + calm(it) - worth_of_company * distance(it, sites.centre)
        - {do: move, at: spot}

  take_station:
    params: {gap: 1.5}
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - note: In sight of the centre, clear of the others, and on the zombie's side.
          find: spot
          among: ring(sites.centre, gap - 0.5, gap + 0.6)
          where: can(move, it) and sees(sites.centre, it)
          score: min([elbow_room] + [distance(it, each) for each in allies]) - distance(it, threat) / 2
        - {do: move, at: spot}

  scout:
    params: {within: anywhere, spread: 1.5}
    outputs: {spot: {type: place}}
    tree:
      sequence:
        - note: Much to see, not far, and nobody else's.
          find: spot
          among: legal(explore)
          where: distance(it, sites.centre) < within and allowed(explore, it)
          score: worth_of_darkness * tile(it).darkness - walk(me, it) + spread * apart(it)
        - set:
            shared.scouted: (other_goals + [spot])[-most_scouts:]
            scouting: spot
        - {do: explore, at: spot}

  choose_spawner:
    params: {within: anywhere}
    tree:
      note: Near me and the others. A lone companion looks for houses first, unless you are there.
      find: storming
      among: legal(destroy_spawner)
      where: distance(it, sites.centre) < within and ripe(it) and allowed(destroy_spawner, it)
      score: -walk(me, it) - worth_of_company * sum(distance(ally, it) for ally in allies)
