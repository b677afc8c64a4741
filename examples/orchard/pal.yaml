game: orchard
description: Guards the places where you have stood, and throws what you would throw.

learners:
  habits: {classifier: tree, retrain_every: 3}
  posts: {locate_by: [], min_size: 3}

# The legs.
tree:
  selector:
    - name: take up a post
      sequence:
        - propose: walk
        - pick_location: posts
          note: Of the places that the player has walked to, the nearest to a crow.
          near: crow
        - check: distance(plan.place, player) > 2
        - perform
        - wait: 1
    - name: stand and watch
      wait: 0.5

# The hands. Throwing has a channel of its own, so it goes on during a walk.
background:
  - name: throw as the player would
    if: crow_distance < 10 and me.reload == 0
    sequence:
      - ask_learned_classifier: habits
        among: [stone, net]
      - perform:
        at: crow
