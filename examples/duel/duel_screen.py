"""The duel's controls. With no art of its own, the window draws its scene in plain shapes."""

import pygame

from pardner.games.kit.window import Screen

KEYS = {pygame.K_1: "thrust", pygame.K_2: "parry", pygame.K_3: "feint"}


class DuelScreen(Screen):
    title = "Duel"
    goal = "Land thirty touches first. Your rival learns your habits, so don't have any."
    controls = (
        ("1", "Thrust, which beats a feint"),
        ("2", "Parry, which beats a thrust"),
        ("3", "Feint, which beats a parry"),
    )
    party_note = "1 thrust, 2 parry, 3 feint"

    def condition(self, companion: str) -> str:
        return "on guard"  # or the window would give the rival's move away

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in KEYS:
            return False
        self.window.send({"kind": KEYS[event.key]})
        return True
