game: towers
description: One tree for a squad of three. The level ford.yaml gives each a role.
# pardner play squad.yaml --level ford.yaml

variables:
  role: {one_of: [miner, lookout, mason]}

shared:
  alarm: false

tree:
  selector:
    - name: lookout
      if: role == lookout
      selector:
        - name: raise the alarm
          if: not shared.alarm and me.enemy_distance < 8
          sequence:
            - say: Here they come!
            - set: {shared.alarm: true}
        - name: all clear
          if: shared.alarm and total.enemies == 0
          sequence:
            - say: All clear.
            - set: {shared.alarm: false}
        - {name: fall back, while: shared.alarm, subtree: stand, with: {spot: level.shelter}}
        - {name: keep watch, subtree: stand, with: {spot: level.post}}
    - name: mason
      if: role == mason
      selector:
        - {name: mend, interrupts: false, if: known(weakest.tower), do: repair_tower, at: weakest.tower}
        - name: fortify
          interrupts: false
          if: not shared.alarm and can_afford.tower
          do: build_tower
        - wait: 1
    - name: miner
      if: role == miner
      selector:
        - {name: take cover, while: shared.alarm, subtree: stand, with: {spot: level.shelter}}
        - {name: dig, do: mine}
        - wait: 1
    - wait: 1

subtrees:
  stand:
    params: {spot: }
    tree:
      sequence:
        - {do: move, at: spot}
        - {wait: 1, repeat: forever}
