game: turret
description: What the companion makes of the player. Each opinion runs from 0 to 2, and starts at 1.

opinions:
  self_preservation:
    poles: [reckless, cautious]
    default: cautious
    ask: When should your companion take cover to heal?
    answers: [As late as it dares, Early]
    observe:
      - {event: player_recovers, toward: 2 * event.health, rate: 0.2, note: you stopped to heal}
      - event: player_fights_on
        if: 2 * event.health < opinion.self_preservation
        toward: 2 * event.health
        rate: 0.2
        note: you fought on, badly hurt

  leader:
    poles: [follow, lead]
    ask: Who should lead?
    answers: [I will, My companion]
    observe:
      - {event: player_acts_first, toward: 0, rate: 0.1, note: you went first}
      - {event: player_waits, toward: 2, rate: 0.3, note: you hung back}
      - {event: player_follows, toward: 2, rate: 0.05, note: you went to its flag}

  aggression:
    poles: [stealth, action]
    ask: How should your companion go in?
    answers: [Unseen, Guns blazing]
    observe:
      - {event: player_spends_time, if: event.ring == action, toward: 2, rate: 0.05, note: you were in the open}
      - {event: player_spends_time, if: player.has_cover, toward: 0, rate: 0.04, note: you kept to cover}

  tactics:
    poles: [together, flank]
    default: flank
    ask: Where should your companion fight?
    answers: [Near me, On the far side]
    observe:
      # A player who has got what they want gives no more signs, so each must count for much.
      - {event: player_closes_in, toward: 0, rate: 0.4, note: you went toward it}
      - {event: player_keeps_away, toward: 2, rate: 0.4, note: you moved away from it}

  accuracy:
    poles: [modest, sharp]
    default: sharp
    min: 0.5
    ask: How much of the shooting should your companion do?
    answers: [Leave it to me, All that it can]
    observe:
      - {event: player_misses, toward: 2, rate: 0.04, note: you missed}
      - {event: player_hits, toward: 0, rate: 0.012, note: you hit}

subtrees:
  remarks:
    tree:
      note: It speaks of an opinion once, as the player does what has plainly formed it.
      result: success
      selector:
        - cooldown: forever
          sequence: [{on_event: player_acts_first, if: opinion.leader < 0.7, within: 2s}, say: You lead. I'll follow.]
        - cooldown: forever
          sequence: [{on_event: player_waits, if: opinion.leader > 1.4, within: 2s}, say: You hang back. I'll lead.]
        - cooldown: forever
          sequence: [{on_event: player_hits, if: opinion.accuracy < 0.7, within: 2s}, say: Good shooting. I'll draw its fire.]
        - cooldown: forever
          sequence: [{on_event: player_misses, if: opinion.accuracy > 1.4, within: 2s}, say: I'll take more of the shots.]
