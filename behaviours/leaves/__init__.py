"""The leaves, one to a file."""

from .ask_learned_classifier import AskLearnedClassifier
from .ask_player import AskPlayer
from .check import Check
from .claim import ClaimPlan
from .consult_opinion import ConsultOpinion
from .do import Do
from .find import Find
from .ngram_shortcut import NGramShortcut
from .on_event import OnEvent
from .order_done import OrderDone
from .perform import Perform
from .pick_location import PickLocation
from .propose import Propose
from .say import Say
from .set import Set
from .stub import Stub
from .wait import Wait

LEAVES = (
    Check,
    Set,
    Find,
    Wait,
    Do,
    Say,
    Stub,
    OnEvent,
    OrderDone,
    ConsultOpinion,
    NGramShortcut,
    AskLearnedClassifier,
    Propose,
    PickLocation,
    ClaimPlan,
    AskPlayer,
    Perform,
)
