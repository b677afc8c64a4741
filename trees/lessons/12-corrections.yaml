game: towers
description: Lesson 12. It builds walls until you object, and does not take silence for trust.

variables:
  trusted: false

learners:
  spots: {placer: auto}

events:
  - {event: corrected, set: {trusted: false}}

tree:
  selector:
    - name: build
      if: corrections(build_wall) < 2
      sequence:
        - propose: build_wall
        - {pick_location: spots, near: me}
        - selector:
            - check: trusted
            - sequence: [ask_player, set: {trusted: plan.answer == yes}]
        - perform
    - do: mine
