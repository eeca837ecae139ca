"""One adjustable bidding part that spans the styles seen at ANAC, for leagues to train against."""

from __future__ import annotations

import math

from haggler.agents.mind import THEIR_BEST, Mind, scaled, uniform, unscaled
from haggler.agents.parts import bidding
from haggler.engine.rule import Clock
from haggler.scenarios.profile import Profile

SLIDE, GIVE_IN, TAKE_BEST = range(3)


@bidding("sparring")
def sparring(
    profile: Profile,
    mind: Mind,
    clock: Clock,
    top: float = 1.0,
    floor: float = 0.6,
    exponent: float = 3.0,
    reciprocity: float = 0.0,
    noise: float = 0.0,
    band: float = 0.0,
    slack: float = 0.0,
    final: float = 1.0,
    last_floor: float = 0.0,
    ending: float = SLIDE,
    echo: float = 0.0,
    anchor: float = 0.0,
    span: float = 1.0,
    rebound: float = 0.0,
    whim: float = 0.0,
) -> float:
    """Falls from `top` to `floor`, with reciprocity, anchoring, noise and an endgame to set.

    An `anchor` puts the floor that share of the way up from the best offer heard or, if negative,
    from the first. The fall takes `span` of the time, and then it takes back `rebound` and falls
    again. A `whim` makes it accept some offers that are well under its aim. The endgame starts at
    the time `final` or, if that is negative, so many rounds from the end.
    """
    memory, time = mind.memory, clock.time
    least = max(floor, scaled(profile, profile.facts[0].low))
    if anchor and memory.best > -math.inf:
        heard = max(scaled(profile, memory.best if anchor > 0 else memory.first), least)
        least = heard + abs(anchor) * (1 - heard)
    aim = top - (top - least) * min(time / span, 1.0) ** exponent
    if time > span:
        aim += rebound * (1 - time) / (1 - span)
    if memory.best > memory.first:
        aim -= reciprocity * (scaled(profile, memory.best) - scaled(profile, memory.first))
    aim = min(aim + noise * (uniform(memory) - 0.5), 1.0)
    # The same offer always meets the same whim, as with an agent that misjudges its own utility.
    bar = aim - slack - whim * (memory.last * 7919 % 1) ** 3
    start = final if final >= 0 else (clock.rounds + final + 0.5) / (clock.rounds + 1)
    if time >= start:
        if ending == SLIDE:
            aim = bar = min(aim, aim + (last_floor - aim) * (time - start) / (1 - start))
        elif ending == GIVE_IN:
            bar = min(bar, last_floor)
        elif memory.best >= unscaled(profile, last_floor):
            memory.row = THEIR_BEST
    if echo and memory.best >= unscaled(profile, aim):
        memory.row = THEIR_BEST
    if band:
        memory.ceiling = unscaled(profile, aim + band)
    memory.bar = unscaled(profile, bar)
    return unscaled(profile, aim)
