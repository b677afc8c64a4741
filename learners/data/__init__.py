"""Demonstrations: in memory, as arrays, and as CSV files."""
