"""Compiled passes over packed rows.

`words[:, row]` holds a row's values as bit fields, so a set of columns is a mask, and two rows
are indiscernible on it when their masked words are equal. Comparisons are exact: hashes only
choose where to look.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from haggler.compiling import kernel, routine

Words = NDArray[np.uint64]
Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

MIXED = -1
EMPTY = 0
FIRST_SLOTS = 1 << 8
SLOT_GROWTH = 16
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@kernel
def pack(word: Words, codes: NDArray[np.integer], skip: int, bits: int, shift: int) -> None:
    """Store `bits` bits of each code, from bit `skip` on, at `shift`."""
    field = np.uint64((1 << bits) - 1)
    for row in range(len(codes)):
        word[row] |= ((np.uint64(codes[row]) >> np.uint64(skip)) & field) << np.uint64(shift)


@routine
def _find_slot(words: Words, mask: Words, slots: Ints, row: int) -> int:
    """The slot that holds a row like this one (counted from 1), or the empty slot for it."""
    mixed = np.uint64(0)
    for word in range(len(mask)):
        if mask[word]:
            mixed = (mixed ^ (mixed >> _HALF) ^ (words[word, row] & mask[word])) * _GOLDEN
    last = len(slots) - 1
    slot = np.int64(((mixed ^ (mixed >> _HALF)) * _GOLDEN) >> _HALF) & last
    while slots[slot] != EMPTY:
        other = slots[slot] - 1
        word = 0
        while word < len(mask) and not (words[word, row] ^ words[word, other]) & mask[word]:
            word += 1
        if word == len(mask):
            break
        slot = (slot + 1) & last
    return int(slot)


@routine
def more_slots(slots: int, rows: int) -> int:
    """Few classes should stay in the cache, so tables start small and grow in big steps."""
    enough = slots * 2
    while enough < 2 * rows + 2 and enough < slots * SLOT_GROWTH:
        enough *= 2
    return enough


@kernel
def classify(
    words: Words,
    mask: Words,
    outcomes: Ints,
    weights: Floats,
    start: int,
    slots: Ints,
    of_row: Ints,
    first: Ints,
    label: Ints,
    size: Ints,
    support: Floats,
    count: int,
    boundary: int,
) -> tuple[int, int]:
    """File rows from `start` on into classes.

    Returns the number of classes, or -1 if the slots ran out, and the rows in mixed classes.
    """
    for row in range(start, len(outcomes)):
        slot = _find_slot(words, mask, slots, row)
        if slots[slot] == EMPTY:
            if 2 * count >= len(slots):
                return -1, 0
            slots[slot] = row + 1
            of_row[row], first[count], label[count] = count, row, outcomes[row]
            size[count], support[count] = 1, weights[row]
            count += 1
            continue
        found = of_row[slots[slot] - 1]
        of_row[row] = found
        size[found] += 1
        support[found] += weights[row]
        if label[found] == MIXED:
            boundary += 1
        elif label[found] != outcomes[row]:
            label[found] = MIXED
            boundary += size[found]
    return count, boundary


@kernel
def first_clash(words: Words, mask: Words, outcomes: Ints) -> tuple[int, int]:
    """Two rows that are alike under the mask but differ in outcome, or (-1, -1)."""
    room = FIRST_SLOTS
    while True:
        slots = np.zeros(room, np.int32)
        count = 0
        for row in range(len(outcomes)):
            slot = _find_slot(words, mask, slots, row)
            if slots[slot] == EMPTY:
                slots[slot] = row + 1
                count += 1
                if 2 * count > room:
                    break
            elif outcomes[slots[slot] - 1] != outcomes[row]:
                return slots[slot] - 1, row
        if 2 * count <= room:
            return -1, -1
        room = more_slots(room, len(outcomes))


@kernel
def score_split(
    codes: Ints, outcomes: Ints, weights: Floats, ends: Ints, scratch: Floats
) -> tuple[float, float]:
    """How well a column splits some groups of rows, which are sorted by group and outcome.

    Returns the Gini impurity that it leaves, and what a random split into as many parts would.
    `scratch` is three rows of zeros, with a place for each code.
    """
    in_run, in_group, squares = scratch[0], scratch[1], scratch[2]
    left = by_chance = 0.0
    start = 0
    for end in ends:
        weight = square = 0.0
        run = start
        while run < end:
            stop, run_weight = run, 0.0
            while stop < end and outcomes[stop] == outcomes[run]:
                code, added = codes[stop], weights[stop]
                squares[code] += added * (2 * in_run[code] + added)
                in_run[code] += added
                in_group[code] += added
                run_weight += added
                stop += 1
            for row in range(run, stop):
                in_run[codes[row]] = 0
            weight += run_weight
            square += run_weight * run_weight
            run = stop
        parts = 0
        for row in range(start, end):
            code = codes[row]
            if in_group[code]:
                left += in_group[code] - squares[code] / in_group[code]
                squares[code] = in_group[code] = 0
                parts += 1
        by_chance += (weight - square / weight) * (end - start - parts) / max(end - start - 1, 1)
        start = end
    return left, by_chance


@routine
def count_bits(word: np.uint64) -> int:
    """The compiler knows this loop, and turns it into one instruction."""
    count = 0
    while word:
        word &= word - np.uint64(1)
        count += 1
    return count
