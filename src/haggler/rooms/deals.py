"""Awards as lines of the order history, and how each turned out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import polars as pl

from haggler.rooms import desk
from haggler.rooms.database import Database, new_id, now
from haggler.rooms.forms import Outcome
from haggler.rooms.refusals import Refusal, missing
from haggler.rooms.views import Deal, RoomFacts, TenderFacts
from haggler.scenarios.party import Party
from haggler.suppliers.recording import facts_of

_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("supplier", "item"), pl.String),
    **dict.fromkeys(("ordered", "due", "delivered"), pl.Date),
    **dict.fromkeys(("quantity", "received", "unit price"), pl.Float64),
    **dict.fromkeys(("currency", "outcome"), pl.String),
}


def record(db: Database, tender: TenderFacts, room: RoomFacts, party: Party) -> None:
    assert room.deal
    deal = Deal(
        id=new_id(),
        tender=tender.id,
        room=room.id,
        supplier=room.supplier,
        item=tender.item,
        issues=tender.issues,
        terms=room.deal,
        sale=_sells(party),
        ordered=now().astimezone().date(),
    )
    figures = {name: value for name, value in room.deal.items() if not isinstance(value, str)}
    facts = facts_of(figures, {issue.name: issue.unit for issue in tender.issues})
    deal.quantity, deal.unit_price = facts.get("quantity"), facts.get("unit price")
    deal.currency = facts.get("currency")
    deal.due = deal.ordered + facts["wait"] if "wait" in facts else None
    db.execute("INSERT INTO deals VALUES (?, ?)", [deal.id, deal.model_dump_json()])


def _sells(party: Party) -> bool:
    """Whether the owner wants a high price."""
    for issue, want in zip(party.issues, party.preferences.wants, strict=True):
        if issue.numeric and "unit price" in facts_of({issue.name: 1}, {}):
            by_size = sorted(zip(issue.values or want.codes, want.worths, strict=False))
            return by_size[-1][1] > by_size[0][1]
    return False


def purchases(db: Database) -> list[Deal]:
    """The deals that belong in the order history. A customer is no supplier."""
    return [deal for deal in listed(db) if not deal.sale]


def listed(db: Database) -> list[Deal]:
    rows = db.execute("SELECT body FROM deals ORDER BY rowid")
    return [Deal.model_validate_json(body) for (body,) in rows]


def settle(db: Database, identity: str, outcome: Outcome) -> Deal:
    row = db.one("deal", "SELECT body FROM deals WHERE id = ?", identity)
    deal = Deal.model_validate_json(row[0]).model_copy(
        update=outcome.model_dump(exclude_unset=True)
    )
    if deal.delivered and deal.delivered < deal.ordered:
        message = f"It was ordered on {deal.ordered}, so it cannot have been delivered before that."
        raise Refusal("invalid", message, ["delivered"])
    db.execute("UPDATE deals SET body = ? WHERE id = ?", [deal.model_dump_json(), identity])
    return deal


def delete(db: Database, identity: str) -> None:
    if not db.execute("DELETE FROM deals WHERE id = ?", [identity]).rowcount:
        raise missing("deal")
    desk.erase(db, identity)


def lines(deals: Sequence[Deal]) -> pl.DataFrame:
    """In an order history's columns."""
    cells = {name: [getattr(deal, name.replace(" ", "_")) for deal in deals] for name in _COLUMNS}
    return pl.DataFrame(cells, _COLUMNS)
