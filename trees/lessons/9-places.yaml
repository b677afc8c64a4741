game: towers
description: Lesson 9. A placer learns where you would build, and a query asks where is best.

variables:
  post: {type: place}

learners:
  spots: {placer: auto}

tree:
  selector:
    - name: finish your wall
      interrupts: false
      sequence:
        - propose: build_wall
        - pick_location: spots
          where: it.likeness > 0.3
        - claim
        - perform
    - name: stand by
      sequence:
        - name: near you, under the guns
          find: post
          among: ring(player, 2, 4)
          where: can(move, it) and tile(it).traffic == 0
          score: tile(it).fire / 10 - walk(me, it) / 4
        - {do: move, at: post}
        - wait: 2
    - wait: 1
