"""A negotiation in words and tables, the same for the terminal and for pages."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from haggler.play.result import Result
    from haggler.scenarios import Analysis, Point, Scenario, Terms

Table = tuple[list[str], list[list[str]]]


def count(number: int, noun: str) -> str:
    shown = f"{number:,}" if number < 10**15 else f"about 10^{math.log10(number):.0f}"
    return f"{shown} {noun}{'s' * (number != 1)}"


def cast(result: Result) -> str:
    sides = ", ".join(f"{party} ({agent})" for party, agent in result.agents.items())
    return f"{result.scenario.name}: {sides}"


def terms_rows(scenario: Scenario, terms: Terms) -> list[list[str]]:
    return [[issue.name, issue.show(terms[issue.name])] for issue in scenario.issues]


def fair_points(analysis: Analysis) -> dict[str, Point]:
    points = {
        "Nash": analysis.nash,
        "Kalai-Smorodinsky": analysis.kalai,
        "welfare": analysis.welfare,
    }
    return {name: point for name, point in points.items() if point}


def offers_table(result: Result, most_issues: int | None = None) -> Table:
    """With more than `most_issues` issues, the table has only the utilities."""
    scenario = result.scenario
    issues = () if most_issues and len(scenario.issues) > most_issues else scenario.issues
    rows = [
        [
            str(offer.round),
            offer.party,
            *(issue.show(offer[issue.name]) for issue in issues),
            *(f"{worth:.2f}" for worth in offer.utilities.values()),
        ]
        for offer in result.offers
    ]
    return ["round", "from", *(issue.name for issue in issues), *scenario.parties], rows


def gains_table(result: Result) -> Table:
    parties = result.scenario.parties.values()
    discounted = any(party.discount < 1 for party in parties)
    rows = [
        [
            party.name,
            f"{party.reservation + result.gains[party.name]:.3f}",
            f"{party.reservation:.3f}",
            f"{result.gains[party.name]:+.3f}",
            *[f"{result.utilities[party.name]:.3f}"] * discounted,
        ]
        for party in parties
    ]
    return ["party", "utility", "walk-away", "gain", *["utility after discount"] * discounted], rows


def left_on_table(result: Result) -> str | None:
    exact = result.scenario.analysis.exact
    if result.better_deal is None:
        if result.deal is None:
            return None
        if exact:
            return (
                "Nothing was left on the table: no outcome is better for one and as good for all."
            )
        return "Nothing seems left on the table (an estimate: a search found no better outcome)."
    extras = " and ".join(
        f"{extra:+.3f} for {name}" for name, extra in result.left_on_table.items()
    )
    terms = result.scenario.describe(result.better_deal.terms)
    return f"Left on the table{'' if exact else ' (an estimate)'}: {extras}, with {terms}."
