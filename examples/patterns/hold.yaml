game: turret  # "Hold here for 20 s."
orders:
  hold: {key: h, at: place, reply: Holding.}
tree:
  selector:
    - while: order.name == hold
      sequence:
        - {do: move, at: order.place}
        - wait: 20s
        - order_done
    - {name: follow, do: move, at: player, until: "distance(me, player) < 2"}
