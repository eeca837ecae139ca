"""Opponent models. Each turns an offer heard into an estimate of what every level is worth to
the others. With several others, their offers are pooled."""

from __future__ import annotations

from haggler.agents.mind import ESTIMATE, LAST_HEARD, Mind
from haggler.agents.parts import model
from haggler.compiling import Array, routine
from haggler.engine.rule import Clock
from haggler.scenarios.profile import Axis, Profile, level_of

_COUNT, _WEIGHT = 1, 2
_VARIANCE = 1


@routine
def nearness(axis: Axis, level: int, offered: int) -> float:
    """How far an offer of one level speaks for another. Along a range, neighbours share in it."""
    if axis.listed:
        return 1.0 if level == offered else 0.0
    return 1 - abs(level - offered) / axis.levels


@routine
def estimate(profile: Profile, mind: Mind, offer: Array) -> float:
    """What an offer seems to be worth to the others."""
    total = 0.0
    for issue in range(len(profile.axes)):
        total += mind.beliefs[ESTIMATE, level_of(profile.axes[issue], offer[issue])]
    return total


@model("none")
def none(profile: Profile, mind: Mind) -> None:
    """Learns nothing, so the offer is the worst outcome at or above the aim."""


@model("frequency")
def frequency(profile: Profile, mind: Mind, clock: Clock, offer: Array) -> None:
    """Values offered often are liked, and issues that seldom change matter most (van Krimpen,
    Looije and Hajizadeh, 2013)."""
    beliefs, issues, first = mind.beliefs, len(profile.axes), mind.memory.heard == 0
    total = 0.0
    for issue in range(issues):
        axis = profile.axes[issue]
        if first:
            beliefs[_WEIGHT, axis.first_level] = 1.0
            for level in range(axis.first_level, axis.first_level + axis.levels):
                beliefs[_COUNT, level] = 0.0
        elif offer[issue] == mind.offers[LAST_HEARD, issue]:
            beliefs[_WEIGHT, axis.first_level] += 1 - clock.time
        total += beliefs[_WEIGHT, axis.first_level]
    for issue in range(issues):
        axis = profile.axes[issue]
        offered, most = level_of(axis, offer[issue]), 0.0
        for level in range(axis.first_level, axis.first_level + axis.levels):
            beliefs[_COUNT, level] += (1 - clock.time) * nearness(axis, level, offered)
            most = max(most, beliefs[_COUNT, level])
        scale = beliefs[_WEIGHT, axis.first_level] / (total * most)
        for level in range(axis.first_level, axis.first_level + axis.levels):
            beliefs[ESTIMATE, level] = scale * beliefs[_COUNT, level]


@model("bayesian")
def bayesian(profile: Profile, mind: Mind, clock: Clock, offer: Array, new: bool) -> None:
    """Assumes that the others start at their best and concede slowly, and updates its belief in
    each worth by Bayes' rule (after Hindriks and Tykhonov, 2008, with Gaussian beliefs)."""
    if not new:
        return
    beliefs, issues, first = mind.beliefs, len(profile.axes), mind.memory.heard == 0
    if first:
        for level in range(len(profile.levels)):
            beliefs[ESTIMATE, level] = 0.35 / issues
            beliefs[_VARIANCE, level] = (0.35 / issues) ** 2
    surprise = 1 - 0.35 * clock.time * (not first)
    spread = (0.01 if first else 0.03 + 0.1 * clock.time) ** 2
    for issue in range(issues):
        offered = level_of(profile.axes[issue], offer[issue])
        surprise -= beliefs[ESTIMATE, offered]
        spread += beliefs[_VARIANCE, offered]
    for issue in range(issues):
        axis = profile.axes[issue]
        offered = level_of(axis, offer[issue])
        gain = beliefs[_VARIANCE, offered] / spread
        for level in range(axis.first_level, axis.first_level + axis.levels):
            share = nearness(axis, level, offered)
            beliefs[ESTIMATE, level] += share * gain * surprise
            beliefs[_VARIANCE, level] *= 1 - share**2 * (0.9 if first else gain)
