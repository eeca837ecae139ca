"""The options of every command that reads a table. Pass them to `TableOptions`, in this order."""

from __future__ import annotations

from typing import Annotated, Any

import typer


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Reading the table")


DecimalOption = Annotated[
    str | None, _option("--decimal", "point|comma", "The decimal mark, where 1.234 is ambiguous.")
]
DateOrderOption = Annotated[
    str | None, _option("--date-order", "dmy|mdy|ymd", "The order, where 01/02/24 is ambiguous.")
]
SheetOption = Annotated[str | None, _option("--sheet", "NAME", "The workbook's sheet to read.")]
EncodingOption = Annotated[
    str | None, _option("--encoding", "NAME", "The text's encoding, if it is detected wrongly.")
]
