game: towers
description: Pure imitation. Does what you would do, where you would do it, and nothing else.

variables:
  sure: 30%  # The confidence that it needs before it acts.

learners:
  habits: {classifier: forest}
  combos: {ngram: 2}
  places: {locate_by: [gold, wave]}

tree:
  selector:
    - name: copy the player
      interrupts: false
      sequence:
        - name: choose an action
          selector:
            - ngram_shortcut: combos
              note: What nearly always comes next, such as the repair of a new tower.
              max_chain: 4
            - ask_learned_classifier: habits
              note: What the player did in states like this one. When unsure, it saves its gold.
              min_confidence: sure
        - pick_location: places
        - claim
        - ask_player:
          except: [repair_tower, repair_wall, repair_trench, mine, heal, move, wait]
        - perform

    - name: default
      wait: 1
