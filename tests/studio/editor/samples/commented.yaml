# note 1: the file's header

%YAML 1.1
---
Game: towers   # note 2
variables: {mood: 'calm', n: 0}
tree:
    # note 3
    Selector:
    # note 4
    -   name: "a # not a comment"   # note 5
        Sequence:
        -   check: >-
                gold > 3
                and n < 2
        # note 6
        -   say: |
                two lines
                # still text

        -   claim   # note 7
            # note 8
    -   # note 9
        wait: 1

#     - wait: 2 note 10
    -
        do: mine
        interrupts: false  # note 11
    -   if: gold > 3
            or n > 2
        sequence:
            - wait: 3
background:
    wait: 5  # note 12
...
