game: turret
description: Leads if you hang back, shoots straighter if you miss, and ducks when you would.

include: [turret/moves]

learners:
  habits: {classifier: forest, sample: 60%, retrain_every: 20}
  combos: {ngram: 2, above: 70%}

tree:
  selector:
    - name: self-preservation
      note: The one branch that may interrupt a job.
      subtree: look_after_myself

    - name: leader
      interrupts: false
      subtree: wait_for_the_player

    - name: aggression
      interrupts: false
      subtree: pick_a_route

    - name: tactics
      interrupts: false
      subtree: take_position

    - name: accuracy
      note: Stands to fire, in the rhythm that it has learned from you.
      interrupts: false
      sequence:
        - name: dare
          note: Only a reckless companion will copy your popping out under the turret's aim.
          check: not (me.aimed_at and me.has_cover) or leans(self_preservation, reckless)
        - subtree: may_fire
        - subtree: pick_a_target
        - name: fire, duck or pop out
          selector:
            - name: follow through
              note: What you nearly always do next, such as firing once you have popped out.
              ngram_shortcut: combos
              among: [fire, duck]
              max_chain: 1
            - name: decide afresh
              sequence:
                - subtree: feel_like_firing
                - selector:
                    - name: as you would
                      note: The sharper it is, the firmer a habit of yours must be for it to copy.
                      if: me.has_cover
                      ask_learned_classifier: habits
                      among: [pop_out, fire, duck]
                      min_examples: 15
                      min_confidence: opinion.accuracy / 2
                    - propose: fire
        - subtree: shoot

    - name: default
      subtree: bide_my_time

background:
  - name: fire on the move
    subtree: fire_on_the_move
  - subtree: chatter
