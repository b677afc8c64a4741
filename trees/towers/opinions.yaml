game: towers
description: What the companions make of the player. Each opinion runs from 0 to 2, and starts at 1.

opinions:
  self_preservation:
    poles: [reckless, cautious]
    default: cautious
    ask: When should your companions go and heal?
    answers: [As late as they dare, At the first scratch]
    observe:
      # Drifts to the health at which you heal. A visit at full health says nothing about that.
      - {event: player_heals, toward: 2 * event.health, rate: 0.05, if: event.health < 1}

  leader:
    poles: [follow, lead]
    default: follow
    ask: Who should start new work?
    answers: [I will, My companions]
    observe:
      - {event: player_acts_first, change: -0.02}
      - {event: player_waits, change: 0.05}

  aggression:
    poles: [stealth, action]
    default: stealth
    ask: Dig in, or take the fight to them?
    answers: [Mend and wall, Build forward]
    observe:
      # Towers a third of the way to the gates are neither timid nor bold.
      - event: player_works
        if: event.action == build_tower
        toward: min(2, 3 * event.forward)
        rate: 0.1
      - event: player_works
        if: event.action == build_wall or event.action == build_trench
        change: -0.01

  tactics:
    poles: [together, flank]
    default: together
    ask: Where should your companions work?
    answers: [Beside me, On the far side]
    observe:
      - {event: player_closes_in, change: -0.03}
      - {event: player_keeps_away, change: 0.03}

  accuracy:
    poles: [modest, sharp]
    min: 0.4
    observe:
      - {event: enemy_slips_through, change: 0.03}
      - {event: enemy_enters_town, change: 0.1}
      - {event: enemy_killed, change: -0.01}
