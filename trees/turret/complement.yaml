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
    - name: default
      reactive: false
      selector:
        - {name: keep low, if: me.has_cover, do: duck, with: {seconds: 0.3}}
        - {name: stand by, do: pop_out, with: {seconds: 0.3}}

background:
  - {name: fire on the move, subtree: fire_on_the_move}
  - subtree: chatter
