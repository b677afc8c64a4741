"""The one bot that suits every game."""

from collections.abc import Sequence

from ...engine.contract import Input


class Still:
    """Does nothing at all, and answers nobody."""

    def __init__(self, *match: object) -> None: ...

    def inputs(self) -> Sequence[Input]:
        return ()
