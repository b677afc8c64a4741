game: turret
description: The opinions of turret/companion, where they differ from those of turret/opinions.

include: [turret/opinions]

opinions:
  leader:
    poles: [follow, lead]
    default: lead
    ask: Who should lead?
    answers: [I will, My companion]
    observe:
      - {event: player_acts_first, if: event.move != sets_off, toward: 0, rate: 0.1, note: you went in first}
      # A lesson has no clock, and its alarms say nothing of the player.
      - event: alarm
        if: known(time_left) and turret.distance <= 8.5 and not me.crouched
        toward: 0
        rate: 0.1
        note: you were up front for the first shot
      - event: alarm
        if: known(time_left) and turret.distance > 8.5 and event.by != 'player'
        toward: 2
        rate: 0.3
        note: it had to start without you
      - {event: player_waits, toward: 2, rate: 0.3, note: you hung back}
      - {event: player_follows, toward: 2, rate: 0.05, note: you went to its flag}

  tactics:
    poles: [together, flank]
    default: flank
    ask: Where should your companion fight?
    answers: [At my side, At the turret's back]
    observe:
      # A player who goes toward the turret is not seeking company, though the companion is there.
      - event: player_closes_in
        if: player.health > 0.5 and turret.health > 0 and turret.distance > 6
        toward: 0
        rate: 0.4
        note: you went toward it
      - {event: player_keeps_away, if: player.health > 0.5, toward: 2, rate: 0.4, note: you moved away from it}

  accuracy:
    poles: [modest, sharp]
    default: sharp
    min: 0.5
    ask: How much of the shooting should your companion do?
    answers: [Leave the kills to me, All that it can]
    observe:
      - {event: player_misses, toward: 2, rate: 0.04, note: you missed}
      - {event: player_hits, toward: 0, rate: 0.012, note: you hit}
