"""Many parties' profiles in one set of arrays, so that a kernel can serve any of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from haggler.compiling import Array, routine, stretch
from haggler.scenarios.profile import Profile


class Arena(NamedTuple):
    profiles: Profile  # each array holds every party's, end to end
    starts: Array  # [party, array]: where a party's stretch begins


def pack(profiles: Sequence[Profile]) -> Arena:
    lengths = [[0] * len(Profile._fields), *([len(array) for array in each] for each in profiles)]
    # Naming the type spares numpy a slow, field by field comparison of the records.
    joined = (
        np.concatenate(arrays, dtype=arrays[0].dtype) for arrays in zip(*profiles, strict=True)
    )
    return Arena(Profile(*joined), np.cumsum(lengths, axis=0))


@routine
def profile_of(arena: Arena, party: int) -> Profile:
    """One party's own stretch, from which nothing of the others can be read."""
    every, start, end = arena.profiles, arena.starts[party], arena.starts[party + 1]
    return Profile(
        stretch(every.facts, start[0], end[0]),
        stretch(every.axes, start[1], end[1]),
        stretch(every.levels, start[2], end[2]),
        stretch(every.knots, start[3], end[3]),
        stretch(every.tests, start[4], end[4]),
        stretch(every.utilities, start[5], end[5]),
        stretch(every.candidates, start[6], end[6]),
    )
