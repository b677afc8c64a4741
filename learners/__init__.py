"""Learning from a player: what they do, where they do it, and what they are like.

    history = History()
    history.record({"gold": 80, "enemy": "zombie"}, "build_wall", (4, 7))
    fit(history).rank({"gold": 75, "enemy": "zombie"}).choices

Importing this package loads neither numpy nor scikit-learn; the first fit does, or `preload`.
"""

from .bans import Bans
from .classifiers.fitting import fit, preload
from .classifiers.trainer import Trainer
from .corrections import Correction
from .data.csv_files import read_csv, write_csv
from .data.history import Demonstration, History
from .errors import LearningError
from .habits import Habits, find_habits
from .ngrams import NGrams, Shortcut
from .opinions import Adjustment, Opinion, OpinionSettings
from .places.locator import Locator
from .places.placer import Placer
from .places.regions import Box
from .profiles.profile import Profile
from .profiles.profiles import Profiles
from .settings import (
    CLASSIFIERS,
    ClassifierSettings,
    Formula,
    LocatorSettings,
    NGramSettings,
    PlacerSettings,
)

__all__ = [
    "CLASSIFIERS",
    "Adjustment",
    "Bans",
    "Box",
    "ClassifierSettings",
    "Correction",
    "Demonstration",
    "Formula",
    "Habits",
    "History",
    "LearningError",
    "Locator",
    "LocatorSettings",
    "NGramSettings",
    "NGrams",
    "Opinion",
    "OpinionSettings",
    "Placer",
    "PlacerSettings",
    "Profile",
    "Profiles",
    "Shortcut",
    "Trainer",
    "find_habits",
    "fit",
    "preload",
    "read_csv",
    "write_csv",
]
