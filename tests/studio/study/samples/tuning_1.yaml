format: 1
tree: thrower.yaml
levels: pub.yaml
search:
  aim: {from: 0, to: 100, step: 5}
  drift: [-1, 1]
measure: miss
goal: lowest
trials: 40
seeds: 2
fresh_seeds: [7, 8, 9]
