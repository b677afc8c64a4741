game: meadow
description: Grow flowers for the market, and keep the crows off them.

kinds:
  thing: {place: place}

facts:
  me: thing
  player: thing
  crow: {type: thing, doc: The nearest one that has landed.}
  raining: {type: boolean, doc: Bluebells grow best in the rain and poppies in the sun.}
  ripe: {type: number, doc: How many flowers can be picked.}

tile:
  plot: {one_of: [west, east]}

actions:
  sow_poppy: {doc: Sow an empty bed., place: true}
  sow_bluebell: {doc: Sow an empty bed., place: true}
  pick: {doc: Put a ripe flower in the basket., place: true}
  shoo: {doc: Scare a crow off., place: true, learn_place: false}
  walk: {doc: Go there., place: true, learn_place: false}

events:
  player_shoos: The player has set off after a crow.
  eaten: A crow has eaten a flower.
  sold: The basket has filled an order from the market.

refusals:
  taken: The bed is not as the job needs it.

keys: cnx
