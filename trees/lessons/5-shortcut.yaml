game: towers
description: Lesson 5. An n-gram learns what you do next, and the companion finishes your jobs.

learners:
  combos: {ngram: 2, above: 70%}

tree:
  selector:
    - name: finish what you began
      sequence:
        - ngram_shortcut: combos
          after: player
        - claim
        - perform
    - wait: 1
