format: 1
game: towers
arrivals: {first: 0, every: 5}
routes:
  beat: [[2, 1], [9, 1], [9, 3]]
companions:
  - {name: Gus, variables: {pause: 0.5}}
map: |
  H............,E
  ,............,E
  T.P..........,E
  ,............,E
  Q............,E
