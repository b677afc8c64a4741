game: caves
description: How the companions read the player. An opinion starts at 1 and stays between 0 and 2.

define:
  is_a_fight(action): action in [attack, destroy_spawner]

opinions:
  self_preservation:
    poles: [reckless, cautious]
    default: cautious
    ask: When should your companions fall back?
    answers: [Only at death's door, As soon as they are hurt]
    observe:
      - {event: player_rests, toward: 2 * event.health, rate: 0.1, note: you rested}

  leader:
    poles: [follow, lead]
    default: follow
    ask: Who goes first into the dark?
    answers: [I do, My companions]
    observe:
      - {event: player_leads, toward: 0, rate: 0.08, note: you found new ground}
      - {event: player_waits, if: known(player.action), toward: 2, rate: 0.12, note: you stayed to work}

  aggression:
    poles: [stealth, action]
    default: stealth
    ask: Dig in, or go hunting?
    answers: [Gather and fortify, Hunt spawners]
    observe:
      - {event: player_works, if: is_a_fight(event.action), toward: 2, rate: 0.02, note: you fought}
      - {event: player_works, if: not is_a_fight(event.action), toward: 0, rate: 0.04, note: you gathered or built}

  tactics:
    poles: [together, flank]
    default: together
    ask: Where do you want your companions?
    answers: [At my shoulder, Circling round]
    observe:
      - {event: player_closes_in, toward: 0, rate: 0.02, note: you worked beside them}
      - {event: player_keeps_away, toward: 2, rate: 0.04, note: you went your own way}

  accuracy:
    poles: [modest, sharp]
    min: 0.4
    ask: How much of the fighting should they take?
    answers: [Leave it to me, All that they can]
    observe:
      - {event: player_misses, change: 0.01, note: you missed}
      - {event: zombie_killed, if: event.by == "player", toward: 0, rate: 0.03, note: you made the kill}
      - {event: zombie_killed, if: event.by == companion and not player.gone, toward: 2, rate: 0.03, note: they made the kill}
      - {event: hurt, if: event.who == "player", change: 0.01, note: you were hit}
