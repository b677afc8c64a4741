game: turret
description: The same companion with opinions alone. It copies nothing that you do.

include: [turret/moves]

tree:
  selector:
    - {name: self-preservation, subtree: look_after_myself}
    - {name: leader, interrupts: false, subtree: wait_for_the_player}
    - {name: aggression, interrupts: false, subtree: pick_a_route}
    - {name: tactics, interrupts: false, subtree: take_position}
    - name: accuracy
      interrupts: false
      if: not (me.aimed_at and me.has_cover)
      sequence:
        - subtree: may_fire
        - subtree: feel_like_firing
        - subtree: pick_a_target
        - propose: fire
        - subtree: shoot
    - {name: default, subtree: bide_my_time}

background:
  - {name: fire on the move, subtree: fire_on_the_move}
  - subtree: chatter
