game: turret
description: Where to stand and what to shoot. It has no opinions; its callers give it theirs.

variables:
  target: {type: entity}
  post: {type: place}     # where it is going, or has settled
  left: {type: place}     # where its last dodge began

define:
  close: 5             # A gun does full damage within this many tiles.
  past_the_shield: 40  # degrees round the turret from the player
  arms_length: 3       # Cover is no use against a raider as near as this.
  dash: 3              # how far it runs from a shell
  burst: 1.2           # seconds from the red beam to the last shot
  bullet_speed: 12
  free(p): can(move, p) and not tile(p).taken and not tile(p).under_shell
  beset(p): any(distance(p, raider) < arms_length for raider in raiders)
  round_from_you(p): angle(direction(turret, p), direction(turret, player))
  clear_shot(p): sees(p, turret) and round_from_you(p) > past_the_shield
  good_post(p): tile(p).cover == 1 and clear_shot(p)
  side(p, apart): distance(p, player) * (1 if apart else -1)
  worth_of_cover: 20   # in tiles toward the better side
  worth_of_a_step: 0.25
  urgency(foe): -close if foe.kind == 'turret' else -min(foe.distance, distance(foe, player))

subtrees:
  dodge:
    params: {ducks: true}
    tree:
      selector:
        - name: running from a shell
          if: me.under_shell
          sequence:
            - {find: post, among: "ring(me, 1, dash)", where: free(it), score: "-walk(me, it)"}
            - {do: move, at: post}
        - name: ducking its fire
          if: ducks and me.aimed_at and tile(me).cover > 0 and not me.moving
          do: duck
          with: {seconds: burst + turret.distance / bullet_speed}
        - name: dodging its fire
          note: The turret leads a runner, so a step to and fro across its aim spoils a burst.
          if: me.aimed_at and not me.hidden
          sequence:
            - find: post
              among: ring(me, 0.7, 1.5)
              where: tile(it).kind == floor and free(it) and walk(me, it) < dash
              score: (1 if distance(it, left) < 1 else 0) - abs(distance(it, turret) - turret.distance)
            - set: {left: me.place}
            - {do: move, at: post}

  take_cover:
    params: {near: me.place, within: close, creep: false}
    tree:
      sequence:
        - find: post
          among: around(near, within)
          where: free(it)
          score: worth_of_cover * (0 if beset(it) else tile(it).cover) - walk(me, it)
        - {subtree: go_to_post, with: {creep: creep}}

  take_post:
    params: {apart: true, creep: false}
    tree:
      sequence:
        - note: Close cover from which it can hit the turret while the shield faces the player.
          find: post
          among: around(turret, close)
          where: free(it) and clear_shot(it) and allowed(move, it) and allowed(sneak, it)
          score: worth_of_cover * tile(it).cover + side(it, apart) - worth_of_a_step * walk(me, it)
        - {subtree: go_to_post, with: {creep: creep}}

  go_to_post:
    params: {creep: false}
    tree:
      selector: [{while: creep, do: sneak, at: post}, {do: move, at: post}]

  hunt:
    tree:
      if: turret.health == 0 and known(threat)
      while: not targets.nearest.distance < close
      do: move
      at: threat

  take_aim:
    params: {spare_it: false}
    tree: {find: target, among: targets.all, where: not spare_it or it.kind != 'turret', score: urgency(it)}
