"""The top-level sections that the leaves add to a tree file."""

from .learners import Learner, LearnersSection, learner
from .opinions import OpinionDeclaration, OpinionsSection

__all__ = ["Learner", "LearnersSection", "OpinionDeclaration", "OpinionsSection", "learner"]
