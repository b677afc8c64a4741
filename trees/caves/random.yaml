game: caves
description: Draws each action by lot, and never asks. Shows what good choices are worth.

tree:
  name: do anything
  note: The game picks the place. An action that has none fails, and another is drawn.
  random:
    - do: attack
    - do: destroy_spawner
    - do: mine_gold
    - do: chop_wood
    - do: build_tower
    - do: build_wall
    - do: repair
    - do: explore
    - do: move
    - do: rest
    - do: wait
