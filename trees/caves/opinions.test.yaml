format: 1
description: What moves each opinion, and which way.
tree: companion.yaml

tests:
  - name: self-preservation settles at twice the health at which the player rests
    steps:
      - {event: player_rests, with: {health: 0.3}, times: 60}
      - expect: {check: abs(opinion.self_preservation - 0.6) < 0.01}

  - name: a player who presses on is followed, and one who stays to work is led
    steps:
      - {event: player_leads, times: 5}
      - expect: {check: opinion.leader < 1}
      - {event: player_waits, times: 10}
      - expect: {check: opinion.leader < 1}
      - facts: {player.action: chop_wood}
      - {event: player_waits, times: 10}
      - expect: {check: opinion.leader > 1}

  - name: fighting makes them bold, and chores make them dig in
    steps:
      - {event: player_works, with: {action: attack}, times: 5}
      - expect: {check: opinion.aggression > 1}
      - {event: player_works, with: {action: chop_wood}, times: 10}
      - expect: {check: opinion.aggression < 1}

  - name: they circle round a player who works apart
    steps:
      - {event: player_closes_in, times: 5}
      - expect: {check: opinion.tactics < 1}
      - {event: player_keeps_away, times: 10}
      - expect: {check: opinion.tactics > 1}

  - name: they leave the fighting to a player who kills, but never all of it
    steps:
      - {event: player_misses, times: 5}
      - expect: {check: opinion.accuracy > 1}
      - {event: zombie_killed, with: {by: player}, times: 200}
      - expect: {check: opinion.accuracy == 0.4}

  - name: their kills say nothing of a player who has fallen
    steps:
      - facts: {player.gone: true}
      - {event: zombie_killed, with: {by: companion}, times: 5}
      - expect: {check: opinion.accuracy == 1}
      - facts: {player.gone: false}
      - {event: zombie_killed, with: {by: companion}}
      - expect: {check: opinion.accuracy > 1}
