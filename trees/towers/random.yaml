game: towers
description: Does anything, anywhere, without asking. The baseline for what learning is worth.

variables:
  spot: {type: place}

tree:
  sequence:
    - name: pick a tile
      set:
        spot: place(random(0, landmarks.corner.x), random(0, landmarks.corner.y))
    - name: do anything
      note: An action on a building goes to one that it suits. If there is none, another is drawn.
      random:
        - {do: build_tower, at: spot}
        - {do: build_wall, at: spot}
        - {do: build_trench, at: spot}
        - {do: move, at: spot}
        - do: repair_tower
        - do: repair_wall
        - do: repair_trench
        - do: damage_upgrade
        - do: range_upgrade
        - do: slow_upgrade
        - do: aoe_upgrade
        - do: upgrade_ability
        - do: upgrade_fire_rate
        - do: delete_tower
        - do: mine
        - do: heal
        - do: wait
