game: towers
description: Study set-up. As `random`, but mostly towers and walls, and nearer the town.
player: constrained-random

gold: 1200
waves: {first_after: 600}
arrivals: {first: 60, every: 60, after: first_wave}
player_dies_after: 60

map: |
  H.....................,E
  ,.....................,E
  ,.....................,E
  ,.....................,E
  T.....................,E
  T.....................,E
  T..P..................,E
  T.....................,E
  ,.....................,E
  ,.....................,E
  ,.....................,E
  Q.....................,E
