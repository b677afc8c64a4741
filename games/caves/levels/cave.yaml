game: caves
description: A new cave for each seed, with five spawners to find and three companions to free.

cave: {width: 64, height: 44, spawners: 5}
