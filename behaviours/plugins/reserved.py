"""The words that a plug-in can't take. They never grow: later ones give way to a plug-in's."""

KEYS = frozenset(
    """name note result if while until cooldown timeout repeat retry finally
    interrupts score weight""".split()  # noqa: SIM905
)
NODES = frozenset(
    """selector sequence parallel utility random subtree check set wait do say stub consultopinion
    ngramshortcut asklearnedclassifier propose picklocation claim askplayer perform""".split()  # noqa: SIM905
)
