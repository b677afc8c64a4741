game: caves
description: A new cave for each seed, with five spawners to find and three companions to free.

cave: {width: 80, height: 56, spawners: 5}
