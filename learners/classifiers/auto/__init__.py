"""The `auto` classifier."""
