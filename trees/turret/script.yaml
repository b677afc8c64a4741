game: turret
description: The strongest short tree with no learners or opinions. It is the same beside anybody.

include: [turret/fieldcraft]

variables:
  flag: {type: place}
  ambush_from: 7  # Any sooner, and the turret is awake before it gets round the back.

tree:
  selector:
    - {name: nothing to do, while: me.down or enemies == 0, wait: 1}
    - subtree: dodge
    - subtree: circle
    - {subtree: hunt, if: turret.health == 0}
    - {name: close in, subtree: hunt, if: turret.health > 0, with: {foe: turret, range: 4}}
    - {name: stand, do: pop_out}

background:
  - name: fire at will
    if: not me.down and (not turret.asleep or turret.distance < ambush_from)
    sequence:
      - {subtree: pick_out_a_foe, with: {guard: true}}
      - {do: fire, at: target, with: {accuracy: 1, shots: 1}}
  - name: call the player in
    if: turret.health > 0 and not me.down
    cooldown: 2
    sequence:
      - find: flag
        among: ring(turret, 1, 5)
        where: tile(it).cover == 1 and sees(it, turret)
        score: -3 * distance(it, turret) - distance(it, player)
      - {do: mark, at: flag, if: 'distance(player, flag) > 1.5', result: success}
