game: towers
description: Lesson 7. An opinion of the player lets the companion make up for what you lack.

opinions:
  upkeep:
    poles: [tidy, careless]
    observe:
      - event: player_works
        if: event.action == build_tower
        change: 0.15
        note: you built a tower
      - event: player_works
        if: event.action == repair_tower
        change: -0.1
        note: you repaired one

tree:
  selector:
    - name: clear up after you
      interrupts: false
      sequence:
        - consult_opinion: upkeep
          is: careless
        - propose: repair_tower
          at: weakest.tower
        - claim
        - perform
    - name: earn
      do: mine
    - wait: 1
