description: Tests of the squad, in ford.yaml.
tests:
  - name: the lookout raises the alarm, and ends it
    level: ford.yaml
    variables: {role: lookout}
    facts: {total.enemies: 0}
    steps:
      - expect: {does: move, at: [11, 2]}
      - facts: {total.enemies: 2, me.enemy_distance: 5}
      - expect: {says: Here they come, check: shared.alarm}
      - expect: {does: move, at: [1, 1]}
      - facts: {total.enemies: 0, me.enemy_distance: none}
      - expect: {says: All clear, check: not shared.alarm}
  - name: the miner shelters during an alarm
    level: ford.yaml
    variables: {role: miner, shared.alarm: true}
    steps:
      - expect: {does: move, at: [1, 1]}
  - name: each keeps to a role
    level: ford.yaml
    seconds: 60
    checks:
      - expect: {companion: Lou, says: Here they come}
      - expect: {companion: May, does: build_tower}
      - expect: {companion: Mo, does: mine}
      - expect: {companion: Mo, runs: take cover}
      - never: {companion: Lou, does: [mine, build_tower]}
      - never: {companion: May, does: mine}
      - never: {companion: Mo, does: build_tower}
