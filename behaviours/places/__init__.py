"""How leaves look for places."""
