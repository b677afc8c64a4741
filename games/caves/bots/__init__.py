"""Bots that play Lord of Caves through the same inputs as a person, and see no more."""
