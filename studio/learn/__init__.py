"""Scores the learners on a play log, for `pardner learn`."""
