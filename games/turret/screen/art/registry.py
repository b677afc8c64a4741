"""The one `Art` that the drawing modules fill."""

from ....kit.window import Art

ART = Art()
