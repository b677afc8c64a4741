game: turret
description: Where to stand and what to shoot. It has no opinions; its callers give it theirs.

variables:
  target: {type: entity}
  post: {type: place}     # where it is going
  left: {type: place}     # where its last sidestep began
  shelled: {type: place}  # where it last ran from a shell

subtrees:
  find_cover:
    params: {near: me.place, within: 5}
    outputs: {spot: {type: place}}
    tree:
      note: The best cover that is a short walk off, with a shot at the turret and no raider by it.
      find: spot
      among: around(near, within)
      where: can(move, it) and not tile(it).taken and not tile(it).under_shell
      score: >-
        2 * tile(it).cover + (1 if sees(it, turret) else 0)
        - count(distance(it, raider) < 3 for raider in raiders) - walk(me, it) / 4

  take_cover_near:
    params: {centre: me.place, reach: 2, creep: false}
    tree:
      if: distance(me, centre) > reach
      sequence:
        - {subtree: find_cover, with: {near: centre, within: reach}, into: {spot: post}}
        - until: distance(post, centre) > 2 * reach
          selector:
            - {name: creep, while: creep, do: sneak, at: post}
            - {name: run, do: move, at: post}

  dodge:
    tree:
      selector:
        - name: flee the shell
          if: me.under_shell
          sequence:
            - set: {shelled: me.place}
            - find: post
              among: ring(me, 1, 3)
              where: can(move, it) and not tile(it).under_shell
              score: -walk(me, it)
            - {do: move, at: post}
        - name: sidestep
          note: >-
            The turret leads a runner, so a step to and fro across its aim spoils a burst. At arm's
            length there is no time for that, and in cover no need.
          if: me.aimed_at and turret.distance > 2 and not me.hidden
          sequence:
            - find: post
              among: ring(me, 0.7, 1.5)
              where: tile(it).kind == floor and walk(me, it) < 4.5 and not tile(it).under_shell
              score: (0.5 if distance(it, left) < 0.8 else 0) - abs(distance(it, turret) - turret.distance)
            - set: {left: me.place}
            - {do: move, at: post}
        - name: let it land
          while: tile(shelled).under_shell
          do: pop_out

  circle:
    tree:
      note: >-
        At arm's length it can run round faster than the turret turns. So it stays at the thin
        back, and a turret that has picked it never gets to aim. It needs clear ground all round.
      if: turret.health > 0 and all(tile(each).kind == floor for each in ring(turret, 1, 1.5))
      at_most: 1
      selector:
        - name: keep at its back
          if: distance(me, turret.back) > 0.45
          while: not tile(turret.back).under_shell
          do: move
          at: turret.back
        - {name: stay there, do: pop_out, with: {seconds: 0.5}}

  hunt:
    params: {foe: threat, range: 6}
    tree:
      if: distance(me, foe) > range or known(foe) and not known(targets.nearest)
      until: distance(me, foe) < range and known(targets.nearest)
      do: move
      at: foe

  pick_out_a_foe:
    params: {guard: false, spare: false}
    tree:
      note: >-
        The nearest first, with the turret counted as five tiles off. To `guard` is to count from
        the player too. To `spare` is to leave a player who is firing the killing shot, and to put
        last the raiders that are nearer to them.
      find: target
      among: targets.all
      where: >-
        not spare or player.fired_ago > 0.3 or it.health > (0.025 if it.kind == 'turret' else 0.2)
        or not sees(player, it) or any(distance(player, each) < distance(player, it) for each in raiders)
      score: >-
        -5 if it.kind == 'turret' else -min(it.distance, distance(it, player if guard else me))
        - (5 if spare and player.fired_ago < 0.5 and distance(it, player) < it.distance else 0)
