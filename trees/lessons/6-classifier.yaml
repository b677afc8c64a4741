game: towers
description: Lesson 6. A classifier learns what you would do, and a placer learns where.

learners:
  habits: {classifier: knn}
  spots: {placer: auto}

tree:
  selector:
    - name: copy you
      interrupts: false
      sequence:
        - ask_learned_classifier: habits
          min_confidence: 20%
          except: [move, wait]
        - pick_location: spots
        - claim
        - ask_player:
          patience: 3s
        - perform
    - wait: 1
