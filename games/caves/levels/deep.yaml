game: caves
description: A long expedition. Twice the cave, nine spawners, and five companions to free.

cave: {width: 120, height: 84, spawners: 9, trees: 5, mines: 1.2}
raids: {first: 100, every: 100}
companions: [{name: Ada}, {name: Bo}, {name: Cy}, {name: Dee}, {name: Eli}]
