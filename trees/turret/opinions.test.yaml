format: 1
description: Each opinion follows the player to one pole, and then to the other.
tree: complement.yaml

tests:
  - name: one odd recovery barely moves self-preservation, and a habit does
    steps:
      - {event: player_recovers, with: {health: 0.9}}
      - expect: {check: 1 < opinion.self_preservation < 1.1}
      - {event: player_recovers, with: {health: 0.8}, times: 50}
      - expect: {check: abs(opinion.self_preservation - 1.6) < 0.02}
      - {event: player_fights_on, with: {health: 0.9}, times: 50}
      - expect: {check: abs(opinion.self_preservation - 1.6) < 0.02}
      - {event: player_fights_on, with: {health: 0.2}, times: 10}
      - expect: {check: opinion.self_preservation < 1}

  - name: it leads a player who waits, and follows one who goes first
    steps:
      - {event: player_waits, times: 20}
      - expect: {check: opinion.leader > 1.9}
      - {event: player_acts_first, with: {move: sets_off}, times: 4}
      - expect: {check: opinion.leader < 1}

  - name: aggression goes where the player spends time
    steps:
      - {event: player_spends_time, with: {ring: action}, times: 100}
      - expect: {check: opinion.aggression > 1.9}
      - facts: {player.has_cover: true}
      - {event: player_spends_time, with: {ring: close}, times: 20}
      - expect: {check: opinion.aggression < 1}

  - name: it flanks for a player who keeps away, and reads nothing into a flight
    facts: {player.health: 0.3}
    steps:
      - {event: player_keeps_away, times: 20}
      - {event: player_closes_in}
      - expect: {check: opinion.tactics == 1}
      - facts: {player.health: 0.8}
      - {event: player_keeps_away, times: 5}
      - expect: {check: opinion.tactics > 1.9}
      - {event: player_closes_in, times: 2}
      - expect: {check: opinion.tactics < 1}

  - name: no run of hits takes accuracy below its floor
    steps:
      - {event: player_hits, with: {enemy: turret}, times: 500}
      - expect: {check: opinion.accuracy == 0.5}
      - {event: player_misses, times: 20}
      - expect: {check: opinion.accuracy > 1}

  - name: each kind of enemy earns its own name
    steps:
      - {event: hurt, with: {who: player, enemy: mortar, damage: 0.3}}
      - {event: enemy_killed, with: {enemy: hound, by: player, harm: 0}}
      - expect:
          check: opinion.danger['hound'] < opinion.danger['trooper'] < opinion.danger['mortar']
