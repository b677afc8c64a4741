# Every number in Lord of Caves. Distances are in tiles and times in seconds.

people:
  health: 100
  speed: 4.5
  sight: 7
  reach: 1.7            # of a strike, and of any work
  player_damage: 20
  companion_damage: 15
  strike_every: 0.5
  healing: 9            # health a second, while resting
  limps_for: 0.6        # after being hit
  limping_speed: 0.6

jobs:
  stint: 4              # the longest spell of walking or fighting
  errand: 10            # the longest walk to a piece of work
  leash: 14             # how far from the player companions look for work
  seconds: {mine_gold: 1.5, chop_wood: 1.5, build_tower: 2, build_wall: 0.8, repair: 1.5, knock: 0.8, wait: 1}

things:
  tree: {health: 150, loads: 3, wood: 10}
  mine: {health: 400, loads: 4, gold: 20}
  spawner: {health: 1100, gold: 60}
  house: {health: 1}
  tower: {health: 90, gold: 120, wood: 40, sight: 6}
  wall: {health: 130, gold: 25, wood: 15, sight: 2}

# With no zombie in range, a tower shoots at a spawner.
towers: {damage: 9, range: 4.5, reload: 0.8}

# `from_menace`: the menace is the raids so far, plus two for each spawner destroyed.
zombies:
  shambler: {health: 55, speed: 2.2, damage: 9, gold: 4, wood: 1, share: 6, from_menace: 0}
  runner: {health: 30, speed: 4.2, damage: 6, gold: 5, wood: 1, share: 3, from_menace: 2}
  brute: {health: 170, speed: 1.7, damage: 22, gold: 15, wood: 5, share: 1.5, from_menace: 5}

horde:
  most: 70              # then only raiders and guards are spawned
  spawner_menace: 2
  smell: 9              # they hunt whoever is this near, on foot
  reach: 1.5            # they raise their arms at whoever is this near
  blow_reach: 1.75      # and the blow lands on whoever still is this near
  wind_up: 0.4          # time to step back from a blow
  blow_every: 1.3
  detour: 6             # they break through an obstacle if the way round is this much longer
  roaming_speed: 0.5
  roams_within: 8
  tougher: 0.025        # the share of health added for each point of menace

spawners:
  every: 12
  brood: 4
  alarmed_for: 4        # after a blow
  alarmed_every: 2.6
  alarmed_brood: 8
  raider_every: 0.7

raids: {first_size: 3, growth: 0.7}

# What the opinions are told of the player.
habits:
  near: 5               # zombies and allies this close count as near
  beside: 2.5
  away: 5
  new_ground: 60        # tiles lit, to count as leading
  waiting_after: 10
