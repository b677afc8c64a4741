game: caves
description: What the player can tell a companion to do.

orders:
  follow: {key: f, reply: Right behind you.}
  hold: {key: h, at: place, reply: Holding.}
  go: {key: g, at: place, label: Go there, reply: On my way.}

subtrees:
  obey:
    params: {near_enough: 2}
    tree:
      while: known(order.name)
      selector:
        - {name: following you, if: order.name == follow and me.centre_distance > near_enough, do: move, at: player}
        - {name: going where you said, if: "distance(me, order.place) > near_enough", do: move, at: order.place}
        - {if: order.name == go, order_done: }
        - {name: standing by, wait: 0.5}
