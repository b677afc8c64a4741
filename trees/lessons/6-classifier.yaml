game: towers
description: Lesson 6. A classifier learns what you would do, and a locator learns where.

learners:
  habits: {classifier: knn}
  places: {locate_by: [gold]}

tree:
  selector:
    - name: copy you
      interrupts: false
      sequence:
        - ask_learned_classifier: habits
          min_confidence: 20%
          except: [move, wait]
        - pick_location: places
        - claim
        - ask_player:
          patience: 3s
        - perform
    - wait: 1
