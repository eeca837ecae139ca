"""Their whole position after a message: what it names, over what they had said before."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date

from rapidfuzz import fuzz

from haggler.dialogue.reading import Reading
from haggler.scenarios.issues import fold
from haggler.scenarios.offers import Condition, Offer

_ALIKE = 75


def merged(earlier: Offer, reading: Reading, today: date) -> Offer:
    """A condition stays until they replace it, or say that it is in the price."""
    kinds = [old.kind for old in earlier.conditions]
    # To waive one of several fees leaves it unknown which, so they all stay.
    lifted = {kind for kind in reading.included if kind != "fee" or kinds.count(kind) == 1}
    kept = tuple(
        old
        for old in earlier.conditions
        if old.kind not in lifted and not any(_replaces(new, old) for new in reading.provisos)
    )
    # "Plus VAT" only repeats "plus 20% VAT".
    sized = {(old.kind, old.item) for old in kept if old.kind in ("tax", "freight")}
    added = tuple(new for new in reading.provisos if (new.kind, new.item) not in sized)
    terms = {name: value for name, value in earlier.terms.items() if name not in reading.declined}
    # New terms are a new offer, which an expiry that has passed does not touch.
    renewed = reading.terms and earlier.valid_until and earlier.valid_until < today
    return replace(
        earlier,
        terms=terms | reading.terms,
        conditions=kept + added,
        tiers=(*(tier for tier in earlier.tiers if tier.item not in reading.terms), *reading.tiers),
        valid_until=reading.valid_until or (None if renewed else earlier.valid_until),
    )


def _replaces(new: Condition, old: Condition) -> bool:
    if (new.kind, new.item) != (old.kind, old.item):
        return False
    if new.kind in ("fee", "other"):
        return fuzz.token_set_ratio(_without_figures(new), _without_figures(old)) >= _ALIKE
    return new.amount is not None or old.amount is None


def _without_figures(condition: Condition) -> str:
    return re.sub(r"[\W\d_]+|\b(?:plus|an?|the|of|fee|charge)\b", " ", fold(condition.words))
