game: towers
tree:
  selector:
    - &rest {wait: 1, name: rest}  # note 1
    # note 2
    - &work
      name: work
      sequence: &steps
        - do: mine
        - *rest
    - <<: *rest
      cooldown: 3
    - sequence: *steps
    - *work  # note 3
    - sequence:
        - wait: 2
        - &say
          say: hi
