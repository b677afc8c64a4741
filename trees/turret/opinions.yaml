game: turret
description: What the companion makes of the player. Each opinion runs from 0 to 2, and starts at 1.

# Nearly every rule moves a share of the way to a pole, so an old habit fades as a new one shows.
opinions:
  self_preservation:
    poles: [reckless, cautious]
    default: cautious
    ask: When should your companion take cover to heal?
    answers: [As late as it dares, Early]
    observe:
      - {event: player_recovers, toward: 2 * event.health, rate: 0.1, note: you stopped to heal}
      - event: player_fights_on
        if: 2 * event.health < opinion.self_preservation
        toward: 2 * event.health
        rate: 0.1
        note: you fought on, badly hurt

  leader:
    poles: [follow, lead]
    default: follow
    ask: Who should lead?
    answers: [I will, My companion]
    observe:
      - {event: player_acts_first, if: event.move == sets_off, toward: 0, rate: 0.2, note: you set off at once}
      - {event: player_acts_first, if: event.move == goes_in, toward: 0, rate: 0.06, note: you went in first}
      - {event: player_acts_first, if: event.move == opens_fire, toward: 0, rate: 0.04, note: you opened fire first}
      - {event: player_waits, toward: 2, rate: 0.2, note: you hung back}
      - {event: player_follows, toward: 2, rate: 0.02, note: you went to its flag}

  aggression:
    poles: [stealth, action]
    default: stealth
    ask: How should your companion go in?
    answers: [Unseen, Guns blazing]
    observe:
      - {event: player_spends_time, if: event.ring == action, toward: 2, rate: 0.05, note: you were in the open}
      - event: player_spends_time
        if: player.has_cover
        toward: 0
        rate: 0.04
        note: you kept to cover

  tactics:
    poles: [together, flank]
    default: together
    ask: Where should your companion fight?
    answers: [At my side, On the far side]
    observe:
      # A player who has got what they want gives no more signs, so each must count for much.
      # One who is badly hurt is running for any cover, and means nothing by it.
      - {event: player_closes_in, if: player.health > 0.5, toward: 0, rate: 0.4, note: you went toward it}
      - {event: player_keeps_away, if: player.health > 0.5, toward: 2, rate: 0.4, note: you moved away from it}

  accuracy:
    poles: [modest, sharp]
    min: 0.5  # It never hits less than one shot in four.
    ask: How much of the shooting should your companion do?
    answers: [Leave it to me, All that it can]
    observe:
      - {event: player_misses, toward: 2, rate: 0.025, note: you missed}
      - {event: player_hits, toward: 0, rate: 0.0075, note: you hit}
      - {event: enemy_killed, if: event.by == 'player', change: -0.03, note: you made the kill}
      - {event: enemy_killed, if: event.by != 'player', change: 0.03, note: it had to make the kill}

  danger:
    poles: [harmless, deadly]
    per: event.enemy
    observe:
      - {event: hurt, toward: 2, rate: event.damage / 2, note: it drew blood}
      - {event: enemy_killed, if: event.harm < 0.1, toward: 0, rate: 0.1, note: one fell without doing harm}
