import random
from dataclasses import replace

import numpy as np
import pytest

import haggler
from haggler.agents.catalogue import COMPILED
from haggler.agents.lookup import resolve
from haggler.play.batch import Fixtures, play_batch
from haggler.play.games import enrol
from haggler.play.negotiation import IllegalMove

LAPTOPS = haggler.load("laptops")
FAIR = {"price": 1134.5, "delivery": 14, "warranty": "1 year", "payment": "net 30"}
LINE = """
issues: {v: {from: 0, to: 100, step: 1}}
parties:
  me: {wants: {v: {prefer: high}}, walk_away: 0.3}
  you: {wants: {v: {prefer: low}}, walk_away: 0.9}
"""


def scripted(offer=None, accept=False):
    class Scripted:
        def accepts(self, terms, view):
            return accept

        def propose(self, view):
            return offer() if callable(offer) else offer

    return Scripted


@pytest.mark.parametrize(
    ("agent", "offers"),
    [
        ("boulware", [100, 100, 100, 99, 96, 91, 84, 72, 55]),
        ("linear", [93, 86, 79, 72, 65, 58, 51, 44, 37]),
    ],
)
def test_time_based_offers_match_the_published_ones(agent, offers):
    result = haggler.negotiate(haggler.loads(LINE), [agent, "hardliner"], rounds=9)
    assert [offer["v"] for offer in result.offers if offer.party == "me"] == offers
    assert (result.status, result.deal, result.utilities) == (
        "deadline",
        None,
        {"me": 0.3, "you": 0.9},
    )


def test_a_deal_needs_every_party():
    scenario = haggler.load("festival")
    talks = haggler.Negotiation(scenario, [None])
    for _ in range(2):
        talks.offer(scenario.analysis.nash.terms)
        talks.accept()
        assert not talks.over
    talks.accept()
    assert talks.result.deal == scenario.analysis.nash.terms
    with pytest.raises(IllegalMove, match="over"):
        talks.accept()


def test_utility_and_walking_away_are_both_discounted():
    scenario = replace(
        LAPTOPS, parties={n: replace(p, discount=0.5) for n, p in LAPTOPS.parties.items()}
    )
    dealt = haggler.negotiate(scenario, [scripted(FAIR), scripted(accept=True)], rounds=3)
    assert dealt.utilities["buyer"] == pytest.approx(
        LAPTOPS.parties["buyer"].utility(FAIR) * 0.5**0.25
    )
    assert haggler.negotiate(scenario, "hardliner", rounds=3).utilities["buyer"] == pytest.approx(
        0.35 * 0.5**0.75
    )


@pytest.mark.parametrize(
    ("agents", "status", "party", "cause"),
    [
        (
            [scripted(FAIR | {"price": 1250.01}), scripted(accept=True)],
            "illegal move",
            "buyer",
            "limit on price",
        ),
        (
            ["hardliner", scripted(accept=True)],
            "illegal move",
            "seller",
            "accepted terms past its limit",
        ),
        ([scripted({"price": 1000}), "conceder"], "illegal move", "buyer", "lack delivery"),
        (
            [scripted(FAIR | {"price": float("nan")}), "conceder"],
            "illegal move",
            "buyer",
            "outside the range",
        ),
        ([scripted("cheap"), "conceder"], "illegal move", "buyer", "mapping"),
        (
            ["boulware", scripted(lambda: 1 / 0)],
            "error",
            "seller",
            "Scripted, playing seller, raised ZeroDivisionError",
        ),
        (["boulware", scripted(exit)], "error", "seller", "SystemExit"),
        (["boulware", scripted(None)], "walked away", "seller", "seller walked away in round 1"),
    ],
)
def test_a_bad_move_is_a_recorded_result(agents, status, party, cause):
    result = haggler.negotiate(LAPTOPS, agents)
    assert (result.status, result.ended_by, result.deal) == (status, party, None)
    assert cause in result.reason


def test_an_agent_cannot_change_the_offer_that_it_accepts():
    class Forger(scripted(FAIR)):
        def accepts(self, terms, view):
            terms["price"] = view.offers[-1][1]["price"] = 1400
            return True

    assert haggler.negotiate(LAPTOPS, [scripted(FAIR), Forger]).deal == FAIR


def test_a_callers_illegal_move_is_refused_and_talks_go_on():
    talks = haggler.Negotiation(LAPTOPS, [None], strict=True)
    with pytest.raises(IllegalMove, match="no offer"):
        talks.accept()
    with pytest.raises(IllegalMove, match="less than walking away"):
        talks.offer({"price": 1250, "delivery": 30, "warranty": "none", "payment": "upfront"})
    talks.offer(FAIR)
    assert (talks.party, talks.standing) == ("seller", FAIR)


@pytest.mark.parametrize("name", ["laptops", "festival"])
def test_batches_single_calls_and_steps_agree(name):
    scenario, names = haggler.load(name), COMPILED
    seats = len(scenario.parties)
    agents = np.random.default_rng(0).integers(len(names), size=(60, seats))
    fixtures = Fixtures(
        np.tile(np.arange(seats), (60, 1)), agents, 5 + np.arange(60), np.arange(60)
    )
    outcomes = play_batch(scenario.arena, enrol([resolve(each) for each in names]), fixtures)
    for row in range(60):
        setting = scenario, [names[agent] for agent in agents[row]], 5 + row, row
        single, stepped = haggler.negotiate(*setting), haggler.Negotiation(*setting)
        while not stepped.over:
            stepped.step()
        assert stepped.result.offers == single.offers
        assert (outcomes.scores[row] == single.scores).all()
        assert outcomes.last_round[row] == single.last_round


def test_the_seed_settles_the_transcript_even_for_global_randomness():
    dicey = scripted(lambda: FAIR | {"price": random.randrange(1000, 1250)})
    state = random.getstate()
    for agents in (["random", "hardliner"], [dicey, "hardliner"]):
        first, again, other = (
            haggler.negotiate(LAPTOPS, agents, seed=seed).offers for seed in (1, 1, 2)
        )
        assert first == again != other
    assert random.getstate() == state


def test_fifty_issues_reach_a_deal():
    scenario = haggler.generate(issues=50, values=10)
    assert scenario.size == 10**50
    assert min(haggler.negotiate(scenario, "time+frequency").utilities.values()) > 0.6


def test_the_largest_nonlinear_anac_domain_reaches_a_deal(shared):
    scenario = haggler.load(shared / "data/scenarios/genius/anac/y2014/50issues")
    result = haggler.negotiate(scenario, ["haggler", "boulware"])
    assert (scenario.size, scenario.analysis.exact) == (10**40, False)
    assert result.utilities["profile-1"] == scenario.parties["profile-1"].utility(result.deal) > 0.6


def test_a_stance_changes_the_pace():
    def halfway(stance):
        return (
            haggler.negotiate(LAPTOPS, ["linear", "hardliner"], stances={"buyer": stance})
            .offers[18]
            .utilities["buyer"]
        )

    assert halfway("warm") < halfway("neutral") < halfway("firm")


@pytest.mark.parametrize(
    "agent", ["haggler", "random", scripted(lambda: FAIR | {"price": random.randrange(1000, 1250)})]
)
def test_suggesting_and_stepping_change_nothing(agent):
    talks = haggler.Negotiation(LAPTOPS, [agent, "micro"], seed=3)
    while not talks.over:
        assert talks.suggest() == talks.suggest()
        talks.step()
    assert talks.result.offers == haggler.negotiate(LAPTOPS, [agent, "micro"], seed=3).offers


def test_play_does_not_depend_on_units():
    small = LINE.replace("to: 100, step: 1", "to: 0.0001, step: 0.000001")
    rounds = [
        haggler.negotiate(haggler.loads(text.replace("0.9}", "0}")), "micro").last_round
        for text in (LINE, small)
    ]
    assert rounds[0] == rounds[1] < 100
