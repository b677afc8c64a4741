game: turret
description: Takes turns with you at drawing the turret's fire, and shoots as much as you leave to it.

include: [turret/opinions, turret/fieldcraft]
start_with: turret/habits

variables:
  independence: 0.5  # At 0 it ducks and fires only as you do. At 1 it takes every opening.

learners:
  habits: {classifier: auto, retrain_every: 40}
  combos: {ngram: 2, above: 70%}
  flags: {placer: auto}

orders:
  follow: {key: f, label: Follow me, reply: With you.}
  hold: {key: h, at: place, label: Hold there, reply: Holding.}
  go: {key: g, at: place, label: Go there, reply: On my way.}

define:
  slack: 2          # how many tiles from where it was sent will do
  linger: 5         # how many seconds it stays there, after Go
  far_side: 100     # degrees round the turret from you
  worst_aim: 0.25   # the share of its shots that hit, beside a good shot
  best_aim: 0.85    # the same beside a poor one, or when either of you is in trouble
  badly_hurt: 0.4   # your health, below which you are in trouble
  last_sliver: 0.04 # the turret's health, which it leaves to you
  your_turn: 5      # for this many seconds after your last shot
  handiness: 0.05   # how much each tile from you counts against a spot for you

  hurt: me.health < opinion.self_preservation / 2
  leading: leans(leader, lead)
  bold: leans(aggression, action)
  flanking: leans(tactics, flank)
  trouble: player.health < badly_hurt or beset(player) or beset(me)
  aim: best_aim if trouble else curve(opinion.accuracy, [0.5, 1.5], [worst_aim, best_aim])
  told: player.place if order.name == follow else otherwise(order.place, player.mark)
  lingered: min(order.age, me.still_for) > linger
  creeping: turret.asleep and not bold
  fighting: turret.health > 0 and not turret.asleep
  may_wake_it: leading and known(time_left) and turret.distance <= close and not known(told)
  wrong_side: not player.moving and flanking != (round_from_you(me) > far_side)
  your_kill: turret.health < last_sliver and player.fired_ago < your_turn and not trouble
  an_opening: leans(accuracy, sharp) and independence > 0 and not turret.faces_me

tree:
  selector:
    - name: self-preservation
      selector:
        - {name: knocked out, while: me.down, wait: 1}
        - {subtree: dodge, with: {ducks: hurt or not bold}}
        - name: hiding until I heal
          if: hurt
          until: me.health == 1
          sequence: [{subtree: take_cover}, {do: duck, repeat: forever}]

    - name: orders
      while: known(told)
      selector:
        - {if: order.name == go and lingered or order.name == hold and enemies == 0, order_done: }
        - name: doing as you said
          if: distance(me, told) > slack
          subtree: take_cover
          with: {near: told, within: slack, creep: turret.asleep and player.crouched}
        - subtree: fight

    - name: leader
      selector:
        - {name: waiting for your move, while: not (leading or player.has_moved) and turret.asleep, do: duck}
        - name: showing you a good spot
          if: leading and turret.asleep and good_post(me) and not known(me.mark)
          cooldown: 5s
          sequence:
            - propose: mark
            - pick_location: flags
              where: distance(it, turret) <= close and tile(it).cover == 1 and distance(it, me) > slack
              score: it.likeness - handiness * distance(it, player)
            - perform

    - name: aggression
      selector:
        - {name: hunting raiders, subtree: hunt}
        - name: going in
          if: turret.health > 0 and turret.distance > close
          subtree: take_post
          with: {apart: flanking, creep: creeping}

    - name: tactics
      if: turret.health > 0 and (wrong_side or not good_post(me))
      cooldown: 2s
      sequence:
        - {name: getting round its shield, subtree: take_post, with: {apart: flanking, creep: creeping}}

    - {name: accuracy, subtree: fight}

background:
  - name: fire at will
    if: not (me.down or me.crouched and not beset(me)) and (may_wake_it or not turret.asleep)
    sequence:
      - {subtree: take_aim, with: {spare_it: your_kill}}
      - {do: fire, at: target, with: {accuracy: aim, shots: 1}}
  - {subtree: remarks, cooldown: 1}

subtrees:
  fight:
    tree:
      selector:
        - {name: shooting while it faces you, while: fighting and an_opening, do: pop_out, with: &a_while {seconds: 9}}
        - name: fighting as you do
          if: fighting and me.has_cover and not beset(me) and independence < 1
          sequence:
            - {subtree: take_aim, with: {spare_it: your_kill}}
            - selector:
                - {ngram_shortcut: combos, among: &moves [pop_out, fire, duck], max_chain: 1}
                - {ask_learned_classifier: habits, among: *moves, min_confidence: independence}
            - {perform: , at: target, with: {accuracy: aim}}
        - {name: standing ready, do: pop_out, with: *a_while}
        - {name: keeping still, wait: 0.5}  # You have stopped it.
