game: towers
description: A guard who walks the level's route `beat`, and rushes to where you were hurt.
# pardner play guard.yaml --level yard.yaml

variables:
  trouble: {type: place}   # news that the guard has not yet acted on
  goal: {type: place}

events:
  - event: hurt
    if: event.who == "player"
    set: {trouble: player.place}

tree:
  selector:
    - name: rush over
      if: known(trouble)
      sequence:
        - set: {goal: trouble, trouble: none}
        - say: Hold on!
        - until: known(trouble)   # fresh news starts the branch again
          sequence:
            - {do: move, at: goal}
            - {name: stand watch, wait: 2s}
    - name: patrol
      for_each: {corner: level.beat}
      resume: true
      sequence:
        - {do: move, at: corner, result: success}   # skip a corner that has been built on
