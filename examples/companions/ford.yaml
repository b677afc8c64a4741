game: towers
description: A ford between two ridges, held by a lookout, a mason and a miner.
gold: 500
waves: {first_after: 10, kinds: [zombie, skeleton]}
arrivals: {first: 0, every: 0}
places:
  post: [11, 2]
  shelter: [1, 1]
companions:
  - {name: Lou, tree: squad.yaml, variables: {role: lookout}}
  - {name: May, tree: squad.yaml, variables: {role: mason}}
  - {name: Mo, tree: squad.yaml, variables: {role: miner}}
map: |
  H........##......,E
  ,........##......,E
  ,................,E
  ,................,E
  T.P..............,E
  T................,E
  ,................,E
  ,........##......,E
  Q........##......,E
