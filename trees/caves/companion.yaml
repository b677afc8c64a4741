game: caves
description: Stays near you, joins your fights, and takes up the work that you do or leave undone.
include: [caves/opinions, caves/moves, caves/orders]
asks_per_tick: 1  # This keeps each tick short.

variables:
  independence: 0.5  # At 0 it keeps to heel and only copies you. At 1 it ranges wide and starts fights.

learners:
  habits: {classifier: auto}
  combos: {ngram: 2, above: 60%}
  spots: {placer: auto}

define:
  heel: 3        # With nothing to do, it walks up to you once you are this many tiles away.
  leash: 5       # how far from you it may always go, and looks for chores
  roam: 10       # how much further, for each point of `leader`, at full independence
  flank_gap: 4   # how far from you it stands when it circles round
  at_spawner: 3  # This near to the spawner that it is storming, it finishes the job.
  patience: 6    # how many seconds you stand idle before it comes back
  crowd: 3       # so many zombies that it always helps
  plenty: 2      # It stops gathering for you at this many towers' worth.
  likely: 0.2    # the chance that you would do a chore now, from which it does
  sure: 0.5      # the chance that you want a wall there, from which it offers one

  hurt: me.health < opinion.self_preservation / 2
  zombie_within(tiles): me.zombie_distance < tiles
  quiet: me.zombies_near + player.zombies_near == 0 and not player.gone
  you_wait: player.still_for > patience and not known(player.action) and not player.gone
  you_storm: player.action == destroy_spawner or distance(player, spawner) < siege
  you_set_out: known(otherwise(player_last(explore), player_last(move)))
  avenging: player.gone and you_set_out
  reach: anywhere if avenging else leash if you_wait else leash + roam * independence * opinion.leader
  strayed: me.centre_distance > reach + heel or you_wait and not sees(me, player)
  eager: known(player_last(destroy_spawner)) and opinion.aggression > 2 * (1 - independence)
  storming_now: distance(me, storming) < at_spawner and me.spawner_distance < at_spawner and not known(order.name)
  twice(cost, logs): gold >= 2 * cost and wood >= 2 * logs  # enough to leave you the same
  built_up(p): any(tile(each).holds in [wall, tower] for each in around(p, elbow_room))
  harmless(p): plan.action != build_tower or twice(price.tower_gold, price.tower_wood) and not built_up(p)
  short_of_gold: plan.action == mine_gold and gold < plenty * price.tower_gold
  short_of_wood: plan.action == chop_wood and wood < plenty * price.tower_wood
  neglected: player_share(mine_gold) + player_share(chop_wood) == 0 and plan.action != repair

tree:
  selector:
    - name: self-preservation  # allow: dithering
      selector:
        - subtree: dodge
        - {name: falling back, if: hurt and zombie_within(safe), cooldown: 1, subtree: run_away}
        - {name: resting, if: hurt, while: not zombie_within(blow_reach), do: rest}
        - name: fighting back
          if: zombie_within(blow_reach) and not storming_now
          while: zombie_within(safe)
          do: attack
          at: nearest_zombie

    - {name: orders, subtree: obey}

    - name: leader
      interrupts: false
      if: strayed and not storming_now
      sequence: [{name: coming back to you, until: me.centre_distance < heel, do: move, at: sites.centre}]

    - name: aggression
      if: found.spawners > 0 and (you_storm or eager or avenging)
      sequence:
        - {subtree: choose_spawner, with: {within: reach + siege}}
        - {name: to clear the cave, do: destroy_spawner, at: storming}

    - name: tactics
      interrupts: false
      if: player.zombies_near > 0 and heel < me.centre_distance < reach
      cooldown: 10
      timeout: 2
      selector:
        - {name: circling round, if: "leans(tactics, flank)", subtree: take_station, with: {gap: flank_gap}}
        - {name: closing up beside you, subtree: take_station}

    - name: accuracy
      if: player.zombies_near > 0 and me.centre_distance < reach
      interrupts: false
      sequence:
        - selector: [check: player.zombies_near >= crowd, {consult_opinion: accuracy, chance: true}]
        - {name: fighting beside you, do: attack, at: threat}

    - name: work
      reactive: false
      selector:
        - name: carrying on your wall
          if: twice(price.wall_gold, price.wall_wood)
          while: quiet
          sequence:
            - propose: build_wall
            - {pick_location: spots, within: reach, where: it.wanted >= sure, score: it.wanted}
            - {say: I'll carry on your wall., topic: walls, every: 30s}
            - subtree: carry_out
        - name: working as you do
          while: quiet and you_set_out
          sequence:
            - selector:
                - {ngram_shortcut: combos, among: &chores [mine_gold, chop_wood, repair], max_chain: 2}
                - {ask_learned_classifier: habits, among: [mine_gold, chop_wood, repair, build_tower], min_confidence: likely}
            - {pick_location: spots, near: player, within: leash, where: harmless(it)}
            - subtree: carry_out
        - name: doing what you leave
          if: independence > 0 and you_set_out
          while: quiet
          sequence:
            - {ask_learned_classifier: habits, role: complement, among: *chores, min_examples: 5}
            - {pick_location: spots, near: player, within: leash, where: short_of_gold or short_of_wood or plan.action == repair}
            - {say: "I'll do the gathering.", if: neglected, topic: gaps, every: 120s, result: success}
            - subtree: carry_out
        - {name: scouting ahead, if: you_set_out and not you_wait, subtree: scout, with: {within: reach}}
        - {name: cutting a way through, if: avenging, selector: [do: chop_wood, do: mine_gold]}
        - {name: keeping up, if: me.centre_distance > heel, do: move, at: sites.centre}
        - {name: keeping watch, wait: 0.5}

subtrees:
  carry_out:
    tree: {sequence: [claim, {ask_player: , patience: 2s, except: *chores}, perform]}
