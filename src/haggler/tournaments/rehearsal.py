"""What to expect from a mandate, found by playing it against many plausible counterparts."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from haggler.agents.compiled import CompiledAgent
from haggler.agents.lookup import listed, resolve
from haggler.compiling import Array
from haggler.engine.rule import DEAL
from haggler.errors import InputError
from haggler.files import PathLike
from haggler.parallel import Progress, cores, open_pool
from haggler.play.batch import Fixtures, play_batch
from haggler.play.games import enrol
from haggler.scenarios import Issue, Party, Scenario, Value, load
from haggler.scenarios.arena import pack
from haggler.scenarios.candidates import with_sampled_candidates
from haggler.scenarios.preferences import Want
from haggler.scenarios.sampling import Sampler
from haggler.scenarios.scenario import check_rounds

AGENTS = ("haggler", "boulware", "linear", "conceder", "tit-for-tat", "atlas3")
ALL_LIMITS = "all of them"
MOST_COUNTERPARTS = 1_000_000

STYLE_RECIPES = {
    "tough": [
        "boulware",
        "time(8, 0.7)+frequency+combi",
        "hardheaded+frequency+combi",
        "cuhk",
        "haggler",
    ],
    "moderate": ["linear", "time(2, 0.8)+frequency+combi", "time(1, 0.7)+bayesian+combi", "atlas3"],
    "accommodating": ["conceder", "time(0.5, 0.9)+frequency+combi", "time(0.7)+bayesian+combi"],
    "reciprocal": ["tit-for-tat", "tit-for-tat(1.3, 0.3)+bayesian+combi", "micro+combi", "agent-k"],
}

_AT_ONCE = 250
_MOST_THREADS = 4
_BARS = 12


@dataclass(frozen=True)
class Outlook:
    """One term over the deals. Four deals in five fall from `low` to `high`, if it is a number."""

    issue: str
    likely: Value
    low: Value | None
    high: Value | None
    shares: dict[str, float]


@dataclass(frozen=True)
class Trial:
    agent: str
    deal_rate: float
    advantage: float
    utility: float


@dataclass(frozen=True)
class LimitCost:
    """What dropping one limit would add to the chance of a deal, and to the mean utility."""

    limit: str
    extra_deals: float
    extra_utility: float


@dataclass(frozen=True)
class Rehearsal:
    """`deal_rate`, `terms` and `limits` are for `best_agent`, which has the best mean advantage."""

    name: str
    party: str
    counterparts: int
    rounds: int
    deal_rate: float
    best_agent: str
    terms: list[Outlook]
    agents: list[Trial]
    limits: list[LimitCost]
    assumptions: list[str]

    @property
    def costliest_limit(self) -> str | None:
        return self.limits[0].limit if self.limits and self.limits[0].extra_deals > 0 else None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"costliest_limit": self.costliest_limit}


def rehearse(
    mandate: Scenario | PathLike,
    party: str | None = None,
    agents: Sequence[Any] | str | None = None,
    counterparts: int = 2000,
    rounds: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Rehearsal:
    """Only `party`, by default the first, and the `counterpart` section are read."""
    mandate = mandate if isinstance(mandate, Scenario) else load(mandate)
    owner = mandate.party(party) if party else next(iter(mandate.parties.values()))
    rounds = check_rounds(mandate.rounds if rounds is None else rounds)
    if not 1 <= counterparts <= MOST_COUNTERPARTS:
        raise InputError(
            f"counterparts must be from 1 to {MOST_COUNTERPARTS:,}, not {counterparts}."
        )
    tried = [resolve(each) for each in listed(AGENTS if agents is None else agents)]
    if not tried or not all(isinstance(agent, CompiledAgent) for agent in tried):
        raise InputError(
            "A rehearsal takes built-in or trained agents. Try your own class in a tournament."
        )
    sampler = Sampler(owner, mandate.counterpart, np.random.default_rng(seed % 2**64))
    loosened = _loosened(owner)
    owners = [owner, *loosened.values()]
    # Counterparts are drawn here, in order, while other threads play those already drawn.
    sizes = (min(_AT_ONCE, counterparts - done) for done in range(0, counterparts, _AT_ONCE))
    games = (_prepare(owners, tried, sampler, size, rounds) for size in sizes)
    batches = []
    with open_pool(min(cores(), _MOST_THREADS)) as pool:
        for batch in pool.map(operator.call, games):
            batches.append(batch)
            if progress:
                progress(min(len(batches) * _AT_ONCE, counterparts), counterparts)
    dealt, worths, advantages, deals = (
        np.concatenate(part, axis=2) for part in zip(*batches, strict=True)
    )
    order = np.argsort(-advantages[0].mean(axis=1), kind="stable")
    best, rates = order[0], dealt.mean(axis=2)
    # Without a deal the real walk-away value applies, even where the agent was told another.
    utilities = np.where(dealt, worths, owner.reservation).mean(axis=2)
    costs = [
        LimitCost(
            name,
            float(rates[place, best] - rates[0, best]),
            float(utilities[place, best] - utilities[0, best]),
        )
        for place, name in enumerate(loosened, 1)
    ]
    agreed = deals[0, best][dealt[0, best]]
    return Rehearsal(
        mandate.name,
        owner.name,
        counterparts,
        rounds,
        float(rates[0, best]),
        tried[best].name,
        [
            _outlook(issue, agreed[:, place])
            for place, issue in enumerate(owner.issues)
            if len(agreed)
        ],
        [
            Trial(
                tried[each].name,
                float(rates[0, each]),
                float(advantages[0, each].mean()),
                float(utilities[0, each]),
            )
            for each in order
        ],
        sorted(costs, key=lambda cost: (cost.limit == ALL_LIMITS, -cost.extra_deals)),
        sampler.assumptions(),
    )


def _loosened(owner: Party) -> dict[str, Party]:
    """The owner without each of its limits in turn, and then without any."""
    versions = {}
    wants = owner.preferences.wants
    for place, (issue, want) in enumerate(zip(owner.issues, wants, strict=True)):
        if want.limited:
            free = (*wants[:place], Want(want.codes, want.worths), *wants[place + 1 :])
            versions[issue.name] = replace(
                owner, preferences=replace(owner.preferences, wants=free)
            )
    if owner.reservation > owner.preferences.floor:
        versions["walk_away"] = replace(owner, reservation=owner.preferences.floor)
    if len(versions) > 1:
        free = tuple(Want(want.codes, want.worths) for want in wants)
        versions[ALL_LIMITS] = replace(
            owner,
            preferences=replace(owner.preferences, wants=free),
            reservation=owner.preferences.floor,
        )
    return versions


def _prepare(
    owners: list[Party], tried: list[Any], sampler: Sampler, count: int, rounds: int
) -> Callable[[], tuple[Array, ...]]:
    """Draw some counterparts, and return the work of playing them."""
    random = sampler.random
    others = [with_sampled_candidates(sampler.party().profile, random) for _ in range(count)]
    drawn = [
        random.choice(STYLE_RECIPES[style]) for style in random.choice(sampler.known.styles, count)
    ]
    recipes, styles = np.unique(drawn, return_inverse=True)
    shape = (len(owners), len(tried), count)
    version, agent, other = np.indices(shape).reshape(3, -1)
    rows, seat = np.arange(len(other)), other % 2
    parties, agents = np.empty((2, len(rows), 2), int)
    parties[rows, seat], parties[rows, 1 - seat] = version, len(owners) + other
    agents[rows, seat], agents[rows, 1 - seat] = agent, len(tried) + styles[other]
    # Each counterpart keeps its seed, so that differences come from the agent or the limit alone.
    fixtures = Fixtures(
        parties, agents, np.full(len(rows), rounds), random.integers(2**62, size=count)[other]
    )
    arena = pack([owner.bidding_profile for owner in owners] + others)
    roster = enrol([*tried, *map(resolve, recipes.tolist())])

    def play() -> tuple[Array, ...]:
        """Deals made, utilities, advantages and terms, by [owner's version, agent, counterpart]."""
        outcomes = play_batch(arena, roster, fixtures)
        scores = outcomes.scores[rows, seat].reshape(*shape, -1)
        dealt, terms = outcomes.status == DEAL, outcomes.deals.reshape(*shape, -1)[:1].copy()
        return dealt.reshape(shape), scores[..., 0], scores[..., 2], terms

    return play


def _outlook(issue: Issue, codes: Array) -> Outlook:
    found, counts = np.unique(codes, return_counts=True)
    if not issue.values and len(found) > _BARS:
        width = math.ceil((np.ptp(found) / issue.spacing + 1) / _BARS) * issue.spacing
        bars = np.bincount(((codes - found[0]) / width + 1e-9).astype(int))
        starts = (found[0] + width * np.arange(len(bars))).round(9)
        shares = {
            f"from {issue.show(start)}": count / len(codes)
            for start, count in zip(starts.tolist(), bars.tolist(), strict=True)
        }
    else:
        shares = {
            issue.show(issue.value(code)): count / len(codes)
            for code, count in zip(found.tolist(), counts.tolist(), strict=True)
        }
    if not issue.numeric:
        return Outlook(issue.name, issue.value(found[counts.argmax()]), None, None, shares)
    ordered = sorted(map(issue.value, codes.tolist()))
    low, likely, high = (ordered[int(share * len(ordered))] for share in (0.1, 0.5, 0.9))
    return Outlook(issue.name, likely, low, high, shares)
