"""The party that a game talks to, and the parts that it ticks."""
