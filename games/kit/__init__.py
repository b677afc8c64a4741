"""What the games share: levels, grids, paths, the match loop and the window."""
