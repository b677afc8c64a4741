"""Joins a party to the learners: what they are told, and what its leaves ask of them."""
