game: towers
description: Lesson 4. Variables remember things, and events fill them in.

variables:
  trouble: {type: place}
  goal: {type: place}
  corner: 0
  beat: [[3, 2], [9, 2], [9, 9], [3, 9]]

events:
  - event: hurt
    if: event.who == "player"
    set: {trouble: event.place}

tree:
  selector:
    - name: rush over
      if: known(trouble)
      finally: {goal: none}
      sequence:
        - set: {goal: trouble, trouble: none}
        - say: Hold on!
        - do: move
          at: goal
    - name: patrol
      sequence:
        - do: move
          at: beat[corner]
          result: success
        - set:
            corner: (corner + 1) % len(beat)
