"""Measures of generated text, in per cent."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from haggler.emotion.pipeline import LONGEST_GRAM, grams


def bleu(texts: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Corpus BLEU-4 (Papineni et al. 2002), in lower case and without smoothing."""
    hits: Counter[int] = Counter()
    totals: Counter[int] = Counter()
    expected = 0
    for text, wanted in zip(texts, references, strict=True):
        ours, theirs = grams(text), [grams(each) for each in wanted]
        hits += _by_size(ours & reduce(or_, theirs))
        totals += _by_size(ours)
        length, lengths = _by_size(ours)[1], [_by_size(each)[1] for each in theirs]
        expected += min((abs(other - length), other) for other in lengths)[1]
    if len(hits) < LONGEST_GRAM:
        return 0.0
    precision = sum(math.log(hits[size] / totals[size]) for size in hits) / LONGEST_GRAM
    return 100 * math.exp(precision + min(0, 1 - expected / totals[1]))


def distinct(texts: Sequence[str], size: int) -> float:
    """Dist-n (Li et al. 2016): the distinct n-grams of all the texts, as a share of all."""
    found = [gram for text in texts for gram in grams(text).elements() if len(gram) == size]
    return 100 * len(set(found)) / (len(found) or 1)


def share(hits: Sequence[float]) -> float:
    return 100 * sum(hits) / len(hits) if hits else math.nan


def _by_size(counts: Counter[tuple[str, ...]]) -> Counter[int]:
    return Counter(map(len, counts.elements()))
