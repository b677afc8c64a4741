"""What a history comes to, in a few statements that a person can read."""

from .clauses import Clause
from .rules import Habits, Rule, find_habits
from .runs import Run

__all__ = ["Clause", "Habits", "Rule", "Run", "find_habits"]
