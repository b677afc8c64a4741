"""Runs a recorded match again, and finds where two runs part."""

from .differences import Difference, first_difference
