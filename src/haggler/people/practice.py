"""Many talks between the agent for people and simulated people, in one dimension, for training.

Worths are the agent's, in spans, with 0 at its limit. A market has one room or several.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from haggler.closing import tactics
from haggler.closing.secrecy import RIVAL_MARGIN, stopping_share
from haggler.closing.tactics import CHOICES, FEATURES, HIDDEN, SITUATION
from haggler.compiling import Array, kernel, layout, routine
from haggler.people.manners import AGREE, LEAVE, LUCK, MANNERS, Temper, answer, draw_tempers

MOST_ROOMS = 3
_MOST_BIDS = 64
# What only the critic of training is told.
HINTS = 24 + len(MANNERS)


class Market:
    rooms: int
    in_turn: bool  # whether the rooms take turns, or run one after another
    rounds: int
    pace: float
    best: float  # the ends of the range
    worst: float
    pitch: float  # between the figures that can be offered
    reserve: float
    top: float
    anchored: bool


class Room:
    most: float  # the worth to the agent of the person's floor
    person_opens: bool
    cut_short: bool  # whether the person never hears an answer to their last offer
    margin: float  # kept above a rival's offer
    forced_opening: float  # by the owner, or NaN
    bids: int
    round: int
    over: bool
    standing: float  # their live offer or the deal, or -inf


MARKET, ROOM = layout(Market), layout(Room)


class Markets(NamedTuple):
    markets: Array
    rooms: Array  # [market, room]
    tempers: Array


class Record(NamedTuple):
    """A row for each decision, in the order of the markets."""

    market: Array
    features: Array
    hints: Array
    gain: Array
    may_agree: Array
    choice: Array  # CHOICES stands for agreeing


def draw_markets(
    random: np.random.Generator, count: int, manners: Sequence[str] = (), rooms: int | None = None
) -> Markets:
    def between(low: float, high: float, *shape: int) -> Array:
        return random.uniform(low, high, (count, *shape))

    markets, seats = np.zeros(count, MARKET), np.zeros((count, MOST_ROOMS), ROOM)
    markets["rooms"] = rooms or random.choice([1, 2, 3], count, p=[0.7, 0.05, 0.25])
    markets["in_turn"] = between(0, 1) < 0.5
    markets["rounds"] = np.choose(
        random.choice(4, count, p=[0.08, 0.47, 0.25, 0.2]),
        [*(random.integers(*ends, count) for ends in ((1, 6), (6, 13), (13, 31))), 100],
    )
    markets["pace"] = 2 ** (between(-1.25, 1.25) * (between(0, 1) < 0.4))
    gap = random.lognormal(np.log(0.25), 0.5, count).clip(0.03, 0.8)
    best = gap + between(0, 1) * (1 - gap)
    gap = np.where(between(0, 1) < 0.06, between(-0.2, 0), gap)
    markets["best"], markets["worst"] = best, np.where(between(0, 1) < 0.6, best - 1, -2)
    markets["pitch"] = random.choice([0.005, 0.01, 0.02, 0.05], count, p=[0.5, 0.25, 0.2, 0.05])
    markets["reserve"] = best - list(map(stopping_share, best.tolist(), between(0, 1).tolist()))
    top = best - np.minimum(0.06, (best - markets["reserve"]) / 3)
    markets["anchored"] = between(0, 1) < 0.15
    usual = np.maximum(gap - between(0.03, 0.3), 0)
    anchored = np.maximum(usual + 0.16, markets["reserve"] + 0.06).clip(max=best)
    markets["top"] = np.where(markets["anchored"], anchored, top)
    spread = between(0.05, 0.3)[:, None] * between(-0.5, 0.5, MOST_ROOMS)
    seats["most"] = np.minimum(
        gap[:, None] + spread * (markets["rooms"] > 1)[:, None], best[:, None]
    )
    seats["person_opens"] = (between(0, 1) < 0.4)[:, None]
    seats["cut_short"] = between(0, 1, MOST_ROOMS) < 0.4
    seats["margin"] = between(*RIVAL_MARGIN, MOST_ROOMS)
    forced = markets["reserve"][:, None] + between(0, 0.4, MOST_ROOMS)
    seats["forced_opening"] = np.where(between(0, 1, MOST_ROOMS) < 0.03, forced, np.nan)
    seats["standing"] = -np.inf
    rounds = np.repeat(markets["rounds"], MOST_ROOMS)
    tempers = draw_tempers(random, count * MOST_ROOMS, rounds, manners)
    return Markets(markets, seats, tempers.reshape(count, MOST_ROOMS))


def play(
    weights: Array, drawn: Markets, random: np.random.Generator, exploring: bool
) -> tuple[Array, Record]:
    """The worth of each market's best deal, or -inf, and the decisions that led there."""
    size = int(drawn.markets["rooms"].sum()) * (_MOST_BIDS // 2 + 1)
    record = Record(
        np.empty(size, np.int64),
        np.empty((size, FEATURES), np.float32),
        np.empty((size, HINTS), np.float32),
        np.empty(size, np.float32),
        np.empty(size, bool),
        np.empty(size, np.int64),
    )
    rooms, tempers = drawn.rooms.copy(), drawn.tempers.copy()
    seeds = random.integers(2**32, size=len(rooms))
    rows = _play(
        weights, drawn.markets, rooms, tempers, seeds, exploring, np.zeros(1, SITUATION), record
    )
    return rooms["standing"].max(axis=1), Record(*(column[:rows] for column in record))


@kernel
def _play(
    weights: Array,
    markets: Array,
    all_rooms: Array,
    tempers: Array,
    seeds: Array,
    exploring: bool,
    situations: Array,
    record: Record,
) -> int:
    worths, ours = np.empty((MOST_ROOMS, _MOST_BIDS)), np.empty((MOST_ROOMS, _MOST_BIDS), np.bool_)
    layers, luck = np.empty((4, HIDDEN), np.float32), np.empty(LUCK)
    situation, row = situations[0], 0
    np.random.seed(seeds[0])
    for place in range(len(markets)):
        market, rooms = markets[place], all_rooms[place]
        seat, running = 0, market.rooms
        while running:
            room, temper = rooms[seat], tempers[place, seat]
            offer = np.nan
            if room.bids or not room.person_opens:
                outside = _situate(situation, market, rooms, seat, running)
                own, best = tactics.describe(
                    situation, worths[seat], ours[seat], room.bids, layers[0]
                )
                agrees = tactics.must_agree(situation)
                if not agrees and room.round < market.rounds:
                    tactics.score(weights, layers)
                    choice = _choose(situation, layers[3], exploring)
                    record.market[row], record.choice[row] = place, choice
                    record.gain[row] = tactics.gain_feature(situation)
                    record.may_agree[row] = tactics.may_agree(situation)
                    for feature in range(FEATURES):
                        record.features[row, feature] = layers[0, feature]
                    _hint(record.hints[row], market, rooms, seat, temper, outside)
                    row += 1
                    agrees = choice == CHOICES
                    if not agrees:
                        aim = tactics.aim_of(situation, own, best, choice)
                        least = max(tactics.stretched(own, aim, layers[0]), situation.reserve)
                        aim = situation.reserve if own < outside else aim
                        offer = _on_the_grid(market, room, own, aim, least)
                        agrees = situation.acceptable and room.standing >= offer
                if agrees or np.isnan(offer) or room.bids + 2 > _MOST_BIDS:
                    room.over, room.standing = True, room.standing if agrees else -np.inf
                else:
                    worths[seat, room.bids], ours[seat, room.bids] = offer, True
                    room.bids += 1
            if not room.over:
                for draw in range(LUCK):
                    luck[draw] = np.random.random()
                reply = answer(temper, room.most - offer, True, luck)
                room.round += 1
                if reply == AGREE:
                    room.over, room.standing = True, offer
                elif reply == LEAVE or (room.cut_short and room.round == market.rounds > 1):
                    room.over, room.standing = True, -np.inf
                else:
                    room.standing = max(room.most - temper.ask, market.worst)
                    worths[seat, room.bids], ours[seat, room.bids] = room.standing, False
                    room.bids += 1
            running -= room.over
            if running and (room.over or market.in_turn):
                seat = (seat + 1) % market.rooms
                while rooms[seat].over:
                    seat = (seat + 1) % market.rooms
    return row


@routine
def _situate(
    situation: tactics.Situation, market: Market, rooms: Array, seat: int, running: int
) -> float:
    """Fill in the situation, and return the best offer within the limit in another room."""
    room, outside = rooms[seat], -np.inf
    for other in range(market.rooms):
        if other != seat and rooms[other].standing >= 0:
            outside = max(outside, rooms[other].standing)
    situation.own_reserve, situation.top = market.reserve, market.top
    situation.reserve = max(market.reserve, min(outside + room.margin, market.best))
    situation.has_fallback = outside >= 0
    situation.anchored, situation.pace = market.anchored, market.pace
    situation.round, situation.rounds, situation.rivals = room.round, market.rounds, running - 1
    situation.gain = room.standing - max(outside, 0.0)
    situation.acceptable = situation.gain >= 0
    return outside


@routine
def _choose(situation: tactics.Situation, scores: Array, exploring: bool) -> int:
    keenness = scores[CHOICES] + scores[CHOICES + 1] * tactics.gain_feature(situation)
    if tactics.may_agree(situation) and keenness > (np.random.logistic() if exploring else 0.0):
        return CHOICES
    choice, most = 0, -np.inf
    for each in range(CHOICES):
        merit = scores[each] + (np.random.gumbel(0.0, 1.0) if exploring else 0.0)
        if merit > most:
            choice, most = each, merit
    return choice


@routine
def _on_the_grid(market: Market, room: Room, own: float, aim: float, least: float) -> float:
    """The offer that the packager would make of an aim."""
    if np.isnan(own) and not np.isnan(room.forced_opening):
        return min(max(room.forced_opening, least), market.best)
    if aim == own:
        return own
    offer = min(market.best, np.ceil(aim / market.pitch - 1e-9) * market.pitch)
    if offer >= own > aim:
        return own - market.pitch if own - market.pitch >= least else own
    return offer


@routine
def _hint(
    hints: Array, market: Market, rooms: Array, seat: int, temper: Temper, outside: float
) -> None:
    room, most, most_left = rooms[seat], -1.0, -1.0
    for other in range(market.rooms):
        most = max(most, rooms[other].most)
        if other != seat and not rooms[other].over:
            most_left = max(most_left, rooms[other].most)
    scale = max(most, 0.05)
    known = (
        most * 4,
        1.0 * (most > 0),
        room.most / scale,
        max(most_left / scale, -1.0),
        max(outside / scale, -1.0),
        max(room.standing / scale, -2.0),
        market.reserve / scale,
        (room.most - market.reserve) * 4,
        min((temper.ask if temper.made else temper.markup) / scale, 4.0),
        max(temper.best_heard / scale, -3.0),
        temper.kept / scale,
        min(temper.rate, 2.0),
        min(temper.wait, 8) / 4,
        temper.response,
        min(temper.patience - temper.made, 12) / 4,
        temper.restlessness * 30,
        temper.despair * 4,
        min(temper.insult, 0.6) * 3,
        min(temper.stalls_borne - temper.stalls, 6) / 3,
        temper.openness,
        temper.fair * 8,
        1.0 * temper.relents,
        1.0 * (market.in_turn and market.rooms > 1),
        1.0 * room.cut_short,
    )
    for place in range(HINTS):
        hints[place] = known[place] if place < len(known) else place - len(known) == temper.manner
