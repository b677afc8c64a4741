# Every number in the rules of Lord of Towers. Times are in seconds and distances in tiles.

workers:
  health: 150
  speed: 4.5
  reach: 2                # how far off they can work, when they can't stand beside the job
  player_down_for: 10
  companion_down_for: 30
  healing: 50             # health a second at the spring
  longest_rest: 6         # healing ends after this long, even if enemies keep undoing it
  mining: 10              # gold a second at the quarry
  most_orders: 24

# How long a job takes once the worker is there. A repair takes this long from no health to full.
seconds:
  build_tower: 1.5
  build_wall: 0.8
  build_trench: 0.6
  repair_tower: 2.0
  repair_wall: 1.2
  repair_trench: 0.8
  damage_upgrade: 1.2
  range_upgrade: 1.2
  slow_upgrade: 1.2
  aoe_upgrade: 1.2
  upgrade_ability: 1.2
  upgrade_fire_rate: 1.2
  delete_tower: 0.8
  mine: 6
  heal: 0.5
  move: 0
  wait: 1

buildings:
  tower: {price: 100, health: 160}
  wall: {price: 20, health: 300}
  trench: {price: 10, health: 100}

building:
  starts_at: 0.35         # the share of its health that a new building has
  refund: 0.5             # the share of all that it cost, paid back when it is pulled down
  waits_for_tile: 3       # how long a builder waits for someone to get off the tile

gun: {damage: 10, range: 3, reload: 0.8}

# `damage` and `reload` are shares added to the plain gun's; the others are added as they are.
# `per_ability` is added once more for each ability upgrade.
specialities:
  damage:
    price: 80
    adds: {damage: 1.1}
    per_ability: {damage: 0.15}
  range:
    price: 80
    adds: {damage: 0.6, range: 2.5, reload: 0.4}
    per_ability: {range: 0.3}
  slow:
    price: 60
    adds: {slow_seconds: 2, reload: -0.5, damage: -0.3}
    per_ability: {slow_seconds: 0.4}
  area:
    price: 80
    adds: {splash: 1.5}
    per_ability: {splash: 0.1}

shots:
  slowed_speed: 0.5       # the share of its speed that a slowed enemy keeps
  splash_damage: 0.8      # the share of a shot that those beside its target take

# Each one costs `rise` more than the last, and adds the share `gain` of damage or of shots a second.
improvements:
  upgrade_ability: {price: 70, rise: 30, gain: 0.25}
  upgrade_fire_rate: {price: 60, rise: 30, gain: 0.25}

# `damage` is one blow's, `sight` is how far off it notices its prey, and `reach` is how far its
# own trick carries, once `every` so many seconds. `share` is its weight in a wave's mix.
enemies:
  zombie:
    about: Shambles straight for the town.
    health: 40
    speed: 1.2
    damage: 8
    bounty: 7
    share: 8
    from_wave: 1
  golem:
    about: Slow and very tough.
    health: 170
    speed: 0.7
    damage: 30
    bounty: 20
    share: 1.5
    from_wave: 4
  fire_spirit:
    about: Rushes a tower or a wall, and blows itself up.
    health: 22
    speed: 2.0
    damage: 55
    bounty: 7
    share: 1.5
    from_wave: 5
    sight: 4
    reach: 1.5
  skeleton:
    about: Hunts you and your companions.
    health: 40
    speed: 1.7
    damage: 12
    bounty: 8
    share: 3
    from_wave: 2
    sight: 8
  archer:
    about: Frail, but shoots workers and towers from afar.
    health: 22
    speed: 1.1
    damage: 8
    bounty: 8
    share: 2.5
    from_wave: 3
    reach: 4.5
    every: 2
  vampire:
    about: Teleports ahead, even over walls.
    health: 40
    speed: 1.0
    damage: 10
    bounty: 12
    share: 1.5
    from_wave: 6
    reach: 3
    every: 5
  wizard:
    about: Heals the enemies around it.
    health: 50
    speed: 1.0
    damage: 5
    bounty: 14
    share: 1
    from_wave: 7
    reach: 2.5
    every: 2
    heals: 10

fighting:
  blow_every: 1
  arm_length: 1.5
  archer_halts_for: 0.5
  building_detour: 6      # with every way shut, enemies walk this far to break one building fewer
  slips_within: 3         # this near the town, an enemy has slipped through

waves:
  every: 20
  spread_over: 8
  first_count: 4
  more_each_wave: 0.6
  most: 28
  health_rise: 0.06       # a share of the first wave's health, added each wave
  health_growth: 1.04     # and compounded, so that no defence holds for ever
  damage_rise: 0.04

# When the player's habits count as an event.
habits:
  waiting_after: 4
  beside: 3
  far: 6
