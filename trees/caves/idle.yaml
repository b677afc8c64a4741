game: caves
description: Never leaves the doorstep. Shows how the player would fare alone.

tree:
  name: stay put
  wait: 1
