game: towers
description: Lesson 11. Carry on the player's shape, leave its gaps, and stop when it is finished.

variables:
  sure: 50%  # The chance that you want a piece, before it is built. Try 20%, and 90%.

learners:
  spots: {placer: auto}

tree:
  selector:
    - name: carry on your shape
      interrupts: false
      sequence:
        - propose: build_wall
        - pick_location: spots
          where: it.wanted >= sure
          score: it.wanted
        - claim
        - perform
    - wait: 1
