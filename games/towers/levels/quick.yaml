game: towers
description: A companion joins after 20 seconds and another each minute, and you stay to the end.

gold: 400
waves: {first_after: 30}
arrivals: {first: 20, every: 60}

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
