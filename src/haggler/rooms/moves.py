"""What a supplier can do in a room."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from haggler.dialogue.phrasing import Phrasing
from haggler.errors import InputError, suggest
from haggler.rooms import forms
from haggler.rooms.awarding import award
from haggler.rooms.database import Database
from haggler.rooms.notices import notice
from haggler.rooms.public import SupplierRoom
from haggler.rooms.refusals import Refusal
from haggler.rooms.room import Room
from haggler.rooms.views import WeighedMessage
from haggler.scenarios.issues import Terms, fold

MOST_MESSAGES = 4000
MOST_PRACTICE_MESSAGES = 300


def make(
    db: Database, token: str, move: Callable[[Room, Any], None], form: forms.Move
) -> SupplierRoom:
    """The link is checked again here, in case it was revoked while the request waited."""
    room = Room.by_link(db, token)
    facts = room.facts
    room.check_unfinished()
    if move is not leave and room.paused:
        raise Refusal("paused", "The talks are paused. Send this again when they resume.")
    most = MOST_PRACTICE_MESSAGES if room.tender.practice else MOST_MESSAGES
    if move in (write, propose) and facts.last >= most:
        raise Refusal("full", f"This room has reached its limit of {most:,} messages.")
    if form.language:
        facts.language = room.talk.language = form.language
    move(room, form)
    facts.seen = facts.offer.id if facts.offer else None
    if facts.status == "awarded":
        award(room)
    else:
        room.save()
    return room.for_supplier(room.fresh)


def view(db: Database, token: str, after: int = 0) -> SupplierRoom:
    room = Room.by_link(db, token)
    return room.for_supplier(room.transcript(after))


def latest(db: Database, token: str) -> int:
    return Room.by_link(db, token).facts.last


def write(room: Room, form: forms.Remark) -> None:
    talk, facts = room.talk, room.facts
    message = room.say("supplier", form.text)
    if facts.control != "agent" and facts.status == "open":
        _note_offer(room, message, talk.hear(form.text).act == "offer")
    else:
        turn = talk.reply(form.text)
        if facts.status == "open" and (turn.pending or turn.deal):
            check_offer(room, form.offer_id or facts.seen)
        _note_offer(room, message, turn.round > facts.round)
        room.answer(turn)
    room.note_mood(message)


def propose(room: Room, form: forms.Proposal) -> None:
    _check_open(room)
    terms = checked_terms(room, form.terms)
    message = _say(room, "offer", terms)
    if room.facts.control == "owner":
        room.talk.hear(terms)
        _note_offer(room, message, True)
    else:
        turn = room.talk.propose(terms)
        _note_offer(room, message, turn.round > room.facts.round)
        room.answer(turn)


def accept(room: Room, form: forms.Acceptance) -> None:
    _check_open(room)
    _say(room, "accept", check_offer(room, form.offer_id))
    room.answer(room.talk.accept())


def leave(room: Room, form: forms.Move) -> None:
    _say(room, "leave", {})
    room.answer(room.talk.walk_away())


def check_offer(room: Room, named: int | None) -> Terms:
    offer = room.facts.offer
    if offer is None or offer.id != named:
        message = "That is not the offer on the table. Read the latest one, and name its id."
        raise Refusal("stale_offer", message, ["offer_id"])
    return offer.terms


def checked_terms(room: Room, typed: Terms) -> Terms:
    """Terms in the issues' own spelling. An error speaks only of the issues, which are public."""
    exact = {issue.name: issue for issue in room.party.issues}
    folded = {fold(name): issue for name, issue in exact.items()}
    terms: Terms = {}
    for name, value in typed.items():
        issue = exact.get(name) or folded.get(fold(name))
        try:
            if issue is None:
                raise InputError(f"{name!r} is not an issue. {suggest(name, exact)}")
            if issue.name in terms:
                raise InputError(f"{issue.name} is given twice. Remove one.")
            terms[issue.name] = issue.value(issue.code(value))
        except InputError as error:
            raise Refusal("invalid", str(error), ["terms", name]) from None
    return terms


def _check_open(room: Room) -> None:
    if room.facts.status == "awaiting_approval":
        raise Refusal("awaiting_approval", "The deal is agreed, and awaits the buyer's approval.")


def _say(room: Room, act: str, terms: Terms) -> WeighedMessage:
    language = room.facts.language
    said = Phrasing(room.party.issues, language, "neutral", 0, {}).terms(terms)
    return room.say("supplier", notice(act, language, terms=said))


def _note_offer(room: Room, message: WeighedMessage, offered: bool) -> None:
    if offered and (terms := room.talk.their_offer):
        room.facts.their_offer = room.attach(message, terms)
