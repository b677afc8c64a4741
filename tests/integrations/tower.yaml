game: tower
variables:
  spot: {type: place}
tree:
  selector:
    - {if: bat.speed > 1, do: chase, at: bat}
    - sequence:
        - find: spot
          among: legal(climb)
          where: sees(me, it) and walk(me, it) < 10
          score: tile(it).height
        - say: It's a long way, {me.name}.
        - {do: climb, at: spot}
    - wait: 1
