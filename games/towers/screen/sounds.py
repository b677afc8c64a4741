"""A sound for each effect that deserves one. The frequent ones are short and quiet."""

from ...kit.window.sounds import COMMON, Note, tune

_THUD = Note(130, 0.12, "sine", to=60, volume=0.5)

SOUNDS = {
    "shot": [Note(520, 0.07, to=180, volume=0.11), Note(3000, 0.03, "noise", volume=0.05)],
    "splash": [Note(900, 0.22, "noise", to=200, volume=0.2)],
    "explosion": [Note(1400, 0.45, "noise", to=120, volume=0.5), _THUD],
    "arrow": [Note(5000, 0.1, "noise", to=2000, volume=0.08)],
    "strike": [Note(1600, 0.06, "noise", to=500, volume=0.18)],
    "blink": [Note(300, 0.18, "sine", to=1200, volume=0.15)],
    "death": [Note(260, 0.14, "square", to=80, volume=0.09)],
    "gold": tune(1319, 1760, step=0.04, volume=0.07),
    "ordered": COMMON["click"],
    "built": [_THUD, _THUD._replace(at=0.1, pitch=170), Note(1200, 0.1, "noise", volume=0.15)],
    "repaired": tune(587, 880, step=0.06, volume=0.22),
    "upgraded": tune(523, 784, 1047, 1319, step=0.05, volume=0.22),
    "destroyed": [Note(700, 0.4, "noise", to=100, volume=0.45)],
    "demolished": [Note(700, 0.25, "noise", to=150, volume=0.3)],
    "leak": [Note(220, 0.45, "square", to=150, volume=0.2), Note(233, 0.45, to=160)],
    "hurt": [Note(330, 0.09, "square", to=200, volume=0.1)],
    "down": tune(392, 311, 233, step=0.11),
    "player_died": tune(392, 311, 262, 196, step=0.18),
    "healed": tune(659, 988, step=0.08, volume=0.15),
    "wave": [Note(147, 0.4, "square", volume=0.18), Note(220, 0.9, "square", volume=0.18, at=0.25)],
    "way_shut": COMMON["refused"],
}
