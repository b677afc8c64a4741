game: towers
description: The companion's own ideas, and the good sense that it adds to yours.
include: [towers/opinions]
learners: {spots: {placer: auto, among: [build_tower, build_wall, build_trench]}}
variables:
  spot: {type: place}
  memory: 20          # How many of their last purchases the companions count.
  certain: 65%        # The chance that you want a piece, before it builds inside your shape.
  hopeful: 5%         # The chance that will do if you have left off, or would buy a wall now.
  usual: 50%          # If you have left off, a place as like yours as this will do too.
  hunch: 0.5          # What a place like yours adds to that chance, when it picks the next piece.
  most_walls: 1.5     # The most walls and trenches that it lays for each of yours.
  most_harm: 25%      # The most of the towers' fire that a piece may let the enemies go round.
  least_welcome: 70%  # Your corrections make places less welcome.
  few_lives: 14       # With fewer, a lost life alarms it, and it puts towers before your pattern
  alarm_lasts: 60     # for so many seconds.
  wary_from: 5        # From this wave on,
  crowd: 3            # it does not work near so many enemies.
  # A tower's site is worth the tiles of the enemies' way that are in its range.
  useful: 3           # The least that will do,
  nearly: 75%         # or this share of the best site's, where the enemies are spread thin.
  ample: 9            # The most that counts.
  taste: 3            # What a place like yours adds,
  caution: 6          # what one at the gates loses,
  stray: 0.3          # and what a flanker gains for each tile from you.
  quiet: 20%          # The most enemies that may cross the site itself.
  first_towers: 3     # It wants these before any fence or wall.
  enough_towers: 24   # Beyond these, it adds towers only as you would.
  damage_wanted: 6    # Towers get damage until so many have it, yours included, and then splash.
  splash_per_slow: 6  # For so many with splash, one is made to slow the enemies.
  fence_wave: 3       # If you have built no wall or trench by this wave, it digs a fence
  fence_from: 8       # this many tiles from the town.

shared:
  agreed: {type: list, of: text}   # What you have said Yes to. Silence is not Yes.
  sources: {type: list, of: text}  # What chose each of the last purchases.
  paid_at: 0                       # When the last was made.

define:
  own_ideas: count(each == 'proposal' for each in shared.sources)
  obstacle: plan.action in [build_wall, build_trench]
  safe(p): wave < wary_from or tile(p).danger < crowd
  alarmed: lives < few_lives and life_lost_ago < alarm_lasts and not player.gone
  spare: gold  # The companion replaces this, to leave you some.
  affordable(p): spare >= (price.wall if obstacle else otherwise(tile(p).upgrade_price, price.tower))
  # A piece of your pattern
  worth_a_guess(p): p.wanted >= hopeful or p.wanted > 0 and p.likeness >= usual
  in_step: player.gone or not alarmed and total.walls + total.trenches < (1 + most_walls) * player.obstacles
  worth_laying(p): obstacle or player.gone or reaches(p) or wave < wary_from
  in_a_gap(p): tile(p).gateway or tile(p).in_shape and p.wanted < certain
  # You may mean the hole as a door, or the piece would send the enemies round the guns.
  spoils_it(p): not player.gone and (tile(p).skipped or tile(p).detour < -most_harm)
  fits(p): p.welcome > least_welcome and worth_laying(p) and not in_a_gap(p) and not spoils_it(p)
  good_piece(p): in_step and p.wanted >= hopeful and safe(p) and fits(p)
  # A tower
  defended: total.towers >= first_towers and not leans(accuracy, sharp)  # Leaks make it sharp.
  reaches(p): tile(p).cover >= min(useful, nearly * otherwise(tile(sites.tower).cover, 0))
  useful_towers: count(reaches(p) for p in towers)
  free(p): not tile(p).in_shape and p.welcome > least_welcome
  good_site(p): reaches(p) and tile(p).traffic < quiet and free(p) and safe(p)
  good_gun(p): good_site(p) if plan.action == build_tower else reaches(p) and affordable(p)
  risk(p): tile(p).forward * curve(opinion.aggression, [0, 2], [caution, caution / 2])
  site_worth(p): min(tile(p).cover, ample) - risk(p)
  apart(p): (opinion.tactics - 1) * distance(p, landmarks.player_side) * stray
  plain_tower_waits: reaches(sites.speciality)
  gain(p): max(tile(p).ability_gain, tile(p).fire_rate_gain)
  needs_slowing: total.area_towers > splash_per_slow * total.slow_towers + 1

subtrees:
  buy:
    tree:
      sequence:
        - claim
        - selector:
            - check: plan.action in shared.agreed
            - sequence:
                - ask_player
                - {if: plan.answer == yes, set: {shared.agreed: "shared.agreed + [plan.action]"}, result: success}
        - if: affordable(plan.place) and time > shared.paid_at  # The gold may have just gone.
          set: {shared.paid_at: time, shared.sources: "(shared.sources + [plan.source])[-memory:]"}
        - perform

  fence:  # Splash needs the enemies in single file.
    tree:
      if: total.towers >= first_towers and wave >= fence_wave and player.obstacles == 0
      sequence:
        - propose: build_trench
        - {pick_location: spots, where: it.x == landmarks.town.x + fence_from and free(it), score: "sum(distance(it, p) for p in towers)"}
        - subtree: buy

  add_tower:
    tree:
      if: not plain_tower_waits
      sequence:
        - propose: build_tower
        - {pick_location: spots, where: good_site(it), score: site_worth(it) + apart(it)}
        - subtree: buy

  specialise:
    tree:
      if: plain_tower_waits
      sequence:
        - selector:
            - {propose: damage_upgrade, at: sites.speciality, if: total.damage_towers < damage_wanted}
            - {propose: slow_upgrade, at: sites.speciality, if: needs_slowing}
            - {propose: aoe_upgrade, at: sites.speciality}
        - subtree: buy

  improve:
    tree:
      sequence:
        - {find: spot, among: legal(upgrade_ability), where: safe(it) and affordable(it), score: gain(it) * tile(it).cover}
        - selector:
            - {propose: upgrade_fire_rate, at: spot, if: gain(spot) > tile(spot).ability_gain}
            - {propose: upgrade_ability, at: spot}
        - subtree: buy
