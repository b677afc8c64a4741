game: turret  # One companion suppresses while the others flank.
tree:
  selector:
    - name: suppress
      at_most: 1
      do: fire
      at: targets.turret
      repeat: forever
    - name: flank
      sequence:
        - {do: move, at: "turret + 5 * direction(player, turret)"}
        - {do: fire, at: targets.nearest}
