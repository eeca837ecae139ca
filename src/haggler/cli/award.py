"""`haggler award`: compare quotes, and split an order among them at the least cost."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haggler.cli.output import JsonOption, note, progress, say, show_json, show_table
from haggler.errors import InputError
from haggler.files import EXAMPLES, refuse_overwriting

if TYPE_CHECKING:
    from haggler.awards import Award
    from haggler.awards.results import Alternative, Quote
    from haggler.awards.risk import Risk
    from haggler.scenarios.request import Request

_WORTH_WORKERS, _MOST_WORKERS = 1000, 8
_SIDE_BY_SIDE = 6
_RUNNERS = 3
_MOST_CONDITIONS = 12
_RULES = {
    "most_suppliers": "Without the most suppliers",
    "largest_share": "Without the largest share",
    "budget": "Without the budget",
    "minimums": "Without their minimums",
    "capacities": "Without their capacities",
}
_TREATMENTS = {
    "open": "CHECK, not counted",
    "charge": "in the cost",
    "rule": "kept",
    "earned": "earned",
    "not earned": "not earned",
}


def award(
    request: Annotated[Path, typer.Argument(help="A request. 'packaging' is an example.")],
    quotes: Annotated[
        list[Path],
        typer.Argument(
            help="Text, .eml, spreadsheet or PDF files, each named after its supplier, or a "
            "folder of them. 'quotes' is an example."
        ),
    ],
    most_suppliers: Annotated[
        int | None, typer.Option(metavar="N", help="Award to no more than this many.")
    ] = None,
    largest_share: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="The most of the total for any one.")
    ] = None,
    history: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An order history, to put a cost on risk.")
    ] = None,
    risk: Annotated[
        str, typer.Option(metavar="PERCENT", help="With --history, what the worst record adds.")
    ] = "10%",
    today: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="The day to judge expiry on."),
    ] = None,
    skip_unread: Annotated[
        bool, typer.Option("--skip-unread", help="Leave out quotes that cannot be read in full.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the award as .xlsx or .csv.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Compare quotes, and find the best award, split among suppliers if that pays.

    Example: haggler award packaging quotes --most-suppliers 2
    """
    from haggler import awards
    from haggler.awards.awarding import request_in
    from haggler.parallel import cores
    from haggler.scenarios import load

    mandate, day = load(request), today.date() if today else None
    wanted = request_in(mandate)
    share = _share("--largest-share", largest_share) if largest_share else None
    files = [file for path in quotes for file in _files(path, request, history)]
    refuse_overwriting([out], [request, history, *files])
    risks = _risks(wanted, history, files, _share("--risk", risk)) if history else {}
    is_large = len(files) * len(wanted.lines) >= _WORTH_WORKERS
    workers = min(cores(), _MOST_WORKERS) if is_large else 1
    with progress("Quotes") as advance, _muted():
        read = awards.read_quotes(
            files, mandate, today=day, skip_unread=skip_unread, workers=workers, advance=advance
        )
        result = awards.award(
            mandate,
            read.offers,
            most_suppliers=most_suppliers,
            largest_share=share,
            risks={name: each.share for name, each in risks.items()},
            today=day,
            left_out=read.left_out,
        )
    if out:
        from haggler.awards.sheets import write_award

        write_award(out, result)
    if as_json:
        show_json(result.as_dict())
        for supplier, cause in result.left_out.items():
            note(f"{supplier} is left out: {cause}")
        return
    _show_quotes(wanted, result)
    _show_award(result)
    _show_alternatives(result)
    _show_conditions(result, risks)
    _show_outcome(result)
    if out:
        say(f"Wrote {out}")


@contextmanager
def _muted() -> Iterator[None]:
    """HiGHS prints stray lines from C++ whatever its options, and they would spoil the JSON."""
    saved = os.dup(1)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def _files(path: Path, *others: Path | None) -> list[Path]:
    """A folder's files, but for hidden ones, a spreadsheet's lock, and the other inputs."""
    if str(path) == "quotes" and not path.exists():
        path = EXAMPLES / "quotes"
    if not path.is_dir():
        return [path]
    inputs = {each.resolve() for each in others if each}
    files = [each for each in sorted(path.iterdir()) if not each.name.startswith((".", "~$"))]
    if not (files := [each for each in files if each.resolve() not in inputs]):
        raise InputError(f"{path}: there are no quotes in this folder.")
    return files


def _share(option: str, typed: str) -> Decimal:
    found = re.fullmatch(r" *(\d{0,3}\.?\d{1,6}) *(%?) *", typed.replace(",", "."))
    number = Decimal(found[1]) if found else Decimal(0)
    share = number / 100 if (found and found[2]) or number > 1 else number
    if not 0 < share <= 1:
        raise InputError(f"{option} takes a share up to 100%, as in 60% or 0.6, not {typed!r}.")
    return share


def _risks(request: Request, history: Path, files: list[Path], worst: Decimal) -> dict[str, Risk]:
    from haggler.awards.risk import risks_of
    from haggler.suppliers import appraise

    if not request.buying:
        raise InputError("--history scores suppliers, and this request sells. Leave it out.")
    # The quotes give the prices, so past ones must not count again.
    appraisal = appraise(history, weights={"price": 0})
    return risks_of(appraisal, (file.stem for file in files), worst)


def _money(amount: Decimal) -> str:
    return f"{amount:,.2f}"


def _price(price: Decimal) -> str:
    return _money(price) if price == round(price, 2) else f"{price:,f}"


def _cell(quote: Quote, item: str, won: bool) -> str:
    if not (line := quote.lines.get(item)):
        return "-"
    landed = "" if line.landed == line.price else f" ({_price(line.landed)})"
    return f"{_price(line.price)}{landed}{' !' * bool(line.obstacle)}{' *' * won}"


def _show_quotes(request: Request, result: Award) -> None:
    quotes, won = result.quotes, {(each.item, each.supplier) for each in result.awards}
    if not quotes:
        return
    say(f"{request.name}: quotes in {request.currency}", "bold")
    wide = len(quotes) <= _SIDE_BY_SIDE
    rows: list[list[object]] = []
    for line in request.lines:
        item, names = line.item, list(quotes)
        if not wide:
            priced = {
                name: quotes[name].lines[item] for name in names if item in quotes[name].lines
            }
            names = sorted(priced, key=lambda n: priced[n].landed, reverse=not request.buying)
        cells = [
            ("" if wide else f"{name} ") + _cell(quotes[name], item, (item, name) in won)
            for name in (names if wide else names[:_RUNNERS])
        ]
        rows.append([item, f"{line.quantity:,f} {line.unit}", _price(line.limit), *cells])
    for term in request.terms if wide else ():
        stated = [quote.terms.get(term.name, "-") for quote in quotes.values()]
        rows.append([term.name, term.unit, "" if term.limit is None else term.limit, *stated])
    show_table(["item", "quantity", "limit", *(quotes if wide else ("best", "2nd", "3rd"))], rows)
    say("(with charges, on all that it quotes)   * awarded   ! not to be had in full")


def _show_award(result: Award) -> None:
    if not result.awards:
        return
    say("\nThe award", "bold")
    rows = [
        [
            each.item,
            each.supplier,
            f"{each.quantity:,f} {each.unit}",
            _price(each.price),
            _money(each.amount),
            _price(each.landed),
        ]
        for each in result.awards
    ]
    show_table(["item", _them(result), "quantity", "price", "amount", "with charges"], rows)
    say()
    columns = ("goods", "discount", "charges", "total", "terms", "risk")
    shown = [name for name in columns if any(getattr(order, name) for order in result.orders)]
    rows = [
        [
            order.supplier,
            f"{order.total / (result.total or 1):.1%}",
            *(_money(getattr(order, name)) for name in shown),
        ]
        for order in result.orders
    ]
    names = {"terms": "cost of terms", "risk": "cost of risk"}
    show_table([_them(result), "share", *(names.get(name, name) for name in shown)], rows)


def _them(result: Award) -> str:
    return "supplier" if result.buying else "buyer"


def _show_alternatives(result: Award) -> None:
    others = {_RULES[rule]: other for rule, other in result.without.items()}
    others[f"Best single {_them(result)}"] = result.single
    rows = [
        [name, _who(other), _money(other.total), _money(other.cost), _difference(other)]
        for name, other in others.items()
        if other
    ]
    if rows:
        say("\nWhat each rule costs", "bold")
        worth = "cost" if result.buying else "worth"
        show_table(["", f"{_them(result)}s", "total", worth, "against the award"], rows)


def _who(other: Alternative) -> str:
    return ", ".join(other.suppliers) if len(other.suppliers) < 5 else str(len(other.suppliers))


def _difference(other: Alternative) -> str:
    if other.saving is None:
        words = f"{other.unawarded} of the lines short" if other.unawarded else "covers every line"
    elif other.saving:
        words = f"{_money(abs(other.saving))} {'better' if other.saving > 0 else 'worse'}"
    else:
        words = "the same"
    return words + ("" if other.within_budget else ", past the budget")


def _show_conditions(result: Award, risks: Mapping[str, Risk]) -> None:
    winners = [order.supplier for order in result.orders]
    rows = []
    for name in dict.fromkeys([*winners, *result.quotes]):
        quote = result.quotes[name]
        told = [
            (_TREATMENTS[each.treatment], _about(each.item, each.words))
            for each in sorted(quote.conditions, key=lambda each: each.treatment != "open")
        ]
        most = max(sum(each.treatment == "open" for each in quote.conditions), _MOST_CONDITIONS)
        if told[most:]:
            told[most:] = [("counted", f"{len(told) - most} more, which --json lists")]
        told += [("valid until", str(quote.valid_until))] if quote.valid_until else []
        told += [("note", each) for each in quote.notes]
        if risk := risks.get(name):
            record = f"{risk.record} scores" if risk.record else "No record, so a score of"
            told.append(("risk", f"{record} {risk.score:.2f} of 5, which adds {risk.share:.2%}."))
        rows += [["" if at else name, *each] for at, each in enumerate(told)]
    if rows:
        say("\nConditions", "bold")
        show_table([], rows)


def _about(item: str | None, words: str) -> str:
    return f"{item}: {words}" if item and item.casefold() not in words.casefold() else words


def _show_outcome(result: Award) -> None:
    say()
    for supplier, cause in result.left_out.items():
        say(f"{supplier} is left out: {cause}")
    for gap in result.unawarded:
        say(f"Not awarded: {gap.quantity:,f} of {gap.item}. {gap.why}")
    if not result.awards:
        say("Nothing is awarded.", "bold")
        return
    weighed = f" With terms and risk it counts as {_money(result.cost)}."
    total = f"Total: {_money(result.total)} {result.currency}, known charges included."
    say(total + weighed * (result.cost != result.total), "bold")
    quotes = [result.quotes[order.supplier] for order in result.orders]
    if hanging := [q.supplier for q in quotes if any(c.treatment == "open" for c in q.conditions)]:
        say(f"Before you order, settle the conditions marked CHECK with {', '.join(hanging)}.")
    if result.gap:
        say(f"This keeps every rule, and is proved to be within {_money(result.gap)} of the best.")
