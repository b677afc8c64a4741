game: turret  # An errand of four stops that survives a fight.
tree:
  selector:
    - {name: fight, if: threat.distance < 5, do: fire, at: threat}
    - name: errand
      resume: true
      sequence:
        - {do: move, at: [2, 2]}
        - {do: move, at: [20, 2]}
        - {do: move, at: [20, 21]}
        - {do: move, at: [2, 21]}
