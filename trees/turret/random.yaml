game: turret
description: Goes anywhere and shoots whenever. The baseline for what opinions are worth.

tree:
  name: do anything
  random:
    - {do: move, at: random(spots.anywhere), timeout: 3}
    - {do: sneak, at: random(spots.anywhere), timeout: 3}
    - {do: mark, at: random(spots.anywhere)}
    - {do: fire, at: targets.nearest}
    - do: duck
    - do: pop_out
