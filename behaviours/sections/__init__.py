"""The top-level sections that the leaves add to a tree file."""

from .learners import Learner, LearnersSection
from .opinions import OpinionDeclaration, OpinionsSection
from .orders import OrdersSection
