"""RLBOA's bidding (Bakker, Hammond, Bloembergen and Baarslag, 2019): moves between utility bins."""

from __future__ import annotations

import numpy as np

from haggler.agents.choosing import is_informed, rating, rows_below
from haggler.agents.mind import LAST_HEARD, STEERED, Mind, scaled, unscaled
from haggler.agents.models import estimate
from haggler.agents.parts import bidding
from haggler.compiling import Array, routine
from haggler.engine.rule import Clock
from haggler.scenarios.profile import Profile

STAY, DOWN, UP = range(3)
MOVES = 3
PLAIN_FEATURES = 5
EXTRA_FEATURES = ("opponent_utility", "concession", "frontier_distance")

# So that 0.3, which is a hair under three tenths as a float, is in bin 3.
_EDGE = 1e-10
_FRONTIER_ROWS = 256


@routine
def _is_plain(profile: Profile) -> bool:
    """Whether utilities already lie from 0 to 1. Others are scaled to that."""
    return profile.facts[0].zero == 0 and profile.facts[0].best <= 1


@routine
def _binned(share: float, bins: int) -> int:
    return min(max(int((share + _EDGE) * bins), 0), bins - 1)


@routine
def bin_of(profile: Profile, worth: float, bins: int) -> int:
    return _binned(worth if _is_plain(profile) else scaled(profile, worth), bins)


@routine
def _floor_of(profile: Profile, bin: int, bins: int) -> float:
    if bin <= 0 or bin >= bins:
        return -1e300 if bin <= 0 else 1e300
    share = bin / bins - _EDGE
    return share if _is_plain(profile) else unscaled(profile, share)


@routine
def observe(
    profile: Profile, mind: Mind, clock: Clock, bins: int, time_bins: int, seen: Array
) -> None:
    """The bins of its own last two offers and the others', then of time. `bins` means no offer."""
    memory = mind.memory
    seen[0] = bin_of(profile, memory.own_last, bins) if memory.made > 0 else bins
    seen[1] = bin_of(profile, memory.own_previous, bins) if memory.made > 1 else bins
    seen[2] = bin_of(profile, memory.last, bins) if memory.heard > 0 else bins
    seen[3] = bin_of(profile, memory.previous, bins) if memory.heard > 1 else bins
    seen[4] = _binned(clock.time, time_bins)


@routine
def extra_feature(profile: Profile, mind: Mind, which: int, bins: int) -> int:
    """One of `EXTRA_FEATURES`, about the others' last offer, from the agent's own estimates."""
    memory = mind.memory
    if not memory.heard:
        return bins
    if which == 1:
        return _binned(scaled(profile, memory.last) - scaled(profile, memory.first), bins)
    liking = estimate(profile, mind, mind.offers[LAST_HEARD]) if is_informed(mind) else 0.0
    if which == 0:
        return _binned(liking, bins)
    count, own = len(profile.utilities), scaled(profile, memory.last)
    most, nearest, beaten = -np.inf, np.inf, False
    for row in range(count - 1, -1, -(count // _FRONTIER_ROWS + 1)):
        rated = rating(profile, mind, row)
        if rated > most:
            most, gain = rated, scaled(profile, profile.utilities[row]) - own
            nearest = min(nearest, np.hypot(gain, rated - liking))
            beaten |= gain >= 0 and rated >= liking
    return _binned(nearest, bins) if beaten else 0


@routine
def state_of(seen: Array, bins: int, time_bins: int) -> int:
    state = 0
    for place in range(4):
        state = state * (bins + 1) + int(seen[place])
    return state * time_bins + int(seen[4])


def table_shape(bins: int, time_bins: int) -> tuple[int, int]:
    return (bins + 1) ** 4 * time_bins, bins


@routine
def best_action(table: Array, state: int, bins: int, opening: bool, luck: float) -> int:
    """The action of highest value in a flat table. `luck`, from 0 to 1, settles ties."""
    choices = bins if opening else MOVES
    top, ties = -np.inf, 0
    for action in range(choices):
        value = table[state * bins + action]
        ties = 1 if value > top else ties + (value == top)
        top = max(top, value)
    skipped = int(luck * ties)
    for action in range(choices):
        if table[state * bins + action] == top:
            if not skipped:
                return action
            skipped -= 1
    return STAY


@bidding("rlboa", needs_training=True)
def rlboa(
    profile: Profile, mind: Mind, clock: Clock, bins: float = 10, time_bins: float = 5
) -> float:
    """Opens in any bin, then goes up, down or stays, as its table of action values says."""
    memory, count = mind.memory, int(bins)
    action = int(memory.action[0])
    if mind.strategy.control != STEERED:
        observe(profile, mind, clock, count, int(time_bins), memory.features)
        state = state_of(memory.features, count, int(time_bins))
        # In a state that training never reached, all values tie, and it holds its ground.
        action = best_action(
            mind.weights, state, count, memory.made == 0, 0.0 if memory.made else 0.999
        )
    bin = action if memory.made == 0 else bin_of(profile, memory.own_last, count)
    move = action % MOVES if memory.made else UP
    if memory.made == 0 or move != STAY:
        # The nearest candidate beyond the edge is in the next bin that is not empty.
        edge = bin + 1 if memory.made and move == UP else bin
        row = rows_below(profile, _floor_of(profile, edge, count)) - (move == DOWN)
        bin = bin_of(
            profile, profile.utilities[min(max(row, 0), len(profile.utilities) - 1)], count
        )
    memory.ceiling = _floor_of(profile, bin + 1, count)
    return _floor_of(profile, bin, count)
