game: towers
description: A companion joins every three minutes. When the second does you die, and they carry on.

gold: 400
waves: {first_after: 45}
arrivals: {first: 180, every: 180, after: first_wave}
player_dies_after: 360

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
