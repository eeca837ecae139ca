"""A tender: one mandate, and the rooms that compete under it."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from haggler.dialogue.conversation import Conversation
from haggler.rooms import competition, desk, forms, talks, views
from haggler.rooms.access import new_secret
from haggler.rooms.awarding import already_awarded, winner
from haggler.rooms.database import Database, new_id, now
from haggler.rooms.refusals import Refusal, missing
from haggler.rooms.room import Facts, Room, Tender
from haggler.stance import Stance
from haggler.tables import fold

BOARD_MESSAGES = 50


class Opening(NamedTuple):
    """A room that is ready to be stored."""

    facts: Facts
    talk: Conversation


def describe(form: forms.TenderForm, mandate: views.Mandate) -> Tender:
    title = form.title or mandate.name
    return Tender(
        id=new_id(),
        created=now(),
        title=title,
        buyer=form.buyer or mandate.party,
        item=form.item or title,
        party=mandate.party,
        mandate=mandate.id,
        approval=form.approval,
        agent=form.agent,
        disclose=form.disclose,
        ask_first=form.ask_first,
        wait_hours=form.wait_hours,
        rounds=mandate.rounds,
        walk_away=mandate.walk_away,
        issues=mandate.issues,
        limits=_limits(mandate),
        selling=mandate.selling,
        currency=mandate.request.currency if mandate.request else None,
        worst_total=mandate.request.worst_total if mandate.request else None,
    )


def _limits(mandate: views.Mandate) -> dict[str, Any]:
    if request := mandate.request:
        prices = [(line.item, not request.buying, line.limit) for line in request.lines]
        others = [(term.name, term.rising, term.limit) for term in request.terms]
        return {
            name: {"from" if rising else "to": float(limit)}
            for name, rising, limit in (*prices, *others)
            if limit is not None
        }
    side = mandate.scenario.get("parties", {}).get(mandate.party, {})
    limits = {
        name: want["limit"] for name, want in side.get("wants", {}).items() if "limit" in want
    }
    return limits or side.get("utility", {}).get("limits", {})


def prepare(
    tender: Tender,
    scenario: str,
    invitations: Sequence[forms.Invitation],
    emotions: Mapping[str, float],
) -> list[Opening]:
    """The slow part of opening rooms. `emotions` are the scorecard's, by supplier."""
    spellings: dict[str, list[str]] = {}
    for name in emotions:
        spellings.setdefault(fold(name), []).append(name)
    openings = []
    for invited in invitations:
        # The history's own spelling keeps one firm from becoming two.
        alike = spellings.get(fold(invited.name), [])
        name = alike[0] if len(alike) == 1 else invited.name
        source: views.StanceSource = "scorecard" if name in emotions else "default"
        stance = Stance.parse(emotions.get(name, 0.0))
        if invited.stance is not None:
            source, stance = "owner", Stance.parse(invited.stance)
        talk = Conversation(
            talks.scenario_of(scenario),
            seed=secrets.randbits(31),
            agent=tender.agent,
            stance=stance,
            language=invited.language,
            approval=tender.approval,
            ask_first=tender.ask_first,
            company="" if tender.buyer == tender.party else tender.buyer,
            title=tender.title,
        )
        talk.compete(rivals=len(invitations) - 1)
        talk.open()
        facts = Facts(
            id=new_id(),
            tender=tender.id,
            created=now(),
            supplier=name,
            language=talk.language,
            stance=stance,
            stance_from=source,
            token=new_secret(),
        )
        openings.append(Opening(facts, talk))
    return openings


def store(db: Database, tender: Tender, scenario: str, openings: list[Opening]) -> list[Room]:
    row = [tender.id, tender.practice, tender.model_dump_json(), scenario]
    db.execute("INSERT INTO tenders (id, practice, facts, scenario) VALUES (?, ?, ?, ?)", row)
    db.execute("INSERT INTO versions VALUES (?, 1)", [tender.id])
    return [_begin(db, opening) for opening in openings]


def create(
    db: Database, site: str, tender: Tender, scenario: str, openings: list[Opening]
) -> views.Board:
    store(db, tender, scenario, openings)
    return board(db, site, tender.id)


def add_room(db: Database, site: str, opening: Opening) -> views.OwnerRoom:
    tender = owned(db, opening.facts.tender)
    if winner(db, tender.id):
        raise already_awarded()
    if len(_room_ids(db, tender.id)) >= forms.MOST_ROOMS:
        raise Refusal("full", f"A tender has at most {forms.MOST_ROOMS:,} rooms.")
    room = _begin(db, opening)
    competition.move_on(db, tender)
    return room.for_owner(site, room.fresh)


def call_final(db: Database, site: str, identity: str) -> views.Board:
    tender, before = owned(db, identity), version_of(db, identity)
    if winner(db, identity):
        raise already_awarded()
    if tender.stage != "open":
        raise Refusal("wrong_state", "The final round has already been called.")
    competition.move_on(db, competition.call_final(db, tender))
    return board(db, site, identity, before)


def owned(db: Database, identity: str) -> Tender:
    if (tender := Tender.load(db, identity)).practice:
        raise missing("tender")
    return tender


def version_of(db: Database, identity: str) -> int:
    return db.one("tender", "SELECT version FROM versions WHERE tender = ?", identity)[0]


def board(db: Database, site: str, identity: str, after: int = 0) -> views.Board:
    tender = owned(db, identity)
    rooms = [
        room.for_owner(site, room.transcript(0, after, BOARD_MESSAGES))
        for room in Room.where(db, "tender = ? AND version > ?", identity, after)
    ]
    return views.Board(
        **vars(tender),
        version=version_of(db, identity),
        awarded=winner(db, identity),
        recommendation=competition.recommendation(db, identity),
        room_ids=_room_ids(db, identity),
        rooms=rooms,
    )


def listed(db: Database) -> list[views.TenderSummary]:
    rows = db.execute(
        """
        SELECT json_extract(tenders.facts, '$.created'), json_extract(tenders.facts, '$.title'),
            tenders.id, count(rooms.id), count(*) FILTER (WHERE status = 'open'),
            count(*) FILTER (WHERE status = 'awaiting_approval'),
            total(json_array_length(rooms.facts, '$.questions')),
            max(json_extract(rooms.facts, '$.supplier')) FILTER (WHERE status = 'awarded')
        FROM tenders LEFT JOIN rooms ON rooms.tender = tenders.id
        WHERE practice = 0 GROUP BY tenders.rowid ORDER BY tenders.rowid DESC
        """
    )
    names = ("created", "title", "id", "rooms", "open", "waiting", "questions", "awarded_to")
    return [views.TenderSummary(**dict(zip(names, row, strict=True))) for row in rows]


def delete(db: Database, identity: str) -> None:
    """Its line in the order history stays."""
    owned(db, identity)
    db.touched += [*_room_ids(db, identity), identity]
    db.execute("DELETE FROM tenders WHERE id = ?", [identity])
    desk.erase(db, identity)


def _begin(db: Database, opening: Opening) -> Room:
    room = Room(db, opening.facts)
    room.begin(opening.talk)
    return room


def _room_ids(db: Database, tender: str) -> list[str]:
    rows = db.execute("SELECT id FROM rooms WHERE tender = ? ORDER BY rowid", [tender])
    return [identity for (identity,) in rows]
