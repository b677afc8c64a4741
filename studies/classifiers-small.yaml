format: 1
description: Four classifiers beside the companion, on two levels and three seeds.

levels: [constrained-random, single-wall]
seeds: 3

trees:
  - {name: idle, tree: towers/idle}
  - name: mimic
    tree: towers/mimic
    set: {habits.retrain_every: never, combos.ngram: 2}
    vary:
      habits.classifier: [knn, tree, bayes, forest]
  - {name: companion, tree: towers/companion}
