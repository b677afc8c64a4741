"""The top-level sections that the leaves add to a tree file."""

from .learners import Learner, LearnersSection, learner
from .opinions import OpinionDeclaration, OpinionsSection
from .orders import OrdersSection

__all__ = [
    "Learner",
    "LearnersSection",
    "OpinionDeclaration",
    "OpinionsSection",
    "OrdersSection",
    "learner",
]
