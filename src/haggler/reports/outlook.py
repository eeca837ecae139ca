"""A rehearsal in words and tables, the same for the terminal and for pages."""

from __future__ import annotations

from haggler.reports.wording import Table, count
from haggler.scenarios import Issue
from haggler.tournaments.rehearsal import Outlook, Rehearsal


def headline(rehearsal: Rehearsal) -> str:
    return (
        f"The chance of a deal for {rehearsal.party} is {rehearsal.deal_rate:.0%} with the best "
        f"agent, {rehearsal.best_agent}, over {count(rehearsal.counterparts, 'counterpart')}."
    )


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
    subject = "Your walk-away value" if name == "walk_away" else f"Your limit on {name}"
    return f"{subject} costs the most deals."


def agents_table(rehearsal: Rehearsal) -> Table:
    rows = [
        [each.agent, f"{each.deal_rate:.0%}", f"{each.utility:.3f}", f"{each.advantage:.3f}"]
        for each in rehearsal.agents
    ]
    return ["agent", "deals", "mean utility", "advantage"], rows


def limits_table(rehearsal: Rehearsal) -> Table:
    rows = [
        [each.limit, f"{100 * each.extra_deals:+.1f}", f"{each.extra_utility:+.3f}"]
        for each in rehearsal.limits
    ]
    return ["without this limit", "deals in 100 talks", "mean utility"], rows
