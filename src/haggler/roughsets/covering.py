"""Compiled search for short rules. Sets of cases are bit sets, one for each possible test."""

from __future__ import annotations

import math

import numpy as np

from haggler.compiling import kernel, routine
from haggler.roughsets.kernels import Ints, Words, count_bits

_ONE = np.uint64(1)


@kernel
def shorten(passes: Words, seed: int, wanted: Words, barred: Words, tests: Ints) -> int:
    """Fill `tests` with a few that the seed case passes and no barred case passes all of.

    Each test is the one with the best FOIL gain on the wanted cases. Returns how many there are.
    """
    # Only the words that still hold a case are visited.
    live = np.zeros(len(wanted), np.int32)
    good, bad = wanted.copy(), barred.copy()
    for word in range(len(live)):
        live[word] = word
    words, count, best = len(live), 0, -1
    while True:
        kept = goods = bads = 0
        for word in live[:words]:
            if best >= 0:
                good[word] &= passes[best, word]
                bad[word] &= passes[best, word]
            if good[word] | bad[word]:
                live[kept] = word
                kept += 1
                goods += count_bits(good[word])
                bads += count_bits(bad[word])
        if not bads:
            return _drop_spare(passes, barred, tests, count)
        words, most = kept, -math.inf
        for test in range(len(passes)):
            if not (passes[test, seed >> 6] >> np.uint64(seed & 63)) & _ONE:
                continue
            right = wrong = 0
            for word in live[:words]:
                right += count_bits(good[word] & passes[test, word])
                wrong += count_bits(bad[word] & passes[test, word])
            gain = right * math.log(right / (right + wrong) * (goods + bads) / goods)
            if wrong < bads and gain > most:
                best, most = test, gain
        tests[count] = best
        count += 1


@routine
def _drop_spare(passes: Words, barred: Words, tests: Ints, count: int) -> int:
    for spare in range(count - 1, -1, -1):
        let_in, word = np.uint64(0), 0
        while word < len(barred) and not let_in:
            let_in = barred[word]
            for place in range(count):
                if place != spare:
                    let_in &= passes[tests[place], word]
            word += 1
        if not let_in:
            count -= 1
            tests[spare] = tests[count]
    return count


@kernel
def match(
    places: Ints, starts: Ints, columns: Ints, lows: Ints, highs: Ints, rules: Ints, misses: Ints
) -> None:
    """For each row, the first rule of those with the fewest unmet conditions, and that number."""
    for row in range(len(places)):
        misses[row] = len(columns) + 1
        for rule in range(len(starts) - 1):
            missed = 0
            for condition in range(starts[rule], starts[rule + 1]):
                place = places[row, columns[condition]]
                missed += (place < lows[condition]) | (place > highs[condition])
            if missed < misses[row]:
                rules[row], misses[row] = rule, missed
                if not missed:
                    break
