game: towers
description: Three moods. It is quick to take fright and slow to calm down, so they don't flicker.

define:
  hurt: me.health < 0.4
  safe: otherwise(me.enemy_distance, 99) > 9

tree:
  states:
    - name: calm
      selector: [do: mine, wait: 1]
      to: [{state: panicked, if: hurt}, {state: alert, if: me.enemy_distance < 6}]
    - name: alert
      sequence: [{do: move, at: player, result: success}, wait: 1]
      to: [{state: panicked, if: hurt}, {state: calm, if: safe, for: 3s}]
    - name: panicked
      do: heal
      to: [{state: alert, ends: success}]
