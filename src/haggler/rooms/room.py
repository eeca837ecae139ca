"""One room: its facts, its transcript and its conversation, loaded and saved together."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

from haggler.dialogue.conversation import Conversation
from haggler.dialogue.record import Turn
from haggler.rooms import public, talks
from haggler.rooms.access import digest
from haggler.rooms.database import Database, now
from haggler.rooms.notices import notice
from haggler.rooms.public import Event, Sender
from haggler.rooms.refusals import Refusal, missing
from haggler.rooms.views import (
    Mood,
    OwnerRoom,
    Reason,
    RoomFacts,
    TenderFacts,
    WeighedMessage,
    WeighedOffer,
)
from haggler.scenarios import Party
from haggler.scenarios.issues import Terms


class Facts(RoomFacts):
    token: str | None
    seen: int | None = None
    """The offer that stood when the supplier was last answered."""
    taken_over: bool = False
    """Whether the owner has had the room since the agent last spoke, even if it is now paused."""


class Tender(TenderFacts):
    practice: bool = False

    @staticmethod
    def load(db: Database, identity: str) -> Tender:
        row = db.one("tender", "SELECT facts FROM tenders WHERE id = ?", identity)
        return _parsed_tender(row[0])


_parsed_tender = functools.lru_cache(maxsize=256)(Tender.model_validate_json)


def link_to(site: str, token: str) -> str:
    """Browsers keep what follows # to themselves, so it reaches no log and no other site."""
    return f"{site}/room#{token}"


def bad_link() -> Refusal:
    return Refusal("bad_link", "This link is wrong or has been withdrawn. Ask for a new one.")


def linked(db: Database, token: str) -> tuple[str, bool]:
    """The id of the room that a link opens, and whether it is for practice."""
    query = (
        "SELECT rooms.id, practice FROM rooms JOIN tenders ON tenders.id = tender WHERE link = ?"
    )
    row = db.execute(query, [digest(token)]).fetchone()
    if row is None:
        raise bad_link()
    return row


class Room:
    def __init__(self, db: Database, facts: Facts, snapshot: str = "") -> None:
        self.db, self.facts, self._snapshot = db, facts, snapshot
        self.fresh: list[WeighedMessage] = []
        self._talk: Conversation | None = None

    @classmethod
    def by_link(cls, db: Database, token: str) -> Room:
        for room in cls.where(db, "link = ?", digest(token)):
            return room
        raise bad_link()

    @classmethod
    def owned(cls, db: Database, identity: str) -> Room:
        """Practice rooms are not the owner's."""
        for room in cls.where(db, "id = ?", identity):
            if not room.tender.practice:
                return room
        raise missing("room")

    @classmethod
    def where(cls, db: Database, condition: str, *values: Any) -> list[Room]:
        rows = db.execute(f"SELECT facts, talk FROM rooms WHERE {condition} ORDER BY rowid", values)
        return [cls(db, Facts.model_validate_json(facts), talk) for facts, talk in rows]

    @functools.cached_property
    def tender(self) -> Tender:
        return Tender.load(self.db, self.facts.tender)

    @functools.cached_property
    def party(self) -> Party:
        return talks.mandate_of(self.db, self.facts.tender).parties[self.tender.party]

    @property
    def talk(self) -> Conversation:
        if self._talk is None:
            self._talk = talks.take(self.db, self.facts.tender, self.facts.id, self._snapshot)
        return self._talk

    @property
    def finished(self) -> bool:
        return self.facts.status not in ("open", "awaiting_approval")

    @property
    def paused(self) -> bool:
        return self.facts.status == "open" and self.facts.control == "paused"

    def check_unfinished(self) -> None:
        if self.finished:
            raise Refusal("closed", "These talks are over.")

    def say(self, sender: Sender, text: str, event: Event | None = None) -> WeighedMessage:
        self.facts.last += 1
        message = WeighedMessage(
            id=self.facts.last, at=now(), sender=sender, text=text, event=event
        )
        self.fresh.append(message)
        return message

    def announce(self, event: Event) -> None:
        self.say("system", notice(event, self.facts.language, buyer=self.tender.buyer), event)

    def attach(self, message: WeighedMessage, terms: Terms) -> WeighedOffer:
        """Make a message the one that names these terms as an offer."""
        message.terms, message.worth = terms, round(self.party.utility(terms), 6)
        return WeighedOffer(id=message.id, terms=terms, worth=message.worth)

    def answer(self, turn: Turn, sender: Sender = "agent", event: Event | None = None) -> None:
        """Add what the conversation has just said. An offer keeps its id until its terms change."""
        facts, message = self.facts, self.say(sender, turn.text, event)
        if turn.offer is None:
            facts.offer = None
        elif facts.offer is None or facts.offer.terms != turn.offer:
            facts.offer = self.attach(message, turn.offer)
        facts.round, facts.language = turn.round, self.talk.language
        if sender == "agent":
            message.reason = self._reason()
        if turn.deal:
            facts.status, facts.deal = "awarded", turn.deal
        elif turn.over:
            if facts.status == "awaiting_approval":
                message.event = "withdrawn"
            facts.status, facts.ending = "ended", self.talk.ending  # type: ignore[assignment]
        elif turn.pending and facts.status == "open":
            facts.status = message.event = "awaiting_approval"

    def note_mood(self, message: WeighedMessage) -> None:
        mood = self.talk.mood
        self.facts.mood = message.mood = Mood(label=mood.label, valence=mood.valence)

    def end(self, event: Event) -> None:
        """The owner has closed the room, or awarded another."""
        facts = self.facts
        facts.status, facts.ending = ("lost", None) if event == "lost" else ("ended", "closed")
        facts.offer = None
        self.announce(event)

    def begin(self, talk: Conversation) -> None:
        self._talk = talk
        self.db.execute(
            "INSERT INTO rooms VALUES (?, ?, NULL, 'open', 0, '', '')",
            [self.facts.id, self.facts.tender],
        )
        self.answer(talk.open())
        self.facts.seen = self.facts.last
        self.save_link()
        self.save()

    def revive(self) -> None:
        """Have the conversation ready for the next request."""
        talks.keep(self.facts.id, self.talk)

    def save(self) -> None:
        db, facts = self.db, self.facts
        if self._talk is not None:
            self._snapshot, self._talk = talks.keep(facts.id, self._talk), None
        db.touched.append(facts.id)
        version = advance(db, facts.tender)
        db.execute(
            "UPDATE rooms SET status = ?, version = ?, facts = ?, talk = ? WHERE id = ?",
            [facts.status, version, facts.model_dump_json(), self._snapshot, facts.id],
        )
        db.executemany(
            "INSERT INTO messages VALUES (?, ?, ?, ?)",
            [
                (facts.id, message.id, version, message.model_dump_json(exclude_none=True))
                for message in self.fresh
            ],
        )

    def save_link(self) -> None:
        link = self.facts.token and digest(self.facts.token)
        self.db.execute("UPDATE rooms SET link = ? WHERE id = ?", [link, self.facts.id])

    def transcript(self, after: int = 0, version: int = 0) -> list[WeighedMessage]:
        """The messages after one message, and after one version of the tender."""
        query = "SELECT body FROM messages WHERE room = ? AND id > ? AND version > ? ORDER BY id"
        rows = self.db.execute(query, [self.facts.id, after, version])
        return [WeighedMessage.model_validate_json(body) for (body,) in rows]

    def for_owner(self, site: str, messages: list[WeighedMessage]) -> OwnerRoom:
        token = self.facts.token
        return OwnerRoom(**vars(self.facts), link=token and link_to(site, token), messages=messages)

    def for_supplier(self, messages: Iterable[WeighedMessage]) -> public.SupplierRoom:
        facts, tender = self.facts, self.tender
        ours, theirs = (
            offer and public.Offer(**vars(offer)) for offer in (facts.offer, facts.their_offer)
        )
        return public.SupplierRoom(
            title=tender.title,
            buyer=tender.buyer,
            supplier=facts.supplier,
            issues=tender.issues,
            status="paused" if self.paused else facts.status,
            speaker="owner" if facts.control == "owner" else "agent",
            language=facts.language,
            practice=tender.practice,
            round=facts.round,
            offer=ours,
            your_offer=theirs,
            deal=facts.deal,
            last=facts.last,
            messages=[public.Message(**vars(message)) for message in messages],
        )

    def _reason(self) -> Reason:
        insight = self.talk.insight
        assert insight
        return Reason(
            code=insight.why,
            text=insight.explain("en"),
            text_zh=insight.explain("zh"),
            our_worth=insight.our_worth,
            their_worth=insight.their_worth,
            room_used=insight.room_used,
            breaches=list(insight.breaches),
        )


def advance(db: Database, tender: str) -> int:
    """The tender's next version, which tells those who watch it that something has changed."""
    db.touched.append(tender)
    query = "UPDATE versions SET version = version + 1 WHERE tender = ? RETURNING version"
    return db.execute(query, [tender]).fetchall()[0][0]
