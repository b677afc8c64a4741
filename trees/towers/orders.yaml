game: towers
description: What you can tell a companion to do, and the subtree that obeys.

orders:
  follow: {key: f, reply: Right behind you.}
  hold: {key: h, at: place, reply: Holding.}
  go: {key: g, at: place, label: Go there, reply: On my way.}

subtrees:
  obey:
    tree:
      while: known(order.name)
      selector:
        - name: follow
          if: order.name == follow and not player.gone
          selector: [{do: move, at: player.place, if: "distance(me, player) > 2.5"}, wait: 0.3]
        - name: hold
          if: order.name == hold
          sequence: [{do: move, at: order.place, result: success}, {wait: 60, repeat: forever}]
        - {name: go there, sequence: [{do: move, at: order.place, result: success}, order_done]}
