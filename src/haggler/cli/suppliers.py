"""`haggler suppliers`: whom to approach, and how."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from haggler.cli.columns import Answers, ReviewOption, show_step, with_columns
from haggler.cli.output import JsonOption, ReportOption, say, show_json, show_table
from haggler.cli.table_options import DateOrderOption, DecimalOption, EncodingOption, SheetOption
from haggler.errors import InputError
from haggler.files import EXAMPLES, refuse_overwriting

if TYPE_CHECKING:
    from haggler.suppliers import Appraisal


def _of_columns(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Columns")


ColumnOption = Annotated[
    list[str] | None,
    _of_columns(
        "--column",
        "ROLE=HEADER",
        "Which column is which, as in supplier=Vendor. Repeat it for each.",
    ),
]
_EXPLAINED = 5


def suppliers(
    file: Annotated[
        Path | None,
        typer.Argument(help="An order history: CSV, Excel or Parquet. 'orders' is an example."),
    ] = None,
    ratings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A sheet with a column per indicator.")
    ] = None,
    scale: Annotated[
        int | None, typer.Option(help="The highest rating possible.", show_default="inferred")
    ] = None,
    hierarchy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own criteria, weights or judgements.")
    ] = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help="Change one weight, as in price=6.")
    ] = None,
    item: Annotated[str | None, typer.Option(help="Rank the suppliers of this item only.")] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave out a supplier.")
    ] = None,
    same: Annotated[
        list[str] | None, typer.Option(metavar="NAME=NAME", help="Count the first as the second.")
    ] = None,
    explain: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show one supplier's grades and stance.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many suppliers to list.")] = 20,
    report: ReportOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a workbook (.xlsx) or grades (.csv).")
    ] = None,
    as_json: JsonOption = False,
    as_of: Annotated[
        str | None,
        typer.Option(
            metavar="DATE",
            help="Judge what is overdue on this day.",
            show_default="the file's latest",
        ),
    ] = None,
    rate: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE=N", help="Convert a currency, as in JPY=0.0067USD."),
    ] = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="The currency of prices that name none.")
    ] = None,
    review: ReviewOption = False,
    column: ColumnOption = None,
    rating_column: Annotated[
        list[str] | None,
        _of_columns("--rating-column", "NAME=HEADER", "The same for ratings, as in quality=Q1."),
    ] = None,
    ignore: Annotated[
        list[str] | None, _of_columns("--ignore", "HEADER", "Leave out a column. May be repeated.")
    ] = None,
    decimal: DecimalOption = None,
    date_order: DateOrderOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Rank suppliers from an order history, ratings or both, and get a stance towards each.

    Example: haggler suppliers orders --ratings ratings --report scorecard.html
    """
    from haggler.suppliers import appraise, write_scorecard

    file, ratings, hierarchy = map(or_example, (file, ratings, hierarchy))
    refuse_overwriting([out, report], [file, ratings, hierarchy])
    roles = {
        "orders": pairs(column, "--column"),
        "ratings": pairs(rating_column, "--rating-column"),
    }
    answers = Answers(roles, ignore or [])

    def work() -> Appraisal:
        return appraise(
            file,
            ratings,
            columns=roles["orders"],
            rating_columns=roles["ratings"],
            ignore=answers.ignore,
            as_of=as_of,
            rates=pairs(rate, "--rate"),
            currency=currency,
            hierarchy=hierarchy,
            weights=_weights(pairs(weight, "--weight")),
            scale=scale,
            item=item,
            exclude=exclude or (),
            same=pairs(same, "--same"),
            decimal=decimal,
            date_order=date_order,
            sheet=sheet,
            encoding=encoding,
        )

    appraisal = with_columns(work, lambda done: done.steps, answers, review=review, as_json=as_json)
    chosen = appraisal[explain] if explain else None
    if out:
        write_scorecard(out, appraisal)
    if report:
        from haggler.reports.suppliers import write_report

        write_report(report, appraisal)
    if as_json:
        show_json((chosen or appraisal).as_dict())
        return
    if explain:
        _show_one(appraisal, explain)
    else:
        _show_all(appraisal, top)
    for path in filter(None, (out, report)):
        say(f"Wrote {path}")


def pairs(typed: list[str] | None, option: str) -> dict[str, str]:
    result = {}
    for text in typed or ():
        at = text.find("=", 1)
        if at < 0:
            raise InputError(f"{option} takes two things joined by '=', not {text!r}.")
        result[text[:at].strip()] = text[at + 1 :].strip()
    return result


def _weights(typed: dict[str, str]) -> dict[str, float]:
    from haggler.suppliers.ahp.judgements import read_ratio

    weights = {}
    for name, text in typed.items():
        if (weight := read_ratio(text)) is None:
            raise InputError(f"--weight takes a number after '=', as in price=6, not {text!r}.")
        weights[name] = weight
    shares = [weights[name] for name, text in typed.items() if text.endswith("%")]
    if shares and abs(sum(shares) - round(sum(shares))) > 0.015:
        raise InputError(
            "--weight is relative to the other weights, so percentages must cover a whole group "
            "and make 100%. Give a plain number, as in price=6."
        )
    return weights


def or_example(path: Path | None) -> Path | None:
    """A bare name that is no file of the user's may be a shipped example."""
    if path is None or path.exists() or str(path) != path.stem:
        return path
    examples = EXAMPLES / "suppliers"
    return next((example for example in examples.iterdir() if example.stem == path.stem), path)


def _show_all(appraisal: Appraisal, top: int) -> None:
    from haggler.suppliers import sheets, wording

    everyone, learning = appraisal.suppliers, appraisal.learning
    show_table(*wording.overview(appraisal, everyone[:top]))
    if len(everyone) > top:
        say(f"... and {len(everyone) - top:,} more. --top {len(everyone)} lists them all.")
    reasons = [f"{one.rank}. {one.name}: {one.why}" for one in everyone[: min(top, _EXPLAINED)]]
    _section("Why (--explain NAME shows any supplier in full)", reasons)
    _section("How firm the lead is", [*wording.firmness(appraisal), appraisal.halo])
    rules = learning.tree.rules() if learning.tree else []
    _section("From outcomes to emotion", [learning.summary, *rules, *learning.cautions])
    if learning.regressions:
        show_table(*wording.shown(sheets.regressions(learning)))
    for step in appraisal.steps:
        show_step(step)
    _section("Notes", wording.remarks(appraisal, with_columns=False))
    _show_next(appraisal, everyone[0].name)


def _show_one(appraisal: Appraisal, name: str) -> None:
    from haggler.suppliers import sheets, wording

    supplier = appraisal[name]
    show_table(*wording.overview(appraisal, [supplier]))
    factors = ", ".join(f"{factor} {grade:.2f}" for factor, grade in supplier.factors.items())
    _section("Why", [supplier.why, f"Factors: {factors}."])
    show_table(*wording.shown(sheets.evidence([supplier]).drop("supplier")))
    _section("Notes", appraisal.notes)
    _show_next(appraisal, name)


def _show_next(appraisal: Appraisal, name: str) -> None:
    from haggler.suppliers import wording

    supplier = appraisal[name]
    _section(
        "Next", [wording.approach(supplier), *(f"  {line}" for line in wording.commands(supplier))]
    )


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say(f"\n{title}", "bold")
        say("\n".join(lines))
