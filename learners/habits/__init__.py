"""What a history comes to, in a few statements that a person can read."""

from .rules import Habits, Rule, find_habits
from .runs import Run
