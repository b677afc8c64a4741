game: towers
description: Lesson 10. It expects what you will do, and sees to what you leave undone.

learners:
  habits: {classifier: auto}

tree:
  selector:
    - name: earn for your next tower
      interrupts: false
      if: player_next(habits, build_tower) > 0.5 and gold < price.tower
      do: mine
    - name: fill your gaps
      interrupts: false
      sequence:
        - ask_learned_classifier: habits
          role: complement
          among: [repair_tower, repair_wall, mine]
          min_confidence: 70%
        - claim
        - perform
    - wait: 1
