"""The cave's sounds, by the effect that plays each. They are low, and some come back as an echo."""

from collections.abc import Sequence

from ...kit.window.sounds import Note, tune

_ECHO_SECONDS = 0.22


def _echoed(*notes: Note) -> Sequence[Note]:
    return [*notes, *(n._replace(at=n.at + _ECHO_SECONDS, volume=n.volume / 3) for n in notes)]


SOUNDS = {
    "strike": [Note(2400, 0.11, "noise", to=6000, volume=0.09)],
    "hit": [Note(190, 0.07, "square", to=90, volume=0.1), Note(800, 0.05, "noise", volume=0.14)],
    "hurt": [Note(280, 0.13, "square", to=140, volume=0.14)],
    "gnaw": [Note(450, 0.08, "noise", volume=0.1)],
    "shot": [Note(900, 0.09, "sine", to=350, volume=0.12)],
    "death": [Note(140, 0.3, "square", to=55, volume=0.09)],
    "spawned": [Note(70, 0.35, to=130, volume=0.2)],
    "gold": _echoed(Note(2093, 0.09, "sine", volume=0.1)),
    "wood": [Note(240, 0.06, to=160, volume=0.25)],
    "built": _echoed(*(Note(200, 0.06, to=110, volume=0.4, at=at) for at in (0, 0.11))),
    "repaired": tune(494, 740, step=0.06, volume=0.2),
    "broken": [Note(600, 0.3, "noise", to=120, volume=0.28)],
    "healed": tune(440, 554, 659, step=0.07, volume=0.14),
    "house_found": _echoed(*tune(659, 880, volume=0.2)),
    "spawner_found": _echoed(Note(110, 0.7, volume=0.35), Note(156, 0.7, volume=0.3)),
    "spawner_destroyed": [
        Note(1200, 0.9, "noise", to=60, volume=0.5),
        *(note._replace(at=note.at + 0.4) for note in tune(392, 523, 659, 784, volume=0.25)),
    ],
    "raid": _echoed(*(Note(90, 0.25, "sine", to=45, volume=0.7, at=at) for at in (0, 0.3, 0.6))),
    "companion_died": _echoed(*tune(349, 277, step=0.2, volume=0.28)),
    "player_died": _echoed(*tune(330, 262, 220, 165, step=0.2, volume=0.3)),
}
