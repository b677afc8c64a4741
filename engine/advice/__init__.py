"""Warnings about a tree that has no errors: what is allowed, but probably not meant."""
