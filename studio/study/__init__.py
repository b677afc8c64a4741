"""Runs many matches, compares them, and searches for better settings."""
