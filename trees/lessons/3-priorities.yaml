game: towers
description: Lesson 3. Which branch may interrupt which.

define:
  hurt: me.health < 0.9

tree:
  selector:
    - name: stay alive
      if: hurt
      do: heal
    - name: mend
      interrupts: false
      if: known(weakest.tower)
      do: repair_tower
      at: weakest.tower
    - name: earn
      do: mine
    - wait: 1
