"""What the owner of a mandate knows or guesses about the other side."""

from __future__ import annotations

from dataclasses import dataclass, field

Between = tuple[float, float]

STYLES = ("tough", "moderate", "accommodating", "reciprocal")


@dataclass(frozen=True)
class Hunch:
    """One issue. `worths` go from 0 to 1 at `codes`, and `limit` lies between two numbers or,
    for named options, two codes."""

    codes: tuple[float, ...] = ()
    worths: tuple[float, ...] = ()
    weight: Between | None = None
    limit: Between | None = None
    limited: bool | None = None


@dataclass(frozen=True)
class Counterpart:
    hunches: dict[str, Hunch] = field(default_factory=dict)
    walk_away: Between | None = None
    styles: tuple[str, ...] = STYLES
