format: 1
description: >
  Which classifier makes the best mimic in Lord of Towers, and what feature selection costs and
  gains. The findings are in docs/results.md.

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
  - {name: random, tree: towers/random}
  - name: mimic
    tree: towers/mimic
    set: &plain
      habits.retrain_every: never
      combos.ngram: 2
    vary:
      habits.classifier: [knn, tree, bayes, forest]
      habits.drop_features: [0%, 10%, 30%]
  - name: mimic (auto)
    tree: towers/mimic
    set: {<<: *plain, habits.classifier: auto}
  - {name: companion, tree: towers/companion}
