# Every number in the rules of Turret Yard. Distances are in tiles, times in seconds, angles in radians.

fighters:
  health: 100
  speed: 4.4
  crouched_speed: 0.65  # a share of `speed`
  climbing_speed: 0.55  # the same, on top of cover
  heals_after: 4
  healing: 25           # health a second
  shows_for: 0.3        # A shot gives away whoever fired it for this long.
  point_blank: 2.2      # Cover is no use against an enemy as near as this.
  down_for: 10          # A companion gets up again; the player doesn't.
  gets_up_with: 0.4
  marking: 0.3
  mark_lasts: 12

gun:
  damage: 10
  every: 0.2
  speed: 24
  range: 15
  full_damage_within: 5
  damage_at_range: 0.3  # a share of `damage`
  ambush: 2             # times the damage, to a turret that is not yet awake
  from_behind: 1.4
  from_in_front: 0.2    # The turret's shield takes the rest.
  wide_by: [0.3, 0.8]   # how far past its target a companion's miss goes

turret:
  wakes_within: 2       # A bullet that passes this near wakes it.
  waking: 1.5
  turning: 6            # Nobody can run round it faster.
  shield: 0.45          # how far it reaches to each side of the barrels
  aiming: 0.55
  burst: 6
  between_shots: 0.13
  repairs_after: 6
  repairs: 0.015        # a share of its health, each second

# `every` is the pause between attacks, and `keeps` how near an enemy comes to a target it can see.
enemies:
  turret:
    about: Sleeps until it is shot at. It keeps its shield toward one of you, and its back is thin.
    health: 800
    radius: 0.7
    damage: 11
    every: 1.2
    range: 15
  hound:
    about: Fast and frail. It smells you behind any cover, and bites.
    health: 30
    radius: 0.45
    speed: 3.4
    damage: 10
    every: 0.9
    range: 0.9
    keeps: 0.7
  trooper:
    about: Shoots from afar, and walks round your cover if you hide.
    health: 50
    radius: 0.5
    speed: 1.7
    damage: 8
    every: 1.1
    range: 8
    keeps: 5
  mortar:
    about: Lobs shells over walls and cover. Leave the red circle.
    health: 70
    radius: 0.5
    speed: 1.2
    damage: 30
    every: 5
    range: 10
    keeps: 6

enemy_fire:
  speed: 12
  spread: 0.05
  leads_by: [0.4, 1.2]  # a share of the lead that a runner needs
  shell_flight: 1.7
  shell_radius: 1.4

rounds:
  pause: 2.5
  raiders_every: 3
  raiders_from: 9       # They come in at least this far from everybody, where the map allows.
  points: 100
  points_per_kill: 10

# What counts as a habit of the player's.
habits:
  at_once: 1.5
  waiting: 2
  stretch: 0.8          # A longer action is recorded again, which is how its timing is learned.
  holds_fire: 1.5
  fights_on_after: 1
  settles_after: 0.4    # A walk is over once the player has stood this long.
  stride: 1.5           # It must bring the player this much nearer to a companion, or further,
  near: 3.5             # and end this near,
  apart: 4.5            # or this far.
