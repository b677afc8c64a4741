"""Turns a figure's measures into a chance. `benchmarks/wanted.py` fits the two that ship."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

PER, _STEPS = 500, 128  # weights and measures are whole numbers, of these parts of one
# BLAS keeps a product of so few places to this thread. With more it takes every core from the game.
_BLOCK = 16


class Network(NamedTuple):
    """One hidden layer. The last of each row of `hidden`, and of `output`, is a bias.

    Sums of whole numbers are exact, so neither their order nor the machine changes a chance.
    """

    hidden: np.ndarray
    output: np.ndarray

    def chances(self, cues: np.ndarray) -> np.ndarray:
        measures, count = cues.shape
        steps = np.full((measures + 1, count + -count % _BLOCK), _STEPS, np.float32)
        np.rint(cues * _STEPS, out=steps[:-1, :count])
        units = self.hidden @ steps.reshape(measures + 1, -1, _BLOCK).transpose(1, 0, 2)
        scores = (self.output[:-1] @ np.maximum(units, 0).astype(float)).ravel()[:count]
        return expit((scores / (_STEPS * PER) + self.output[-1]) / PER)


def file_for(dimensions: int) -> Path:
    return Path(__file__).with_name("flat.json" if dimensions == 2 else "solid.json")


@cache
def shipped(dimensions: int) -> Network:
    data = json.loads(file_for(dimensions).read_text(encoding="utf-8"))
    return Network(*(np.array(data[name], np.float32) for name in Network._fields))
