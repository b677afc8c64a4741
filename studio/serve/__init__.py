"""Runs a party for a game in another program. See docs/reference/protocol.md.

`pardner bundle` freezes this package, so it imports nothing from `games` or the rest of `studio`.
"""
