# Save this file while the game runs, and Pip takes up the change at once.
game: meadow
start_with: habits.csv
asks_per_tick: 1  # This keeps each tick short.

orders:
  follow: {key: f, reply: Right behind you.}
  hold: {key: h, at: place, label: Wait there, reply: I'll wait there.}

opinions:
  crows:
    poles: [puts_up_with, chases]
    start: 0.8
    observe:
      - {event: player_shoos, change: 0.3}
      - {event: eaten, change: -0.05}

learners:
  habits: {classifier: auto, retrain_every: 2, never: [shoo]}
  spots: {placer: auto, retrain_every: 3}

tree:
  selector:
    - name: following you
      while: order.name == follow
      selector:
        - {if: "distance(me, player) > 2", do: walk, at: player}
        - wait: 0.2s
    - name: waiting
      while: order.name == hold
      sequence:
        - {do: walk, at: order.place}
        - wait: 20s
        - order_done
    - name: chasing a crow
      if: known(crow) and opinion.crows > 1
      sequence:
        - {say: [Shoo!, Not our flowers!], result: success}
        - {do: shoo, at: crow}
    - name: doing as you do
      interrupts: false
      sequence:
        - ask_learned_classifier: habits
          min_examples: 3
          min_confidence: 30%
        - pick_location: spots
          score: it.likeness / (1 + distance(me, it) / 20)
        - claim
        - say: I'll finish your row.
          if: plan.pattern == line and plan.action != pick
          topic: rows
          every: 25s
          result: success
        - perform
        - wait: 0.4s
    - name: watching you
      sequence:
        - {say: [Show me how!, What do we grow here?], topic: help, every: 12s, result: success}
        - wait: 0.5s

background:
  - sequence:
      - on_event: sold
      - {say: [Sold!, What a bunch!, On to the next.], priority: 1}
