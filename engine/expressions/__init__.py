"""Typed expressions: parsed, checked against what a tree may name, and only then compiled."""

from .assignments import Assignment, Assignments
from .expression import Expression, Term
from .fields import Condition, Count, Key, Location, Number, Seconds, Share, Target, reads
from .runtime import Fault, plain, spoken
from .scope import Member, Parameter, Scope, Variable
from .template import Template
from .translations import compile_expression
