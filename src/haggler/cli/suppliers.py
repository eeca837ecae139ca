"""`haggler suppliers`: whom to approach, and how."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haggler.cli.output import JsonOption, ReportOption, say, show_json, show_table
from haggler.cli.table_options import DateOrderOption, DecimalOption, EncodingOption, SheetOption
from haggler.errors import InputError
from haggler.files import EXAMPLES, refuse_overwriting

if TYPE_CHECKING:
    from haggler.suppliers import Appraisal

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=HEADER",
        help="Which column is which, as in supplier=Vendor. Repeat it for each.",
        rich_help_panel="Reading the table",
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
    column: ColumnOption = None,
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
    appraisal = appraise(
        file,
        ratings,
        columns=pairs(column, "--column"),
        hierarchy=hierarchy,
        weights={name: _weight(text) for name, text in pairs(weight, "--weight").items()},
        scale=scale,
        item=item,
        exclude=exclude or (),
        same=pairs(same, "--same"),
        decimal=decimal,
        date_order=date_order,
        sheet=sheet,
        encoding=encoding,
    )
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


def _weight(text: str) -> float:
    from haggler.suppliers.ahp.judgements import read_ratio

    weight = read_ratio(text)
    if weight is None:
        raise InputError(f"--weight takes a number after '=', as in price=6, not {text!r}.")
    return weight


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
    _section("Notes", wording.remarks(appraisal))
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
