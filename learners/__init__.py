"""Learning from a player: what they do, where they do it, and what they are like.

    history = History()
    history.record({"gold": 80, "enemy": "zombie"}, "build_wall", (4, 7))
    fit(history).rank({"gold": 75, "enemy": "zombie"}).choices

Importing this package loads neither numpy nor scikit-learn; the first fit does, or `preload`.
"""

from .bans import Bans
from .csv_files import read_csv, write_csv
from .errors import LearningError
from .fitting import fit, preload
from .history import Demonstration, History
from .locator import Locator, Spot
from .model import Model, Ranking
from .ngrams import NGrams, Shortcut
from .opinions import Adjustment, Opinion, OpinionSettings
from .profiles import Profile, Profiles
from .regions import Box, Regions
from .settings import CLASSIFIERS, ClassifierSettings, LocatorSettings, NGramSettings
from .trainer import Trainer, Training

__all__ = [
    "CLASSIFIERS",
    "Adjustment",
    "Bans",
    "Box",
    "ClassifierSettings",
    "Demonstration",
    "History",
    "LearningError",
    "Locator",
    "LocatorSettings",
    "Model",
    "NGramSettings",
    "NGrams",
    "Opinion",
    "OpinionSettings",
    "Profile",
    "Profiles",
    "Ranking",
    "Regions",
    "Shortcut",
    "Spot",
    "Trainer",
    "Training",
    "fit",
    "preload",
    "read_csv",
    "write_csv",
]
