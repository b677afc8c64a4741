description: Subtrees for copying the player, which suit any game.

# A game's tree may declare these again with settings of its own.
learners:
  habits: {classifier: auto}
  combos: {ngram: 2}
  places: {locate_by: []}

subtrees:
  carry_out:
    params: {patience: 5}
    tree:
      note: Reserve the plan, ask the player, and do it.
      sequence:
        - claim
        - ask_player:
          patience: patience
        - perform
