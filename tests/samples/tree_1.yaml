format: 1
game: towers
include: [towers/opinions]
variables: {stop: 0, pause: 1}
learners:
  habits: {classifier: bayes}
subtrees:
  walk:
    params: {to: }
    tree: {do: move, at: to, timeout: 10s, result: success}
tree:
  selector:
    - sequence:
        - {consult_opinion: self_preservation, above: 2 * me.health}
        - do: heal
    - sequence:
        - {ask_learned_classifier: habits, min_examples: 100}
        - perform
    - sequence:
        - subtree: walk
          with:
            to: level.beat[stop]
        - wait: pause
        - set:
            stop: (stop + 1) % len(level.beat)
