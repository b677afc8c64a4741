game: caves
description: Imitation alone. It keeps near you and rests when you would; a forest and 2-grams choose the rest.

include: [caves/moves]
start_with: caves/habits

variables:
  pressed: false  # As it last chose: whether a zombie was close, and its health.
  health_then: 1
  rests_at: 0.5  # The health at which you rest.

events:
  - {event: player_rests, set: {rests_at: 0.8 * rests_at + 0.2 * event.health}}

learners:
  habits:
    classifier: forest
    # Counts that only grow, such as the floor seen, would tell it what you did last and no more.
    features:
      - me.health
      - me.zombies_near
      - me.zombie_distance
      - me.spawner_distance
      - me.tree_distance
      - me.mine_distance
      - me.choke_distance
      - can_afford_tower
      - gold
      - wood
  combos: {ngram: 2}
  places: {relative_to: player}

tree:
  selector:
    - name: no lower than you go
      note: You seldom let your health fall further, so the classifier has seen nothing of what to do there.
      if: me.health < rests_at
      reactive: false
      selector:
        - {if: me.zombie_distance < 4, cooldown: 1.5, subtree: run_away}
        - {while: not me.zombie_distance < 2.2, do: rest}
        - {do: attack, at: nearest_zombie, timeout: 1.5}

    - name: keep near
      note: What you do is safe with company. It copies no expeditions of its own.
      if: me.centre_distance > 7 and not me.zombie_distance < 2
      while: me.centre_distance > 3 and not me.zombie_distance < 1.5
      do: move
      at: player

    - name: copy the player
      interrupts: false
      sequence:
        - set: {pressed: me.zombie_distance < 3, health_then: me.health}
        - name: choose an action
          selector:
            - {ngram_shortcut: combos, if: not pressed}
            - ask_learned_classifier: habits
        - name: do it, until things change
          note: You break off a job when a zombie comes or a blow lands, so it asks again then too.
          until: me.zombie_distance < 3 and not pressed or me.health < health_then
          reactive: false
          selector:
            - name: its own fight
              note: The choice was made about the zombies near it, and not those near you.
              if: plan.action == attack and me.zombies_near > 0
              perform:
              at: nearest_zombie
            - name: its own escape
              if: plan.action == move and me.zombies_near > 0
              subtree: run_away
              with: {run: 8}
            - name: round the player
              sequence:
                - pick_location: places
                  where: distance(it, sites.centre) < 7 or plan.action == player.action or player.gone
                - name: leave chores to whoever has them
                  selector:
                    - check: plan.action == attack or plan.action == destroy_spawner
                    - claim
                - ask_player:
                  except: [attack, destroy_spawner, mine_gold, chop_wood, repair, explore, move, rest, wait]
                - perform

    - name: default
      wait: 0.5
