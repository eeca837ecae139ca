"""Keeps a limit out of the offers.

Offers are worked out from the edge of the band that a limit lies in, and never from the limit. All
limits in a band give the same offers, so even the seed and this code reveal only the band.
"""

from __future__ import annotations

import hashlib
import math

# Shares of an issue's range.
BAND = 0.21
CLEARANCE = 0.012
_FULL_BANDS_FROM = 0.25

# Where a range says nothing of the prices to expect, a band is this share of the figure itself.
RELATIVE_BAND = 0.13

# An offer beats a rival's by a secret share of the span, from the first of these to the second.
RIVAL_MARGIN = (0.01, 0.09)


def draw(*sources: object) -> float:
    """A number from 0 to 1 that only someone who knows all the sources can repeat."""
    return int.from_bytes(hashlib.blake2b(repr(sources).encode(), digest_size=6).digest()) / 2**48


def band_edge(room: float, offset: float) -> float:
    """How far offers may go, where a limit is `room` from the best end. Both are shares of a range.

    Bands narrow towards the best end, so that a tight limit still leaves something to concede.
    """
    room -= CLEARANCE
    if room <= 0:
        return 0.0
    knee = _FULL_BANDS_FROM
    stretched = room - knee if room > knee else knee * math.log(room / knee)
    edge = (math.floor(stretched / BAND - offset) + offset) * BAND
    return knee + edge if edge > 0 else knee * math.exp(edge / knee)


def relative_band_edge(limit: float, lower_is_better: bool, offset: float) -> float:
    """The figure that offers stop at, for a limit above zero."""
    way = 1 if lower_is_better else -1
    bands = (way * math.log(limit) - CLEARANCE) / RELATIVE_BAND
    return math.exp(way * (math.floor(bands - offset) + offset) * RELATIVE_BAND)
