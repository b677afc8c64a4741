format: 1
description: Each opinion follows the player to one pole, and then to the other.
tree: companion.yaml

tests:
  - name: one odd recovery barely moves self-preservation, and a habit does
    steps:
      - {event: player_recovers, with: {health: 0.9}}
      - expect: {check: 1 < opinion.self_preservation < 1.2}
      - {event: player_recovers, with: {health: 0.8}, times: 50}
      - expect: {check: abs(opinion.self_preservation - 1.6) < 0.02}
      - {event: player_fights_on, with: {health: 0.9}, times: 50}
      - expect: {check: abs(opinion.self_preservation - 1.6) < 0.02}
      - {event: player_fights_on, with: {health: 0.2}, times: 10}
      - expect: {check: opinion.self_preservation < 1}

  - name: it leads a player who waits, and follows one who goes first
    steps:
      - {event: player_waits, times: 20}
      - {expect: {check: opinion.leader > 1.9, says: I'll lead}, within: 1.2s}
      - {event: player_acts_first, with: {move: sets_off}, times: 12}
      - {expect: {check: opinion.leader < 1, says: I'll follow}, within: 1.2s}

  - name: aggression goes where the player spends time
    steps:
      - {event: player_spends_time, with: {ring: action}, times: 100}
      - expect: {check: opinion.aggression > 1.9}
      - facts: {player.has_cover: true}
      - {event: player_spends_time, with: {ring: close}, times: 20}
      - expect: {check: opinion.aggression < 1}

  - name: it flanks for a player who keeps away
    steps:
      - {event: player_keeps_away, times: 5}
      - expect: {check: opinion.tactics > 1.9}
      - {event: player_closes_in, times: 2}
      - expect: {check: opinion.tactics < 1}

  - name: no run of hits takes accuracy below its floor
    steps:
      - {event: player_hits, with: {enemy: turret}, times: 500}
      - {expect: {check: opinion.accuracy == 0.5, says: good shooting}, within: 1.2s}
      - {event: player_misses, times: 30}
      - {expect: {check: opinion.accuracy > 1, says: more of the shots}, within: 1.2s}
