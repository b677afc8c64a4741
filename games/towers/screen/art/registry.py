"""The one collection that this game's drawings are declared in."""

from ....kit.window import Art

ART = Art()
