game: turret
description: Leads if you hang back, covers you if you miss, and leaves you the kill if you don't.

include: [turret/moves, turret/impressions, turret/fieldcraft]
start_with: turret/habits

learners:
  habits: {classifier: forest, sample: 60%, retrain_every: 40}
  combos: {ngram: 2, above: 70%}
  flags: {placer: auto}

orders:
  follow: {key: f, label: Follow me, reply: With you.}
  hold: {key: h, at: place, label: Hold there, reply: Holding.}
  go: {key: g, at: place, label: Go there, reply: On my way.}

variables:
  following: true
  flag: {type: place}

events:
  - {event: round_starts, set: {flag: none}}

tree:
  selector:
    - name: self-preservation
      if: me.health < 1 or me.aimed_at or me.under_shell or tile(shelled).under_shell
      selector:
        - {name: knocked out, while: me.down, wait: 1}
        - name: duck the burst
          note: A stealthy companion that means to stay in its cover gets down, where another would sidestep.
          if: >-
            me.aimed_at and not me.moving and tile(me).cover > 0 and leans(aggression, stealth)
            and (recovering or known(order.name) or leans(tactics, together))
          while: not me.under_shell
          sequence:
            - {do: duck, with: {seconds: 2}, until: not me.aimed_at}
            - {name: let the last shots pass, do: duck, with: {seconds: turret.distance / 12}}
        - subtree: dodge
        - name: recover
          while: me.health < (1 if recovering else opinion.self_preservation / 2)
          sequence:
            - set: {recovering: true}
            - {subtree: find_cover, into: {spot: post}}
            - {do: move, at: post}
            - note: Cover is no use against a raider at arm's length. It gives deadly kinds more room.
              until: threat.distance < 1 + opinion.danger[threat.kind]
              repeat: forever
              subtree: fight_from_here

    - name: orders
      while: known(order.name) or known(player.mark)
      selector:
        - name: follow
          while: order.name == follow
          subtree: stay_by
          with: {spot: player.place, reach: slack}
        - name: hold
          while: order.name == hold
          selector:
            - name: until the round is won
              if: enemies == 0
              order_done:
            - {subtree: stay_by, with: {spot: order.place, reach: 1}}
        - name: go
          while: order.name == go
          sequence:
            - {do: move, at: order.place, result: success}
            - {subtree: fight_from_here, repeat: forever, timeout: 5s, result: success}
            - order_done
        - name: go where you point
          while: known(player.mark)
          subtree: stay_by
          with: {spot: player.mark, reach: slack}

    - name: leader
      note: A follower waits for your move. Against the clock it may start, but never leaves you far behind.
      while: following and turret.asleep
      selector:
        - {name: your move, while: not player.has_moved and not known(time_left), do: duck}
        - name: let you catch up
          if: >-
            leans(tactics, flank) and (player.crouched or not player.moving)
            and distance(player, turret) > turret.distance + 4
          until: distance(player, turret) < turret.distance + 3
          subtree: fight_from_here

    - name: aggression
      while: turret.asleep or turret.health == 0 or me.still_for > 2
      selector:
        - name: creep in
          note: It creeps if it is following a player who does, or if there is no clock to race.
          while: >-
            turret.asleep and turret.distance > 3 and leans(aggression, stealth) and leans(tactics, flank)
            and (following and player.crouched or not known(time_left))
          do: sneak
          at: turret.back
        - {subtree: hunt, if: 'turret.health == 0 and leans(tactics, flank)'}
        - name: find a shot
          if: not following and enemies > 0 and not known(targets.nearest) and me.still_for > 2
          subtree: hunt
          with: {foe: turret.place if turret.health > 0 else threat.place, range: 15}

    - name: tactics
      selector:
        - name: at its back
          while: leans(tactics, flank) and turret.health > 0
          selector:
            - subtree: circle
            - name: on the far side
              if: me.index > 0
              subtree: take_cover_near
              with:
                centre: turret.place + (turret.place - player.place) * 3 / distance(player, turret)
            - {name: close in, if: me.index == 0, subtree: hunt, with: {foe: turret, range: 4}}
            - {name: stand and fight, if: me.index == 0, do: pop_out}
        - name: at your side
          note: A leader goes ahead to the close cover on your side of the turret.
          while: leans(tactics, together) and enemies > 0
          subtree: take_cover_near
          with:
            centre: >-
              player.place if following or turret.health == 0 else
              turret.place + (player.place - turret.place) * 3 / distance(player, turret)
            reach: slack
            creep: turret.asleep and leans(aggression, stealth)

    - name: accuracy
      subtree: fight_from_here

background:
  - name: who leads
    note: With no opinion yet, it takes the lead only against the clock.
    cooldown: 0.3
    set:
      following: leans(leader, follow) or opinion.leader == 1 and not known(time_left)
  - name: fire at will
    if: not me.down and (not me.crouched or threat.distance < 4)
    sequence:
      - subtree: take_aim
      - {do: fire, at: target, with: {accuracy: 1, shots: 1}}
  - name: call you in
    note: Close to the turret, and where you would plant a flag yourself. If you miss, closer still.
    if: not (known(me.mark) or distance(player, flag) < 1.5 or following or me.down) and turret.health > 0
    cooldown: 2
    sequence:
      - propose: mark
      - pick_location: flags
        where: >-
          distance(it, turret) < 5 and sees(it, turret)
          and (tile(it).cover == 1 or opinion.accuracy > 1.4 and not known(threat))
        score: 10 * it.likeness - 3 * distance(it, turret) - distance(it, player)
      - set: {flag: plan.place}
      - {say: There's your kind of spot., if: plan.likeness > 0.4, topic: flagging, every: 60s, result: success}
      - perform
  - {subtree: remarks, cooldown: 1}

subtrees:
  stay_by:
    params: {spot: me.place, reach: 2}
    tree:
      selector:
        - subtree: take_cover_near
          with: {centre: spot, reach: reach, creep: turret.asleep and player.crouched}
        - subtree: fight_from_here

  take_aim:
    tree:
      note: >-
        It wakes the turret from where it can still get round the back, but not under orders, nor
        as a follower while you crouch.
      if: >-
        not turret.asleep or not (known(order.name) or known(player.mark) or following and player.crouched)
        and (turret.distance < 7 or not following and me.still_for > 1)
      subtree: pick_out_a_foe
      with: {guard: 'leans(accuracy, sharp)', spare: 'leans(accuracy, modest)'}

  fight_from_here:
    tree:
      reactive: false
      selector:
        - subtree: make_room
        - name: in your rhythm
          note: In cover it ducks, pops out and fires as you would, but never holds its fire for long.
          if: tile(me).cover > 0 and turret.health > 0 and not turret.asleep and me.fired_ago < 1.5
          sequence:
            - subtree: take_aim
            - selector:
                - {name: follow through, ngram_shortcut: combos, among: [fire, duck], max_chain: 1}
                - name: as you would
                  ask_learned_classifier: habits
                  among: [pop_out, fire, duck]
                  min_confidence: opinion.accuracy / 3
            - {perform: , at: target, with: {accuracy: 1}}
        - name: lie low
          while: turret.asleep and me.has_cover and (following or known(order.name)) and player.crouched
          do: duck
        - {name: stand, do: pop_out}

  remarks:
    tree:
      note: It speaks of an opinion once, as the player does what has plainly formed it.
      result: success
      selector:
        - {say: Taking cover!, if: recovering and me.hit_ago < 1.5, priority: 1, topic: hurt, every: 20s}
        - {say: After you., if: following and not player.has_moved and me.still_for > 1.5, topic: wait, every: 20s}
        - cooldown: forever
          sequence:
            - {on_event: alarm, if: opinion.leader < 0.8, within: 2s}
            - say: You're always up front, so I'll follow.
        - cooldown: forever
          sequence:
            - {on_event: player_waits, if: opinion.leader > 1.4, within: 2s}
            - say: You hang back, so I'll lead.
        - cooldown: forever
          sequence:
            - {on_event: player_hits, if: opinion.accuracy < 0.7, within: 2s}
            - say: Good shooting. The kills are yours.
        - cooldown: forever
          sequence:
            - {on_event: player_misses, if: opinion.accuracy > 1.4, within: 2s}
            - say: Get in closer. I'll cover you.
