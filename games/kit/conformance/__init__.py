"""Checks that a game keeps the contract, by playing it."""

from .check import check_game

__all__ = ["check_game"]
