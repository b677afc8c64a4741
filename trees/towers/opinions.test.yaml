format: 1
description: Each opinion moves the way that the player's play points.
tree: companion.yaml

tests:
  - name: self-preservation drifts to the health at which the player heals
    steps:
      - {event: player_heals, with: {health: 1}, times: 20}
      - expect: {check: opinion.self_preservation == 1}
      - {event: player_heals, with: {health: 0.1}}
      - expect: {check: 0.9 < opinion.self_preservation < 1}
      - {event: player_heals, with: {health: 0.8}, times: 100}
      - expect: {check: abs(opinion.self_preservation - 1.6) < 0.05}

  - name: it follows a player who acts first, and leads one who waits
    steps:
      - {event: player_acts_first, times: 10}
      - expect: {check: opinion.leader < 1}
      - {event: player_waits, times: 30}
      - expect: {check: opinion.leader > 1}

  - name: forward towers make it bold, and walls make it stealthy
    steps:
      - {event: player_works, with: {action: build_tower, forward: 0.9}, times: 3}
      - expect: {check: opinion.aggression > 1}
      - {event: player_works, with: {action: build_wall, forward: 0.9}, times: 100}
      - expect: {check: opinion.aggression < 1}

  - name: it flanks for a player who keeps away
    steps:
      - {event: player_keeps_away, times: 3}
      - expect: {check: opinion.tactics > 1}
      - {event: player_closes_in, times: 10}
      - expect: {check: opinion.tactics < 1}

  - name: leaks sharpen it, and no run of kills makes it useless
    steps:
      - {event: enemy_enters_town, with: {enemy: zombie}, times: 3}
      - expect: {check: opinion.accuracy > 1}
      - {event: enemy_killed, with: {enemy: zombie}, times: 1000}
      - expect: {check: 0.3 < opinion.accuracy < 1}
