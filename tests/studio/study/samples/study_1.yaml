format: 1
description: Every key of format 1.
levels: [pub.yaml]
seeds: {from: 5, to: 6}
seconds: 1s
companions: 1
measure: miss
set: {drift: 1}
vary:
  opinion.nerve: [shaky, 2]
trees:
  - thrower.yaml
  - name: aimed
    tree: thrower.yaml
    set: {drift: 0}
    vary: {aim: [20, 30]}
