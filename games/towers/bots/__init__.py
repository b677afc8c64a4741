"""Bots that play Lord of Towers through the same inputs as a person."""
