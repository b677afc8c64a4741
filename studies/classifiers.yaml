format: 1
description: Which classifier makes the best mimic in Lord of Towers? The findings are in docs/results.md.

levels:
  - random
  - constrained-random
  - single-wall
  - spread-out
  - split-wall
  - split-wall-forward
  - winding-wall
seeds: {from: 1000, to: 1009}  # No tree or rule was tuned on these.

trees:
  - {name: idle, tree: towers/idle}
  - name: mimic
    tree: towers/mimic
    set: {habits.retrain_every: never}
    vary:
      habits.classifier: [knn, tree, bayes, forest, auto]
