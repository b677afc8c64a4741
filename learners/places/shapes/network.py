"""Turns a figure's measures into a chance. `benchmarks/wanted.py` fits the two that ship."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

# BLAS keeps a product of so few places to this thread. With more it takes every core from the game.
_BLOCK = 16


class Network(NamedTuple):
    """One hidden layer. The last of each row of `hidden`, and of `output`, is a bias."""

    hidden: np.ndarray
    output: np.ndarray

    def chances(self, cues: np.ndarray) -> np.ndarray:
        weights, cues = self.hidden[:, :-1], cues.astype(self.hidden.dtype)
        blocks = (cues[:, at : at + _BLOCK] for at in range(0, cues.shape[1], _BLOCK))
        units = np.hstack([weights @ each for each in blocks]) + self.hidden[:, -1:]
        scores = np.einsum("h,hp->p", self.output[:-1], np.maximum(units, 0)) + self.output[-1]
        # Rounded, so that places which differ only by the order of a sum are tied.
        return expit(scores.round(3))


def file_for(dimensions: int) -> Path:
    return Path(__file__).with_name("flat.json" if dimensions == 2 else "solid.json")


@cache
def shipped(dimensions: int) -> Network:
    data = json.loads(file_for(dimensions).read_text(encoding="utf-8"))
    return Network(*(np.array(data[name], float) / data["per"] for name in Network._fields))
