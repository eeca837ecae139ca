import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import haggler
from haggler.scenarios import frontier
from haggler.scenarios.loading import example_path
from haggler.scenarios.profile import appraise


def all_utilities(scenario):
    offers = np.array(list(itertools.product(*(issue.grid for issue in scenario.issues))))
    worths, allowed = zip(
        *(appraise(party.profile, offers) for party in scenario.parties.values()), strict=True
    )
    return np.transpose(worths)[np.all(allowed, axis=0)]


def brute_frontier(scenario):
    points = np.unique(all_utilities(scenario).round(10), axis=0)
    return np.array([point for point in points if (points >= point).all(axis=1).sum() == 1])


@given(st.integers(0, 999), st.floats(0, 1), st.integers(1, 4))
def test_the_frontier_equals_brute_force(seed, opposition, parties):
    scenario = haggler.generate(seed, values=[3, 4, 2, 5], opposition=opposition, parties=parties)
    assert scenario.analysis.exact
    assert np.unique(scenario.analysis.utilities.round(10), axis=0) == pytest.approx(
        brute_frontier(scenario)
    )


def test_the_frontier_keeps_to_everyones_limits():
    scenario = haggler.load("laptops")
    assert scenario.analysis.utilities == pytest.approx(brute_frontier(scenario))


def test_it_is_exact_where_outcomes_are_too_many_to_list():
    scenario = haggler.generate(1, issues=30, values=10)
    wants = zip(*(party.preferences.wants for party in scenario.parties.values()), strict=True)
    assert (scenario.size, scenario.analysis.exact) == (10**30, True)
    assert sum(scenario.analysis.welfare.utilities.values()) == pytest.approx(
        sum(np.add(a.worths, b.worths).max() for a, b in wants)
    )


def test_past_the_stated_size_it_is_a_labelled_estimate(monkeypatch):
    exact = haggler.generate(1, issues=12, opposition=0.7).analysis
    monkeypatch.setattr(frontier, "MOST_EXACT_POINTS", 10)
    estimate = haggler.generate(1, issues=12, opposition=0.7).analysis
    assert not estimate.exact
    assert estimate.nash.utilities == pytest.approx(exact.nash.utilities, abs=0.01)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("limit: 1000", "limit: 1300", "no value of price"),
        ("walk_away: 0.35", "walk_away: 0.95", "as good as walking away"),
    ],
)
def test_it_says_why_no_deal_is_possible(old, new, cause):
    scenario = haggler.loads(example_path("laptops").read_text().replace(old, new))
    assert not scenario.analysis.deal_possible
    assert scenario.analysis.nash is None
    assert cause in haggler.negotiate(scenario).reason


def test_the_generator_is_seeded_and_controls_opposition():
    assert haggler.generate(3) == haggler.generate(3) != haggler.generate(4)
    correlations = [
        np.mean(
            [
                np.corrcoef(all_utilities(haggler.generate(seed, opposition=level)).T)[0, 1]
                for seed in range(20)
            ]
        )
        for level in (0, 0.25, 0.5, 0.75, 1)
    ]
    assert correlations == sorted(correlations, reverse=True)
    assert correlations[::2] == pytest.approx([1, 0, -1], abs=0.15)


@pytest.mark.parametrize(
    ("step", "deals"), [("", True), (", step: 1", True), (", step: 5000", False)]
)
def test_limits_that_overlap_narrowly(step, deals):
    scenario = haggler.loads(f"""
issues: {{price: {{from: 0, to: 1000000{step}}}}}
parties:
  buyer: {{wants: {{price: {{prefer: low, limit: 350400}}}}}}
  seller: {{wants: {{price: {{prefer: high, limit: 350100}}}}}}
""")
    result = haggler.negotiate(scenario, "conceder", rounds=10_000)
    assert bool(result.deal) == scenario.analysis.deal_possible == deals
    assert deals or "smaller step" in result.reason
