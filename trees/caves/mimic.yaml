game: caves
description: Imitation alone. A forest and 2-grams choose every action, round wherever you are.

learners:
  habits: {classifier: forest}
  combos: {ngram: 2}
  places: {relative_to: player}

tree:
  reactive: false
  selector:
    - name: copy the player
      sequence:
        - name: choose an action
          selector:
            - ngram_shortcut: combos
            - ask_learned_classifier: habits
        - pick_location: places
        - name: leave chores to whoever has them
          selector:
            - check: plan.action == attack or plan.action == destroy_spawner
            - claim
        - ask_player:
          except: [attack, destroy_spawner, mine_gold, chop_wood, repair, explore, move, rest, wait]
        - perform

    - name: default
      wait: 0.5
