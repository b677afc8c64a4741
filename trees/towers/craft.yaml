game: towers
description: The companion's own ideas, and the good sense that it adds to yours.
include: [towers/opinions]
learners: {spots: {placer: auto, among: [build_tower, build_wall, build_trench]}}

variables:
  spot: {type: place}
  enough_towers: 24  # Once so many reach the enemies' way, it adds more only as you do.
  few: 3             # Towers before a fence, damage towers before others, enemies before danger.
  areas_per_slow: 4
  splash: 3          # An upgrade to an area tower is worth so many others.
  fence_from: 8      # Tiles from the town.
  useful: 2          # Tiles of the enemies' way in a tower's range. Over `ample` adds nothing.
  ample: 6
  taste: 3           # What a place like yours is worth, in such tiles,
  caution: 6         # and what one at the gates loses. A bold companion minds half as much.
  stray: 0.3         # A flanker gains this for each tile from you.
  quiet: 20%         # The most enemies that may cross a building site.
  certain: 70%       # The chance that you want a piece, before it builds inside your shape.
  evens: 50%         # Elsewhere, the least that this chance and the likeness may add up to.
  slack: 20          # How far its obstacles may outrun yours, and how many purchases it recalls.
  last: 10           # Of their last so many purchases, each kind may have
  keen: 25           # this many times its share of your moves.

shared:
  agreed: {type: list, of: text}  # What you have said Yes to. Silence is not Yes.
  bought: {type: list, of: text}
  own: 0                          # The share of their recent purchases that were their own idea.

define:
  in_proportion: count(a == plan.action for a in shared.bought) < keen * player_share(plan.action)
  obstacle: plan.action in [build_wall, build_trench]
  safe(p): tile(p).danger < few
  reaches(p): tile(p).cover >= useful
  harmless(p): p.welcome > certain and not tile(p).gateway and (player.gone or tile(p).detour >= 0)
  needed(p): certain if tile(p).in_shape and not player.gone else evens - p.likeness
  not_overdone: total.walls + total.trenches <= 2 * player.obstacles + slack
  worthwhile(p): safe(p) and (not_overdone if obstacle else reaches(p) or wave < few or player.gone)
  continues(p, chance): p.wanted >= max(chance, needed(p)) and worthwhile(p) and harmless(p)
  free(p): not tile(p).in_shape and p.welcome > certain
  good_site(p): reaches(p) and tile(p).traffic < quiet and free(p) and safe(p)
  good_gun(p): good_site(p) and harmless(p) if plan.action == build_tower else reaches(p)
  sensible(p, chance): continues(p, chance) if obstacle else good_gun(p)
  risk(p): tile(p).forward * curve(opinion.aggression, [0, 2], [caution, caution / 2])
  site_worth(p): min(tile(p).cover, ample) + (1 if tile(p).fire > 0 else 0) - risk(p)
  gain(p): max(tile(p).ability_gain, tile(p).fire_rate_gain)
  upgrade_worth(p): gain(p) * tile(p).cover / ample * (splash if tile(p).speciality == area else 1)
  worth(p): 0 if obstacle else otherwise(upgrade_worth(p), site_worth(p))
  apart(p): (opinion.tactics - 1) * distance(p, landmarks.player_side) * stray
  short_of(number): count(reaches(p) for p in towers) < min(number, enough_towers)
  worn(p, below): tile(p).health < below and safe(p)
  alone(p): not any(tile(q).building in [wall, tower] for q in around(p, 1.5))
  decoy_site(p): all(p.x > q.x for q in towers) and tile(p).fire > 0 and good_site(p) and alone(p)
  needs_slowing: total.area_towers > areas_per_slow * total.slow_towers + 1

subtrees:
  buy:
    tree:
      sequence:
        - claim
        - selector: [{check: plan.action in shared.agreed}, ask_player]
        - set:
            shared.agreed: shared.agreed + ([plan.action] if plan.answer == yes else [])
            shared.bought: (shared.bought + [plan.action])[-last:]
            shared.own: shared.own + ((1 if plan.source == proposal else 0) - shared.own) / slack
        - perform

  mend:
    params: {below: 0.8, falling: 0.4}
    tree:
      sequence:
        - selector:
            - {propose: repair_tower, at: weakest.tower,
               if: "worn(weakest.tower, below) or weakest.tower_health < falling"}
            - {propose: repair_wall, at: weakest.wall, if: "worn(weakest.wall, below)"}
        - claim
        - perform

  fence:
    tree:
      note: Splash needs the enemies in single file. If you build obstacles, it leaves that to you.
      if: total.towers >= few and player.obstacles <= few
      sequence:
        - propose: build_trench
        - {pick_location: spots, where: it.x == landmarks.town.x + fence_from and free(it),
           score: "sum(distance(it, p) for p in towers)"}
        - subtree: buy

  decoy:
    tree:
      sequence:
        - propose: build_wall
        - {pick_location: spots, where: decoy_site(it), score: tile(it).cover}
        - subtree: buy

  specialise:
    tree:
      if: reaches(sites.speciality)
      sequence:
        - selector:
            - {propose: damage_upgrade, at: sites.speciality, if: total.damage_towers < few}
            - {propose: slow_upgrade, at: sites.speciality, if: needs_slowing}
            - {propose: aoe_upgrade, at: sites.speciality}
        - subtree: buy
  improve:
    tree:
      sequence:
        - {find: spot, among: legal(upgrade_ability), where: safe(it), score: upgrade_worth(it)}
        - selector:
            - {propose: upgrade_fire_rate, at: spot, if: gain(spot) > tile(spot).ability_gain}
            - {propose: upgrade_ability, at: spot}
        - subtree: buy
