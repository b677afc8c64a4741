format: 1
description: >
  More than 30% of the Towers features are constant, and those are dropped in any case. What happens
  when feature selection cuts into the rest?

levels:
  - random
  - constrained-random
  - single-wall
  - spread-out
  - split-wall
  - split-wall-forward
  - winding-wall
seeds: {from: 1000, to: 1009}

trees:
  - name: mimic
    tree: towers/mimic
    set: {habits.retrain_every: never, combos.ngram: 2}
    vary:
      habits.classifier: [knn, tree, bayes, forest]
      habits.drop_features: [0%, 70%, 90%]
