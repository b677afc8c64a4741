format: 1
description: >
  The mimic waits unless its classifier is 30% sure, a bar that was chosen with the forest. Does the
  order of the classifiers hold without it?

levels:
  - random
  - constrained-random
  - single-wall
  - spread-out
  - split-wall
  - split-wall-forward
  - winding-wall
seeds: {from: 1000, to: 1009}

set: {habits.retrain_every: never, combos.ngram: 2, habits.drop_features: 10%}
vary:
  habits.classifier: [knn, tree, bayes, forest, auto]
trees:
  - {name: with the bar, tree: towers/mimic}
  - {name: without, tree: towers/mimic, set: {sure: 0}}
