import itertools

import pytest

import haggler
from haggler.people import Crowd
from haggler.play.bargainer import Bargainer
from haggler.play.meeting import meet
from haggler.reports import outlook
from haggler.scenarios.formats.saving import dumps
from haggler.scenarios.loading import example_path

MANDATE = example_path("laptops").read_text().partition("  seller:")[0]


def rehearsed(text, **settings):
    return haggler.rehearse(haggler.loads(text), counterparts=300, **settings)


def test_it_reports_deals_terms_and_agents_within_the_mandate():
    rehearsal = rehearsed(MANDATE)
    price = rehearsal.terms[0]
    assert 0.3 < rehearsal.deal_rate < 1
    assert 900 <= price.low <= price.likely <= price.high <= 1250
    assert all(sum(term.shares.values()) == pytest.approx(1) for term in rehearsal.terms)
    assert rehearsal.agents[0].advantage == max(trial.advantage for trial in rehearsal.agents)
    assert rehearsal.agent == "closer"
    assert rehearsed(MANDATE, agents="hardliner,linear").agent == "linear"


def test_its_counterparts_can_be_met_again():
    mandate = haggler.loads(MANDATE)
    crowd = Crowd(mandate)
    deals = [
        meet(Bargainer(crowd.owner, "closer", haggler.Stance(), 0), person, mandate.rounds)
        for person in itertools.islice(crowd, 20)
    ]
    gains = [crowd.owner.utility(deal) - 0.35 for deal in deals if deal]
    rehearsal = haggler.rehearse(mandate, counterparts=20)
    assert (rehearsal.deal_rate, rehearsal.gain) == pytest.approx((len(gains) / 20, 5 * sum(gains)))


def test_with_no_deal_possible_nothing_is_gained():
    rehearsal = rehearsed(MANDATE + "counterpart: {wants: {price: {limit: 1300}}}")
    assert (rehearsal.deal_rate, rehearsal.gain) == (0, 0)
    assert "nothing was gained" in outlook.headline(rehearsal)


@pytest.mark.parametrize(("side", "usual"), [("buy", 9), ("sell", 11)])
def test_a_request_gains_money(side, usual):
    line = f"{{item: bolt, quantity: 1000, limit: 10, usual: {usual}}}"
    mandate = haggler.loads(f"currency: EUR\n{side}: [{line}]")
    rehearsal = haggler.rehearse(mandate, counterparts=200)
    typical = 1000 * abs(10 - rehearsal.terms[0].likely) * rehearsal.deal_rate
    assert rehearsal.deal_rate > 0.7
    assert (rehearsal.currency, rehearsal.gain) == ("EUR", pytest.approx(typical, rel=0.25))


def test_the_other_partys_profile_plays_no_part():
    assert haggler.rehearse(haggler.load("laptops"), counterparts=300) == rehearsed(MANDATE)


def test_it_finds_the_limit_that_costs_most():
    assert rehearsed(MANDATE.replace("limit: 1250", "limit: 930")).costliest_limit == "price"
    assert (
        rehearsed(MANDATE.replace("walk_away: 0.35", "walk_away: 0.9")).costliest_limit
        == "walk_away"
    )


def test_what_the_user_knows_narrows_the_counterparts():
    known = (
        MANDATE
        + "counterpart:\n  wants:\n    price: {limit: {from: %d, to: 1300}}\n  style: [tough]\n"
    )
    assert rehearsed(known % 1260).deal_rate == 0
    assert rehearsed(known % 1150).terms[0].low >= 1150
    easy, hard = (
        rehearsed(MANDATE + f"counterpart: {{style: {style}}}").agents[0].advantage
        for style in ("accommodating", "tough")
    )
    assert easy > hard
    scenario = haggler.loads(known % 1150)
    assert haggler.loads(dumps(scenario)).counterpart == scenario.counterpart


def test_a_mandate_too_large_to_list():
    assert haggler.rehearse(haggler.generate(issues=15), counterparts=50).deal_rate > 0.3
