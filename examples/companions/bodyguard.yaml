game: towers
description: Keeps a slot behind you, on its own side, and steps out of your way when you turn.
variables: {spot: {type: place}}
define:
  ahead: otherwise(heading(player), place(1, 0))
  slot: player + 2 * turned(ahead, 150 if me.index % 2 == 0 else -150)
  in_the_way(p): distance(p, player) < 4 and not angle(ahead, direction(player, p)) > 45
tree:
  selector:
    - name: take my slot
      if: distance(me, slot) > 1 or in_the_way(me)
      timeout: 0.5s  # You will have moved on by then.
      sequence:
        - find: spot
          among: around(player, 4)
          where: not in_the_way(it) and can(move, it)
          score: -distance(it, slot)
        - {do: move, at: spot}
    - {name: stand guard, wait: 1}
