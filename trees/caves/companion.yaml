game: caves
description: Keeps to you or scouts ahead as you seem to want, and takes up your way of playing.

include: [common/imitation, caves/opinions, caves/moves]
start_with: caves/habits

variables:
  leash: 6  # A follower works within twice this many tiles of you, and fights at your side within it.
  roam: 200  # A leader goes up to this much further, as the opinion grows.
  reach: 12  # What those come to now.
  site: {type: place}
  gathered: {type: text}  # What you were last seen to gather.

learners:
  combos: {ngram: 2, above: 60%}
  spots: {placer: auto}

orders:
  follow: {key: f, reply: Right behind you.}
  hold: {key: h, at: place, reply: Holding.}
  go: {key: g, at: place, label: Go there, reply: On my way.}

events:
  - event: player_works
    if: event.action in [mine_gold, chop_wood]
    set: {gathered: event.action}

background:
  - set:
      reach: 999 if player.gone else 2 * leash + roam * max(0, opinion.leader - 1)

tree:
  selector:
    - name: self-preservation  # allow: dithering
      selector:
        - subtree: dodge
        - name: fall back
          if: me.zombie_distance < 3 and me.health < 0.4
          cooldown: 1
          sequence:
            - {consult_opinion: self_preservation, above: 2 * me.health}
            - subtree: run_away
        - name: recover
          while: not me.zombie_distance < 2.5
          sequence:
            - {consult_opinion: self_preservation, above: 2 * me.health - (0.4 if me.zombies_near == 0 else 0)}
            - {if: me.health < 1, do: rest}
        - name: fight back
          note: While it storms a spawner there is no need, as each strike hits the guards too.
          if: >-
            me.zombie_distance < 1.7
            and (known(order.name) or not (me.spawner_distance < 3.5 and distance(me, storming) < 3.5))
          while: me.zombie_distance < 2.5
          do: attack
          at: nearest_zombie

    - name: orders  # allow: dithering
      while: known(order.name)
      selector:
        - name: go there
          if: order.name == go
          sequence:
            - name: as near as there is floor
              result: success
              sequence:
                - {find: site, among: "around(order.place, 3)", where: "can(move, it)"}
                - {do: move, at: site, repeat: forever, until: "distance(me, site) < 1"}
            - order_done
        - name: to my post
          if: order.name == hold and distance(me, order.place) > 1.5
          do: move
          at: order.place
        - {name: to heel, if: order.name == follow and me.centre_distance > 3, do: move, at: player}
        - {name: stand by, wait: 0.5}

    - name: leader
      note: Comes back from beyond its reach, but does not walk out on a siege.
      interrupts: false
      if: me.centre_distance > reach + leash and not me.spawner_distance < leash
      while: me.centre_distance > reach / 2
      do: move
      at: player

    - name: aggression
      if: found.spawners > 0
      sequence:
        - name: choose a spawner
          note: A stealthy follower waits for you to begin.
          subtree: choose_spawner
          with:
            within: >-
              999 if player.action == destroy_spawner else
              0 if leans(aggression, stealth) and reach <= 2 * leash else reach + leash
        - name: put up a tower, if you build them
          if: not me.zombie_distance < 3
          result: success
          at_most: 1
          sequence:
            - {subtree: choose_siege_site, into: {site: site}}
            - propose: build_tower
            - pick_location: spots
              near: site
              within: 2
              where: distance(it, storming) <= 4.5 and sees(storming, it) and it.likeness > 0
            - {say: "A tower first, as you build them.", topic: towers, every: 90s}
            - {subtree: carry_out, with: {patience: 2}}
        - {name: storm it, do: destroy_spawner, at: storming}

    - name: tactics
      note: Takes up its place as a fight begins.
      interrupts: false
      if: player.zombies_near > 0 and me.centre_distance < leash and me.centre_distance > 2.5
      cooldown: 10
      timeout: 2
      subtree: take_station
      with:
        gap: 4 if leans(tactics, flank) else 1.5

    - name: accuracy
      note: A modest companion leaves lone zombies to you, but takes its share of a crowd.
      interrupts: false
      if: me.centre_distance < leash and distance(threat, player) < 2 + 3 * opinion.accuracy
      sequence:
        - selector:
            - check: player.zombies_near >= 3 or player.health < 0.4
            - {consult_opinion: accuracy, chance: true}
        - {do: attack, at: threat}

    - name: default
      reactive: false
      selector:
        - name: finish your wall
          while: me.zombies_near == 0
          sequence:
            - on_event: player_works
              if: event.action == build_wall
              within: 6s
            - propose: build_wall
            - {pick_location: spots, near: event.place, within: leash, score: it.likeness}
            - check: plan.pattern in [line, gap, pattern, corner] and distance(me, plan.place) < 2 * leash
            - {say: I'll carry on your wall., topic: walls, every: 30s}
            - {subtree: carry_out, with: {patience: 2}}
        - name: copy the player
          note: Only chores that are at hand. A leader has less time for them.
          if: not player.gone and me.centre_distance < 2 * leash
          while: me.zombies_near == 0
          cooldown: 20 if leans(leader, lead) else 0
          sequence:
            - name: choose an action
              selector:
                - {ngram_shortcut: combos, max_chain: 2, among: &chores [mine_gold, chop_wood, build_tower, build_wall, repair]}
                - {ask_learned_classifier: habits, min_confidence: 20%, among: *chores}
            - {pick_location: spots, near: me, within: "3.5 if leans(leader, lead) else leash"}
            - claim
            - say: ["You gather, so I will too.", "I'll fetch some, as you do."]
              if: plan.action == gathered
              result: success
              topic: copying
              every: 60s
            - {ask_player: , patience: 2, except: [mine_gold, chop_wood, repair]}
            - perform
        - name: scout
          note: While you are on the move, even a follower makes for the edge that is nearest to you.
          subtree: scout
          with:
            within: max([reach, distance(player, sites.ahead) + 3 if player.still_for < 1 else 0])
            spread: 1 + opinion.tactics / 2
        - name: all is explored
          if: reach > 2 * leash and not known(sites.ahead)
          reactive: false
          selector: [do: destroy_spawner, do: chop_wood, do: mine_gold]
        - {name: hunt, if: "leans(aggression, action) and me.zombies_near > 0", do: attack, at: nearest_zombie}
        - name: gather
          if: leans(aggression, stealth)
          while: me.zombies_near + player.zombies_near == 0
          reactive: false
          selector: [{do: repair}, {if: gold < 3 * wood, do: mine_gold}, {do: chop_wood}]
        - {name: keep up, if: me.centre_distance > 3, do: move, at: player}
        - wait: 0.2
