"""Sounds made from a few notes each. With no audio device, nothing plays."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pygame

RATE = 22050
# The same sound twice within this time would only be louder.
SHORTEST_GAP = 0.07
_ATTACK_SECONDS = 0.004
_STANDARD_ERROR = 2
_LOUDNESS = 0.5 * 32767


class Note(NamedTuple):
    """A tone that starts `at` seconds in, slides from `pitch` to `to` hertz and dies away."""

    pitch: float
    seconds: float
    wave: Literal["sine", "triangle", "square", "noise"] = "triangle"
    to: float | None = None
    volume: float = 0.4
    at: float = 0.0


def tune(*pitches: float, step: float = 0.09, volume: float = 0.35) -> list[Note]:
    return [
        Note(pitch, 2.5 * step, volume=volume, at=index * step)
        for index, pitch in enumerate(pitches)
    ]


COMMON: Mapping[str, Sequence[Note]] = {
    "click": [Note(660, 0.04, volume=0.25)],
    "request": tune(784, 1047, step=0.07, volume=0.22),
    "refused": [Note(170, 0.16, "square", to=120, volume=0.15)],
    "joined": tune(523, 659, 784, 1047),
    "ended": tune(523, 392, 440, 262, step=0.2),
}


def synthesise(notes: Sequence[Note]) -> bytes:
    """Signed 16-bit mono samples."""
    mixed = np.zeros(int(RATE * max(note.at + note.seconds for note in notes)) + 1)
    for note in notes:
        count, start = int(RATE * note.seconds), int(RATE * note.at)
        cycles = np.cumsum(np.geomspace(note.pitch, note.to or note.pitch, count)) / RATE
        attack = np.minimum(np.arange(count) / (RATE * _ATTACK_SECONDS), 1)
        decay = np.linspace(1, 0, count) ** 2
        mixed[start : start + count] += _wave(note.wave, cycles) * attack * decay * note.volume
    return (np.clip(mixed, -1, 1) * _LOUDNESS).astype(np.int16).tobytes()


def _wave(shape: str, cycles: np.ndarray) -> np.ndarray:
    if shape == "noise":
        levels = np.random.default_rng(0).uniform(-1, 1, int(cycles[-1]) + 2)
        return np.interp(cycles, np.arange(len(levels)), levels)
    if shape == "triangle":
        return 4 * np.abs(cycles % 1 - 0.5) - 1
    sine = np.sin(2 * np.pi * cycles)
    return np.tanh(4 * sine) if shape == "square" else sine


@contextmanager
def _quietly() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful of errors straight to the terminal."""
    terminal = os.dup(_STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(terminal, _STANDARD_ERROR)
        os.close(terminal)


class Speaker:
    def __init__(self) -> None:
        self.muted = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._last_played: dict[str, float] = {}

    def open(self, sounds: Mapping[str, Sequence[Note]]) -> None:
        try:
            with _quietly():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(16)
        for name, notes in {**COMMON, **sounds}.items():
            self._sounds[name] = pygame.mixer.Sound(buffer=synthesise(notes))

    def toggle(self) -> None:
        self.muted = not self.muted

    def play(self, name: str) -> None:
        now = time.monotonic()
        if self.muted or name not in self._sounds:
            return
        if now - self._last_played.get(name, 0) >= SHORTEST_GAP:
            self._last_played[name] = now
            self._sounds[name].play()

    def close(self) -> None:
        if self._sounds:
            self._sounds.clear()
            pygame.mixer.quit()
