# Every key of format 1. A later Pardner must still pass this file as it stands.
format: 1
description: A sample.
tree: sample.yaml
facts: {me.health: 1}

tests:
  - name: scripted
    note: With no game running.
    level: quick
    seeds: [1, 2]
    companions: 2
    opinions: {nerve: bold}
    variables: {limit: 0.5}
    facts: {me: {place: [2, 2]}}
    jobs_take: 3 ticks
    steps:
      - {player_does: [build_wall], at: [5, 5], times: 2}
      - expect: {companion: Bo, asks: mine, at: [2, 2], check: opinion.nerve == 2}
      - answer: yes
      - {expect: {companion: Ada, does: mine}, within: 500ms}
      - opinions: {nerve: 0.5}
      - {event: hurt, with: {enemy: archer}, times: 2}
      - expect: {check: abs(opinion.nerve - 0.3) < 0.001}
      - facts: {me.health: 0.4}
      - {always: {runs: recover, says: ouch}, for: 0.3}
      - impossible: [heal]
      - wait: 1s
      - {never: {does: heal}, for: 1s}

  - name: played
    player: typical
    seconds: 25
    checks:
      - {expect: {asks: mine}, within: 22s, in_seeds: 90%}
      - {never: {does: delete_tower}, for: 24}
      - always: {check: limit == 0}
      - at_end: outcome == stopped and seconds == 25 and score + metrics.kills + actions.heal >= 0
