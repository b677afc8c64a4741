game: towers
description: Lesson 2. A sequence does one thing after another, in a real game.

tree:
  selector:
    - name: build a tower
      if: can_afford.tower
      sequence:
        - do: build_tower
          at: sites.tower
        - do: repair_tower
          at: me.last_site
        - say: That makes {total.towers} towers.
    - name: earn
      do: mine
    - wait: 1
