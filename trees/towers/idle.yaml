game: towers
description: Stands still. The baseline for what the player's own work is worth.

tree:
  name: stand still
  wait: 1
