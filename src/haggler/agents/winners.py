"""The bidding of five ANAC winners, after the concession rules that their authors published.

They are written for this engine's rounds and tables, so they are not the original programs.
"""

from __future__ import annotations

import math

from haggler.agents.mind import ANY_ABOVE, THEIR_BEST, Mind, below, scaled, uniform, unscaled
from haggler.agents.parts import bidding
from haggler.compiling import routine
from haggler.engine.rule import Clock
from haggler.scenarios.profile import Profile


@routine
def in_final_phase(clock: Clock, start: float) -> bool:
    """The originals had thousands of rounds. With few, the last offer is the final phase."""
    return clock.time >= start or clock.chances <= 1


@bidding("agent-k")
def agent_k(profile: Profile, mind: Mind, clock: Clock, tremor: float = 2.0) -> float:
    """Concedes towards the most that the others seem likely to offer, judged by the mean and
    spread of their offers (Kawaguchi, Fujita and Ito, 2012; won ANAC 2010)."""
    memory, facts = mind.memory, profile.facts[0]
    memory.ceiling = ANY_ABOVE
    if not memory.heard:
        return facts.best
    average = memory.total / memory.heard
    variance = max(memory.squares / memory.heard - average**2, 0.0)
    mean = min(max(scaled(profile, average), 0.0), 1.0)
    width = math.sqrt(12 * variance) / max(facts.best - facts.zero, 1e-12)
    likely_most = min(mean + (1 - mean) * width, 1.0)
    patience = 1 + tremor + (10 - 2 * tremor) * mean
    target = 1 - min((1 - likely_most) * clock.time ** max(patience, 0.1) * 2, width + 0.1)
    # Towards the end it closes a small gap to that estimate, and it never aims under it.
    gap = target - likely_most
    target = likely_most + (
        max(gap - 1 / (gap * (400 - 300 * clock.time**3)), 0.0) if gap > 0 else 0.0
    )
    # It accepts with probability time ** 5 / 5 + (u - likely_most) + (u - target).
    luck = max(uniform(memory), 0.1)
    memory.bar = unscaled(profile, (luck + likely_most + target - clock.time**5 / 5) / 2)
    if memory.best >= unscaled(profile, target):
        memory.row = THEIR_BEST
    return unscaled(profile, target)


@bidding("hardheaded")
def hardheaded(
    profile: Profile, mind: Mind, clock: Clock, exponent: float = 50.0, least: float = 0.585
) -> float:
    """Barely moves until the very end, or until a point set by the discount, and then falls to a
    fixed floor (van Krimpen, Looije and Hajizadeh, 2013; won ANAC 2011)."""
    turning = profile.facts[0].discount
    if turning > 0.9:
        return unscaled(profile, 1 - (1 - least) * (0.05 + 0.95 * clock.time**exponent))
    middle = least + (1 - least) * turning
    if clock.time <= turning:
        return unscaled(
            profile, 1 - (1 - middle) * (0.05 + 0.95 * (clock.time / turning) ** exponent)
        )
    late = ((clock.time - turning) / (1 - turning)) ** (1 / 30)
    return unscaled(profile, middle - (middle - least) * late)


@bidding("cuhk")
def cuhk(
    profile: Profile, mind: Mind, clock: Clock, exponent: float = 2.0, final: float = 0.9985
) -> float:
    """Exploits the others up to a point set by the discount, then takes what waiting could no
    longer beat (CUHKAgent: Hao and Leung, 2014; won ANAC 2012)."""
    memory, discount = mind.memory, profile.facts[0].discount
    turning = 0.08 + 0.92 * discount**1.5
    target = discount ** (1 - clock.time)
    if clock.time < turning:
        least = min(discount ** (1 - turning), 0.92)
        target = 1 - (1 - least) * (clock.time / turning) ** exponent
    if in_final_phase(clock, final) or memory.best >= unscaled(profile, target):
        memory.row = THEIR_BEST
    return unscaled(profile, target)


@bidding("atlas3")
def atlas3(profile: Profile, mind: Mind, clock: Clock, final: float = 0.99) -> float:
    """Concedes to what it expects from a last-moment game of holding out or giving in, and then
    offers back the others' best (Mori and Ito, 2017; won ANAC 2015)."""
    memory, facts = mind.memory, profile.facts[0]
    expected = (1 + max(scaled(profile, facts.reservation), 0.0)) / 2
    target = 1 - (1 - expected) * clock.time
    if facts.discount < 1:
        target = max(1 - clock.time / facts.discount, expected * facts.discount ** (1 - clock.time))
    if in_final_phase(clock, final):
        memory.row = THEIR_BEST
    return unscaled(profile, target)


@bidding("ponpoko")
def ponpoko(profile: Profile, mind: Mind, clock: Clock, depth: float = 1.0) -> float:
    """Bids at random in one of five slowly sinking, oscillating bands, so that it is hard to
    predict (Matsune and Fujita, 2018; won ANAC 2017)."""
    memory, time = mind.memory, clock.time
    if not memory.notes[0]:
        memory.notes[0] = 1 + below(memory, 5)
    pattern = memory.notes[0]
    wave = abs(math.sin(time * (40 if pattern == 1 else 20)))
    if pattern == 1:
        top, bottom = 0.1 * time, 0.1 * time + 0.1 * wave
    elif pattern == 2:
        top, bottom = 0.0, 0.22 * time
    elif pattern == 3:
        top, bottom = 0.1 * time, 0.1 * time + 0.15 * wave
    elif pattern == 4:
        top, bottom = 0.05 * time, (0.3 if time > 0.99 else 0.1) * time
    else:
        top, bottom = 0.15 * time * wave, 0.21 * time * wave
    memory.ceiling = unscaled(profile, 1 - depth * top) + 1e-9
    return unscaled(profile, 1 - depth * bottom)
