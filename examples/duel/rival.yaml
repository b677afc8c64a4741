game: duel
description: Asks what the player would do next, and does what beats it.

variables:
  sure: 0.45

learners:
  drills: {ngram: [3, 4], above: 60%}
  habits: {classifier: tree, retrain_every: 2, drop_features: 0}

tree:
  selector:
    - name: read the player  # allow: dithering
      note: It reads you when it is sure and guesses when it is not, round by round.
      sequence:
        - name: predict
          selector:
            - ngram_shortcut: drills
              after: player
            - ask_learned_classifier: habits
              min_confidence: sure
        - name: counter
          note: A companion would perform the plan. A rival only reads it.
          selector:
            - {do: parry, if: plan.action == thrust}
            - {do: feint, if: plan.action == parry}
            - {do: thrust, if: plan.action == feint}
    - name: guess
      random:
        - do: thrust
        - do: parry
        - do: feint
