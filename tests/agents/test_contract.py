"""What every agent must do. `HAGGLER_REWRITE_GOLDEN=1 pytest` writes the transcripts anew."""

import itertools
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import haggler
from haggler.agents.catalogue import NAMED
from haggler.agents.compiled import FAMILIES
from haggler.learning import league

PARTS = [
    [name for name, part in family.parts.items() if not part.needs_training] for family in FAMILIES
]
MIXES = ["+".join(parts) for parts in itertools.product(*PARTS)]
SCENARIOS = [
    *map(haggler.load, haggler.scenarios.examples()),
    *league.scenarios(np.random.default_rng(0), 12),
    haggler.generate(issues=12, reservation=0.6),
    haggler.generate(reservation=2.0),
]


def assert_within_mandate(scenario, agent, seed):
    rivals = itertools.cycle(["random", "hardliner", "conceder", "boulware"][seed % 4 :])
    seat = seed % len(scenario.parties)
    agents = [agent if place == seat else next(rivals) for place in range(len(scenario.parties))]
    party = list(scenario.parties.values())[seat]
    stances = {party.name: seed % 3 - 1}
    result = haggler.negotiate(scenario, agents, (1, 2, 7, 30, 111)[seed % 5], seed, stances)
    assert result.fault is None
    for terms in [offer for offer in result.offers if offer.party == party.name] + [
        result.deal
    ] * bool(result.deal):
        assert party.allows(terms)
        assert party.utility(terms) >= party.reservation


@pytest.mark.parametrize("agent", NAMED)
def test_no_offer_or_deal_is_past_a_limit_or_below_walking_away(agent):
    for seed, scenario in enumerate(SCENARIOS * 3):
        assert_within_mandate(scenario, agent, seed)


def test_all_parts_combine():
    for seed, recipe in enumerate(MIXES * 2):
        assert_within_mandate(SCENARIOS[seed % len(SCENARIOS)], recipe, seed)


@pytest.mark.parametrize("agent", NAMED)
def test_it_sees_only_its_own_profile_and_the_offers(agent):
    scenario = haggler.generate(1, reservation=0.2)
    script = [scenario.parties["party 2"].outcome_at(1 - turn / 50) for turn in range(30)]
    other = replace(haggler.generate(2).parties["party 2"], reservation=0.9, discount=0.3)

    def transcript(version):
        talks = haggler.Negotiation(version, [agent, None], rounds=len(script))
        for terms in script:
            talks.play_on()
            if not talks.over:
                talks.offer(terms)
        return talks.result.offers, talks.result.deal

    assert transcript(scenario) == transcript(
        replace(scenario, parties=scenario.parties | {"party 2": other})
    )


@pytest.mark.parametrize("agent", NAMED)
def test_golden_transcript(agent):
    result = haggler.negotiate(haggler.load("laptops"), [agent, "linear"], rounds=12, seed=1)
    lines = [f"{offer.party}: {', '.join(map(str, offer.values()))}" for offer in result.offers]
    transcript = "\n".join([*lines, result.status, ""])
    path = Path(__file__).parent / "golden" / f"{agent}.txt"
    if os.environ.get("HAGGLER_REWRITE_GOLDEN"):
        path.write_text(transcript)
    assert transcript == path.read_text()
