"""Small neural networks in compiled code, read from a flat array of weights."""

from __future__ import annotations

import itertools

import numpy as np

from haggler.agents.mind import Mind
from haggler.compiling import routine


def shapes(sizes: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each layer's matrix has a row for each input, and a last row for its bias."""
    return [(inputs + 1, outputs) for inputs, outputs in itertools.pairwise(sizes)]


def length(sizes: tuple[int, ...]) -> int:
    return sum(rows * columns for rows, columns in shapes(sizes))


@routine
def forward(mind: Mind, first_weight: int, sizes: tuple[int, int, int, int]) -> None:
    """Two ReLU layers and a linear one, from row 0 of the mind's scratch space to row 1.

    Adding row by row vectorises without reordering sums, so every machine gets the same result.
    """
    scratch, weights, at = mind.memory.scratch, mind.weights, np.uint64(first_weight)
    for layer in range(3):
        given, made = scratch[layer % 2], scratch[1 - layer % 2]
        inputs, outputs = np.uint64(sizes[layer]), np.uint64(sizes[layer + 1])
        for unit in range(outputs):
            made[unit] = weights[at + inputs * outputs + unit]
        for source in range(inputs):
            value = given[source]
            if value > 0 or layer == 0:
                for unit in range(outputs):
                    made[unit] += value * weights[at + unit]
            at += outputs
        at += outputs
