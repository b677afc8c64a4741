"""What `runtime_of` replaces, until its last users have moved."""

from typing import Any

from .party import Party, runtime_of


class Inspection:
    def __init__(self, party: Party) -> None:
        self.party, self.services = party, runtime_of(party)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.services, name)
