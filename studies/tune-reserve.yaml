format: 1
description: How much gold should the Towers companion keep in hand?

tree: towers/companion
levels: [constrained-random, single-wall, spread-out]
search:
  reserve: {from: 0, to: 400, step: 20}
trials: 10
seeds: 3
fresh_seeds: 10
