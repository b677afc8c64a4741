game: caves
description: No learners or opinions. It scouts and storms spawners at its own pace, whoever you are.

include: [caves/moves]

tree:
  selector:
    - subtree: dodge
    - {name: run, if: me.health < 0.4 and me.zombie_distance < 3, cooldown: 1, subtree: run_away}
    - {name: rest, if: me.health < 0.6 and not me.zombie_distance < 3.5, while: not me.zombie_distance < 2.5, do: rest}
    - name: fight back
      note: At a spawner there is no need, as each strike hits the guards too.
      if: me.zombie_distance < 1.7 and not me.spawner_distance < 3.5
      while: me.zombie_distance < 2.5
      do: attack
      at: nearest_zombie
    - name: storm a spawner
      if: found.spawners > 0
      sequence:
        - subtree: choose_spawner
        - {do: destroy_spawner, at: storming}
    - subtree: scout
    - do: destroy_spawner
    - {name: cut a way through, do: chop_wood}
    - {name: dig a way through, do: mine_gold}
