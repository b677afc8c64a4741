game: turret  # A patrol that survives a fight.
variables: {beat: [[2, 2], [20, 2], [20, 21], [2, 21]]}
tree:
  selector:
    - {name: fight, if: threat.distance < 5, do: fire, at: threat}
    - {name: patrol, for_each: {stop: beat}, do: move, at: stop, resume: true}
