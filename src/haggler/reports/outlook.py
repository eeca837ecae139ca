"""A rehearsal in words and tables, the same for the terminal and for pages."""

from __future__ import annotations

from haggler.reports.wording import Table, count
from haggler.scenarios import Issue, Scenario
from haggler.scenarios.party import BUDGET
from haggler.tournaments.loosening import WALK_AWAY
from haggler.tournaments.rehearsal import Outlook, Rehearsal

_MOST_CHARTS = 12


def headline(rehearsal: Rehearsal) -> str:
    met = f"with the agent {rehearsal.agent}, over {count(rehearsal.counterparts, 'counterpart')}"
    if not rehearsal.deal_rate:
        return f"There was no deal for {rehearsal.party} {met}, so nothing was gained."
    return (
        f"The chance of a deal for {rehearsal.party} is {rehearsal.deal_rate:.0%} {met}. "
        f"Expect to gain {gain(rehearsal, rehearsal.gain)} over walking away, failed talks counted."
    )


def gain(rehearsal: Rehearsal, amount: float, sign: str = "") -> str:
    if rehearsal.currency is None:
        return f"{amount:{sign}.1f} points"
    return f"{amount:{sign},.{0 if abs(rehearsal.gain) >= 100 else 2}f} {rehearsal.currency}"


def shown_terms(rehearsal: Rehearsal, mandate: Scenario) -> list[tuple[Issue, Outlook, bool]]:
    """Each term, and whether it gets a chart. A long order's lines do not."""
    charted = len(mandate.issues) <= _MOST_CHARTS
    return [(*each, charted) for each in zip(mandate.issues, rehearsal.terms, strict=False)]


def likely(issue: Issue, term: Outlook) -> str:
    if term.low is None or term.high is None:
        return f"most often {issue.show(term.likely)}"
    if term.low == term.high:
        return f"nearly always {issue.show(term.likely)}"
    low, middle, high = map(issue.show, (term.low, term.likely, term.high))
    return f"typically {middle}; 8 deals in 10 are from {low} to {high}"


def costliest(rehearsal: Rehearsal) -> str:
    if rehearsal.costliest_limit is None:
        if any(each.extra_deals > 0 for each in rehearsal.limits):
            return "Your limits block deals together: dropping only one of them adds none."
        return "Your limits cost no deals."
    name = rehearsal.costliest_limit
    subjects = {WALK_AWAY: "Your walk-away value", BUDGET: "Your budget"}
    return f"{subjects.get(name, f'Your limit on {name}')} costs the most deals."


def agents_table(rehearsal: Rehearsal) -> Table:
    rows = [
        [each.agent, f"{each.deal_rate:.0%}", gain(rehearsal, each.gain)]
        for each in rehearsal.agents
    ]
    return ["agent", "deals", "mean gain"], rows


def limits_table(rehearsal: Rehearsal) -> Table:
    rows = [
        [each.limit, f"{100 * each.extra_deals:+.1f}", gain(rehearsal, each.extra_gain, "+")]
        for each in rehearsal.limits
    ]
    return ["without this limit", "deals in 100 talks", "mean gain"], rows
