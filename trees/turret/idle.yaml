game: turret
description: Stands still. The baseline for what the player can do alone.

tree:
  name: stand still
  wait: 1
