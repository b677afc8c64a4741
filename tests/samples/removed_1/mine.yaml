game: turret
include: [turret/impressions, common/imitation]
variables: {posts: 0}
learners: {habits: {classifier: knn}, places: {locate_by: []}}
tree:
  selector:
    - name: hide
      cooldown: 3
      sequence: [{set: {posts: posts + 1}}, {do: move, at: spots.safe_cover}]
    - subtree: copy_player
    - wait: 0.5
