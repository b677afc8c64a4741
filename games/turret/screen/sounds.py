"""A sound for each effect that deserves one. The frequent ones are short and quiet."""

from ...kit.window.sounds import Note, tune

_BOOM = Note(110, 0.4, "sine", to=40, volume=0.55)

SOUNDS = {
    "shot": [Note(4200, 0.05, "noise", to=1200, volume=0.13), Note(300, 0.05, to=120, volume=0.12)],
    "enemy_shot": [Note(190, 0.08, "square", to=80, volume=0.12)],
    "hit": [Note(1150, 0.04, to=900, volume=0.1)],
    "weak_spot": [Note(1650, 0.07, to=1400, volume=0.14)],
    "shielded": [Note(500, 0.07, "noise", to=200, volume=0.16)],
    "hurt": [Note(300, 0.1, "square", to=160, volume=0.15)],
    "bite": [Note(2200, 0.07, "noise", to=600, volume=0.2)],
    "lock_on": [Note(1320, 0.05, "square", volume=0.07, at=at) for at in (0, 0.1)],
    "alarm": [Note(440, 0.35, "square", to=760, volume=0.13, at=at) for at in (0, 0.38)],
    "lob": [Note(160, 0.12, "sine", to=420, volume=0.3), Note(1500, 1.4, "sine", 700, 0.05, 0.2)],
    "blast": [Note(1100, 0.4, "noise", to=100, volume=0.4), _BOOM],
    "death": [Note(1500, 0.22, "noise", to=200, volume=0.25)],
    "wrecked": [Note(1500, 0.9, "noise", to=80, volume=0.55), _BOOM, _BOOM._replace(at=0.18)],
    "arrives": [Note(240, 0.2, "square", to=330, volume=0.08)],
    "cleared": [note._replace(at=note.at + 0.4) for note in tune(523, 659, 784, 1047, volume=0.25)],
    "round": tune(392, 523, step=0.12, volume=0.2),
    "marked": [Note(990, 0.14, "sine", volume=0.15)],
    "reached": tune(784, 1175, step=0.07, volume=0.22),
    "healed": tune(587, 880, step=0.07, volume=0.12),
    "down": tune(370, 294, 220, step=0.12),
}
