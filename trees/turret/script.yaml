game: turret
description: The strongest short tree with no learners or opinions. It is the same beside anybody.

include: [turret/fieldcraft]

tree:
  selector:
    - {name: waiting, while: me.down or enemies == 0, wait: 1}
    - subtree: dodge
    - {name: hunting raiders, subtree: hunt}
    - {name: getting behind it, if: turret.health > 0 and not good_post(me), subtree: take_post}
    - {name: closing in, if: turret.health > 0 and turret.distance > close, do: move, at: turret}
    - {name: shooting, do: pop_out}

background:
  - name: fire at will
    if: not (me.down or me.crouched) and (not turret.asleep or turret.distance <= close)
    sequence:
      - subtree: take_aim
      - {do: fire, at: target, with: {accuracy: 1, shots: 1}}
