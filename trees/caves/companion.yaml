game: caves
description: Keeps you company, takes up your way of playing, and finishes the job if you fall.

include: [common/imitation, caves/opinions]

variables:
  leash: 6  # A follower comes back when it is this many tiles from you. A leader goes twice as far.

learners:
  combos: {ngram: 2, above: 60%}
  places: {relative_to: player}

tree:
  selector:
    - name: self-preservation  # allow: dithering
      note: Only this branch breaks off a job.
      selector:
        - name: fall back
          note: It stays within your call. With you gone it runs sooner, and further.
          if: me.zombie_distance < 3
          cooldown: 2
          sequence:
            - selector:
                - check: player.gone and me.health < 0.6
                - consult_opinion: self_preservation
                  above: 2 * me.health
            - check: known(sites.haven if player.gone else sites.refuge)
            - do: move
              at: sites.haven if player.gone else sites.refuge
        - name: dodge  # allow: dithering
          note: Out of reach as the blow falls, and straight back in. It only looks like dithering.
          if: me.blow_coming and (player.gone or opinion.self_preservation > 2 * me.health)
          sequence:
            - check: known(sites.sidestep)
            - {do: move, at: sites.sidestep, until: not me.blow_coming}
        - name: fight back
          interrupts: false
          if: me.zombie_distance < 1.7 and not (me.action == attack or me.action == destroy_spawner)
          do: attack
          at: nearest_zombie
        - name: recover
          note: Badly hurt, it goes back to no fight, however near.
          while: not me.zombie_distance < 1.7
          sequence:
            - consult_opinion: self_preservation
              above: 2 * me.health
            - do: rest

    - name: leader
      interrupts: false
      reactive: false
      selector:
        - name: catch up
          if: me.centre_distance > leash * (2 if leans(leader, lead) else 1)
          until: me.centre_distance < 3
          selector:
            - {do: move, at: player}
            - {do: move, at: sites.centre}
        - name: carry on
          note: With you gone, there is nobody to wait for.
          if: player.gone and (me.spawner_distance < 3 or not me.zombie_distance < 3)
          reactive: false
          selector:
            - name: regroup
              if: min(me.health, party_health) < 0.8
              while: not me.zombie_distance < 3
              reactive: false
              selector:
                - {name: get fit, if: me.health < 1, do: rest}
                - {name: rejoin the others, if: me.centre_distance > 3, do: move, at: sites.centre}
                - {name: stand guard, if: me.zombies_near == 0, wait: 0.5}
            - name: storm it
              note: A strike hits the guards too, so it stays at the spawner once it is there.
              do: destroy_spawner
              at: spawner
              until: me.zombie_distance < 3 and me.spawner_distance > 2
            - {do: explore, at: sites.ahead, until: me.zombie_distance < 3}
            - {name: cut a way through, do: chop_wood}
            - {name: dig a way through, do: mine_gold}
        - name: scout ahead
          cooldown: 8
          sequence:
            - consult_opinion: leader
              is: lead
            - check: found.spawners == 0 and me.zombies_near + player.zombies_near == 0
            - {propose: explore, at: sites.ahead}
            - claim
            - say: This way!
            - perform

    - name: aggression
      interrupts: false
      reactive: false
      selector:
        - name: hunt spawners
          if: me.spawner_distance < 2 * leash and not me.zombie_distance < 3
          until: me.zombie_distance < 1.7 and me.spawner_distance > 2
          sequence:
            - consult_opinion: aggression
              is: action
            - {do: destroy_spawner, at: spawner}
        - name: dig in
          cooldown: 6
          sequence:
            - consult_opinion: aggression
              is: stealth
            - name: chores
              while: me.zombies_near + player.zombies_near == 0
              reactive: false
              selector:
                - name: fortify a choke point
                  if: can_afford_tower
                  cooldown: 20
                  sequence:
                    - {propose: build_tower, at: sites.tower}
                    - subtree: carry_out
                - {name: mend, do: repair, at: sites.damaged}
                - {name: dig, if: gold < 2 * price.tower_gold, do: mine_gold, at: sites.mine}
                - {name: chop, if: wood < 2 * price.tower_wood, do: chop_wood, at: sites.tree}

    - name: tactics
      note: Takes up its place as a fight begins, and now and then on the march.
      interrupts: false
      if: not player.gone
      cooldown: 5
      timeout: 3
      reactive: false
      selector:
        - name: stay close
          if: leans(tactics, together) and me.centre_distance > 2.5
          do: move
          at: sites.beside
        - name: circle round
          if: leans(tactics, flank)
          do: move
          at: sites.flank

    - name: accuracy
      note: A modest companion leaves lone zombies to you, but takes its share of a crowd.
      interrupts: false
      if: distance(threat, sites.centre) < 2 + 3 * opinion.accuracy
      sequence:
        - selector:
            - check: player.gone or player.zombies_near >= 3 or player.health < 0.4
            - consult_opinion: accuracy
              chance: true
        - {do: attack, at: threat}

    - name: default
      reactive: false
      selector:
        - name: copy the player
          note: Whom to fight and where to walk are for the opinions above.
          while: me.zombies_near + player.zombies_near == 0 or me.action == destroy_spawner
          sequence:
            - name: choose an action
              selector:
                - ngram_shortcut: combos
                  max_chain: 2
                  except: [attack, explore, move]
                - ask_learned_classifier: habits
                  min_confidence: 10%
                  except: [attack, explore, move]
            - pick_location: places
              near: sites.centre
              within: 2 * leash
            - claim
            - ask_player:
              except: [destroy_spawner, mine_gold, chop_wood, repair, rest, wait]
            - perform
        - wait: 0.5
