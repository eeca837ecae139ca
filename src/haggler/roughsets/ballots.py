"""A sheet of votes with a column for each member, as a row for each vote."""

from __future__ import annotations

from dataclasses import replace

import polars as pl

from haggler.roughsets.roles import DECISION_HEADERS
from haggler.tables import Table, fold

# Yes and no are left out: they are as likely to be criteria.
_VOTES = (
    "approve approved accept accepted reject rejected decline declined abstain abstained "
    "for against infavour infavor oppose aye nay defer veto absent 同意 不同意 赞成 反对 弃权"
)
_FEWEST_MEMBERS = 3
_MEMBER, _VOTE, _PLACE = "member", "vote", "\x00place"


def one_row_per_vote(sheet: Table) -> Table:
    """The same sheet, unless several columns hold only votes and none is named as the decision."""
    words = {*_VOTES.split(), "-", "na"}
    members = [
        cells.name
        for cells in sheet.frame.select(pl.col(pl.String))
        if cells.count()
        and set(map(fold, cells.drop_nulls().head(100))) <= words
        and set(map(fold, cells.drop_nulls().unique())) <= words
    ]
    if len(members) < _FEWEST_MEMBERS or sheet.find(*DECISION_HEADERS, _MEMBER, "result", "class"):
        return sheet
    frame = sheet.frame.with_row_index(_PLACE)
    others = [name for name in frame.columns if name not in members]
    votes = frame.unpivot(members, index=others, variable_name=_MEMBER, value_name=_VOTE)
    votes = votes.sort(_PLACE, maintain_order=True)
    note = (
        f"Read {', '.join(map(repr, members))} as members' votes. "
        "If they are criteria, name the decision with --decision."
    )
    return replace(
        sheet,
        frame=votes.drop(_PLACE),
        rows=sheet.rows.gather(votes[_PLACE]),
        headers=tuple(votes.columns[1:]),
        notes=(*sheet.notes, note),
    )
