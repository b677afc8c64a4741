game: turret
description: The subtrees that turret/companion and turret/complement are both made of.

include: [turret/opinions]

variables:
  recovering: false
  target: {type: entity}
  post: {type: place}  # where a follower is going
  wary_until: 0        # After a flight it stays put, or it would walk straight back.
  slack: 2             # how many tiles from its post a follower lets itself be
  crowd: 3             # so many enemies that even a modest companion fires freely, and hits one shot in two

events:
  - {event: healed, if: event.who == me.name, set: {recovering: false}}
  - {event: round_starts, set: {recovering: false}}

subtrees:
  look_after_myself:
    tree:
      selector:
        - name: knocked out
          if: me.down
          wait: 0.5
        - name: flee
          note: Cover is no use against a shell, or a raider at arm's length. It gives deadly kinds more room.
          if: >-
            me.under_shell
            or (me.has_cover and not me.moving and threat.distance < 1 + opinion.danger[threat.kind])
          do: move
          at: spots.safe_cover
          finally: {wary_until: time + 2}
        - name: bring it to you
          note: A raider hunts whoever is nearest, so a modest companion leads it to your gun.
          if: >-
            threat.distance < 8 * (1 - opinion.accuracy)
            and distance(me.place, player.place) > 4 and player.health > 0.5
          do: move
          at: spots.beside_player
          finally: {wary_until: time + 2}
        - name: recover
          if: me.health < 1
          sequence:
            - name: hurt enough
              selector:
                - check: recovering
                - consult_opinion: self_preservation
                  above: 2 * me.health
            - set: {recovering: true}
            - reactive: false
              selector:
                - name: fight back
                  if: targets.nearest.kind != 'turret' and targets.nearest.distance < 4
                  do: fire
                  at: targets.nearest
                  with: {accuracy: opinion.accuracy / 2}
                - subtree: make_room
                - {name: stay down, if: me.has_cover, do: duck}
                - name: run for it
                  sequence:
                    - {do: move, at: spots.gap, if: me.ring == action, result: success}
                    - {do: move, at: spots.refuge}
                - {name: any cover, do: move, at: spots.safe_cover}

  make_room:
    tree:
      if: distance(me.place, player.place) < 0.7 and not player.moving
      do: sneak
      at: spots.aside

  wait_for_the_player:
    tree:
      sequence:
        - consult_opinion: leader
          is: follow
        - name: your move
          if: not player.has_moved and turret.asleep
          do: duck
          with: {seconds: 0.3}

  pick_a_route:
    tree:
      if: time >= wary_until
      reactive: false
      selector:
        - name: lead the way
          if: leans(leader, lead) and enemies > 0 and not known(player.mark)
          reactive: false
          selector:
            - name: from cover to cover
              if: me.still_for > 0.4 and not (me.aimed_at and me.has_cover)
              sequence:
                - {consult_opinion: aggression, is: stealth}
                - {do: sneak, at: spots.next_cover}
            - name: circle in the open
              note: It stops for a burst now and then, but never under the turret's aim.
              if: me.ring != action or me.aimed_at or me.still_for > 0.6
              sequence:
                - {consult_opinion: aggression, is: action}
                - {do: move, at: spots.next_in_circle}
        - name: hunt
          note: With the turret wrecked, it goes after the raiders that it can't see.
          if: turret.health == 0 and enemies > 0 and not known(targets.nearest)
          do: move
          at: spots.vantage
        - name: caught in the open
          note: A bold follower runs on to spoil the turret's aim, and a stealthy one makes for cover.
          if: leans(leader, follow) and me.aimed_at and not me.has_cover
          cooldown: 3
          do: move
          at: spots.next_in_circle if leans(aggression, action) else spots.safe_cover
        - name: lie low
          note: A stealthy follower keeps its head down when you do.
          if: >-
            leans(leader, follow) and turret.asleep and player.crouched and not player.moving
            and not me.crouched and me.has_cover
          sequence:
            - {consult_opinion: aggression, is: stealth}
            - do: duck

  take_position:
    tree:
      if: enemies > 0 and time >= wary_until
      reactive: false
      selector:
        - subtree: make_room
        - subtree: flag_a_tile
          if: leans(leader, lead)
          with:
            tile: spots.beside_me if leans(tactics, together) else spots.opposite_me
        - {name: go where you point, subtree: keep_to, if: known(player.mark), with: {spot: player.mark}}
        - subtree: keep_to
          if: leans(leader, follow) and not known(player.mark)
          with:
            spot: spots.beside_player if leans(tactics, together) else spots.opposite_player

  flag_a_tile:
    params: {tile: 'place(0, 0)'}
    tree:
      cooldown: 2
      if: distance(player.place, tile) > slack and not distance(me.mark, tile) <= slack
      do: mark
      at: tile

  keep_to:
    params: {spot: 'place(0, 0)'}
    tree:
      note: It settles for being near, so long as it has the cover that you have.
      if: >-
        distance(me.place, spot) > slack
        or (player.has_cover and not me.has_cover and distance(me.place, spot) > 0.9)
      sequence:
        - set: {post: spot}
        - until: distance(post, spot) > 2 * slack
          reactive: false
          selector:
            - name: creep
              if: leans(aggression, stealth) and distance(me.place, post) < 8
              do: sneak
              at: post
            - {name: run, do: move, at: post}

  may_fire:
    tree:
      note: >-
        Only a leader wakes the turret, and never while you crouch. A stealthy one first gets
        close, and waits for you to be close too, or to show no sign of coming.
      check: >-
        not turret.asleep or (leans(leader, lead) and not player.crouched and
        (leans(aggression, action) and me.ring == action
        or me.ring == close and player.still_for > (1 if player.ring == close else 8)))

  pick_a_target:
    tree:
      note: The nearer and the deadlier, the sooner.
      utility:
        - {subtree: choose, with: {foe: targets.turret}, score: 'opinion.danger[''turret''] / 12'}
        - subtree: choose
          with: {foe: targets.hound}
          score: opinion.danger['hound'] / (1 + targets.hound.distance)
        - subtree: choose
          with: {foe: targets.trooper}
          score: opinion.danger['trooper'] / (1 + targets.trooper.distance)
        - subtree: choose
          with: {foe: targets.mortar}
          score: opinion.danger['mortar'] / (1 + targets.mortar.distance)

  choose:
    params: {foe: targets.nearest}
    tree:
      note: >-
        The more modest it is, the more of an enemy's last health it leaves to you; more of a
        raider's, which one burst would take. It finishes what you can't.
      if: >-
        foe.health > (1 - opinion.accuracy) * (0.5 if foe.kind == 'turret' else 1.4)
        or known(foe) and player.fired_ago > 2
        or distance(foe.place, player.place) < 3 and player.health < 0.5
      set: {target: foe}

  feel_like_firing:
    tree:
      selector:
        - consult_opinion: accuracy
          chance: true
        - {name: a crowd, check: enemies >= crowd}

  shoot:
    tree:
      note: Carries out a plan to fire, duck or pop out, for as long as firing is allowed.
      reactive: true
      sequence:
        - subtree: may_fire
        - perform:
          at: target
          with:
            accuracy: max(opinion.accuracy, 1 if enemies >= crowd else 0) / 2

  bide_my_time:
    tree:
      reactive: false
      selector:
        - {name: keep low, if: me.has_cover, do: duck, with: {seconds: 0.3}}
        - {name: stand by, do: pop_out, with: {seconds: 0.3}}

  chatter:
    tree:
      selector:
        - {say: Taking cover!, if: recovering and me.hit_ago < 0.5, cooldown: 20}
        - if: turret.asleep and me.still_for > 2
          cooldown: 20
          selector:
            - {say: After you., if: 'leans(leader, follow) and not player.has_moved'}
            - {say: In place. You shoot first., if: 'leans(leader, lead) and me.ring == close'}

  fire_on_the_move:
    tree:
      while: me.moving and not me.crouched and not me.down
      sequence:
        - subtree: may_fire
        - subtree: feel_like_firing
        - subtree: pick_a_target
        - propose: fire
        - subtree: shoot
