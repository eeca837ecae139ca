"""How `inspect` shows a request: in money, so that its owner can check it."""

from __future__ import annotations

from dataclasses import asdict
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from haggler.cli.output import say, show_table

if TYPE_CHECKING:
    from haggler.scenarios.request import Request, Term


def request_as_json(request: Request) -> dict[str, Any]:
    """Money prints as text, which keeps it exact."""
    return asdict(request) | {"at_limits": request.at_limits, "worst_total": request.worst_total}


def show_request(request: Request) -> None:
    from haggler.reports.wording import count

    act = "buying" if request.buying else "selling"
    say(f"{request.name}: {act} {count(len(request.lines), 'line')} in {request.currency}", "bold")
    for words in filter(None, (request.company, request.about)):
        say(words)
    say()
    rows = [
        [
            line.item,
            f"{_figure(line.quantity)} {line.unit}",
            *map(_figure, (line.limit, line.usual, line.target)),
            f"{line.quantity * line.limit:,.2f}",
        ]
        for line in request.lines
    ]
    show_table(["item", "quantity", "limit", "usual", "target", "at the limit"], rows)
    if request.terms:
        say()
        rows = [[term.name, _limit(term), _worth(term)] for term in request.terms]
        show_table(["term", "limit", "worth to you"], rows)
    say(f"\nAt their limits the lines come to {request.at_limits:,.2f} {request.currency}.")
    if request.budget is not None:
        bound = "at most" if request.buying else "at least"
        binds = request.worst_total != request.at_limits
        effect = "so not every line can be at its limit" if binds else "which the limits ensure"
        say(f"The total must be {bound} {request.budget:,.2f} {request.currency}, {effect}.")
    for other, rate in request.rates.items():
        say(f"1 {other} counts as {_figure(rate)} {request.currency}.")


def _figure(number: Decimal | None) -> str:
    return "" if number is None else f"{number:,f}"


def _limit(term: Term) -> str:
    if term.limit is None:
        return "none"
    return f"{'at least' if term.rising else 'at most'} {_figure(term.limit)} {term.unit}"


def _worth(term: Term) -> str:
    worths = [f"{option}: {_figure(worth)}" for option, worth in term.options.items()]
    if term.per_unit and term.kind == "number":
        worths.append(f"{_figure(term.per_unit)} for each one {'more' if term.rising else 'less'}")
    when = "later" if term.rising else "sooner"
    if term.per_unit and term.kind != "number":
        worths.append(f"{_figure(term.per_unit)} for each day {when}")
    if term.interest:
        worths.append(f"{float(term.interest * 100):g}% a year, if paid {when}")
    return "; ".join(worths) or "nothing"
