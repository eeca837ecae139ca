import pytest

import haggler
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
