game: towers
description: A yard with a beat for a guard, and skeletons who come for you.
gold: 500
waves: {first_after: 10, kinds: [skeleton, archer]}
arrivals: {first: 0, every: 600}
routes:
  beat: [[3, 1], [8, 1], [8, 7], [3, 7]]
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
