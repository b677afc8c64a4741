description: The shipped Towers companion, but it spends to the last coin and waits at the front.
include: [towers/companion]

variables: {catch_up: 0}

define:
  front(p): tile(p).fire > 0 and tile(p).traffic == 0 and can(move, p)

subtrees:
  stand_by:
    tree:
      selector:
        - name: wait at the front
          sequence:
            - {find: spot, among: "around(me, 8)", where: front(it), score: tile(it).forward}
            - {do: move, at: spot}
            - wait: 3s
        - wait: 1s
