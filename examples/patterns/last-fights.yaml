game: turret  # Remembers its last three fights, and rests well away from them.
variables: {fights: {type: list, of: place}, spot: {type: place}}
events:
  - event: enemy_killed
    set: {fights: "(fights + [event.place])[-3:]"}
tree:
  sequence:
    - find: spot
      among: around(me, 8)
      where: can(move, it) and all(distance(it, fight) > 4 for fight in fights)
    - do: move
      at: spot
