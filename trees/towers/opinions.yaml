game: towers
description: What the companions make of you. Each opinion runs from 0 to 2, and starts at 1.

opinions:
  self_preservation:
    poles: [reckless, cautious]
    default: cautious
    ask: When should your companions go and heal?
    answers: [As late as they dare, At the first scratch]
    observe:
      - {event: player_heals, if: event.health < 1, note: you went to heal,
         toward: 2 * event.health, rate: 0.05}  # It drifts to the health at which you heal.
  leader:
    poles: [follow, lead]
    default: follow
    ask: Who should start new work?
    answers: [I will, My companions]
    observe:
      - {event: player_acts_first, note: you made the first move, toward: 0, rate: 0.03}
      - {event: player_waits, note: you left gold unspent, toward: 2, rate: 0.1}
  aggression:
    poles: [stealth, action]
    default: stealth
    ask: Dig in, or take the fight to them?
    answers: [Mend and wall, Build forward]
    observe:
      - {event: player_works, if: event.action == build_tower, note: where you built a tower,
         toward: "min(2, 3 * event.forward)", rate: 0.1}  # A third of the way is neutral.
      - {event: player_works, if: "event.action in [build_wall, build_trench]", note: you built an obstacle, change: -0.01}
  tactics:
    poles: [together, flank]
    default: together
    ask: Where should your companions work?
    answers: [Beside me, On the far side]
    observe:
      - {event: player_closes_in, note: you came to work beside them, change: -0.03}
      - {event: player_keeps_away, note: you went to work far from them, change: 0.03}
  accuracy:
    poles: [modest, sharp]
    min: 0.5
    observe:
      - {event: enemy_slips_through, note: an enemy slipped through, change: 0.02}
      - {event: enemy_enters_town, note: an enemy reached the town, change: 0.05}
      - {event: enemy_killed, note: the towers are holding, change: -0.004}
