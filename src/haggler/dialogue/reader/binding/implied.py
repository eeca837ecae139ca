"""Terms that are given with no figure or option, as "no warranty" and "we pay the freight" are."""

from __future__ import annotations

import re

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding import shares, sides
from haggler.dialogue.reader.binding.roles import is_inquiry, stance
from haggler.dialogue.reader.ledger import Claim, Ledger
from haggler.dialogue.reader.message import Name, Role
from haggler.dialogue.reader.packages import package_around
from haggler.dialogue.reader.text import MARK
from haggler.dialogue.reader.vocabulary import Subject
from haggler.scenarios.issues import Value
from haggler.units import MEASURES

_WITHOUT = re.compile(
    r"(?:\b(?:no|without|zero|skip|drop|forget|waive|remove|forgo|give up|lose|scrap"
    r"|(?:not|no) (?:need|want|include|offer|give|provide)(?: for)?)(?: (?:the|an?|any|extra))? "
    r"|不(?:要|含|带|包|需要|提供|用|给|设|收|开|养)开?|没有?|无需?|去掉|取消|免去?)$"
)
_WITHOUT_AFTER = re.compile(
    r" (?:is |are )?not (?:included|needed|required|allowed)|:? no(?= ?(?:$|[,.;]))"
    r"|就?(?:不要|不用|不需要|免了|没有|不含|取消)"
)
_WITH = re.compile(
    r"(?:\b(?:with|includ(?:e|es|ing)|plus|throw in|add|and|want|need|allow|provide"
    r"|free|bring|cover)"
    r"(?: (?:the|an?|free|my|our))* |[含带包要加送有开养])$"
)
_WITH_AFTER = re.compile(
    r":? (?:is |are )?(?:included|thrown in|allowed|provided|a must|essential|required|yes)\b"
)
_FREE_AFTER = re.compile(r" (?:is |for |at )?(?:free|no (?:cost|charge)|waived)|免费|全免")
_UNKNOWN_KIND = re.compile(
    r"\b(?:with|and|plus) (?:an? )?"
    r"(?!(?:the|same|your|my|our|that|this|free|an?|no|i|we|you|will|to|can|keep|for|on|cash"
    r"|full)\b)"
    r"[a-z]+ $"
)
_ENDLESS = re.compile(r"(?:\b(?:unlimited|lifetime|infinite) |无限次?|终身|不限)$")
_CANNOT = cues.cue("(?<!do )not", "不能|没法|无法")


def bind_name(ledger: Ledger, name: Name) -> None:
    """Take in the name of an issue that no figure or option has claimed."""
    message, listener = ledger.message, ledger.context.listener
    subject, outline = name.subjects[0], message.outline
    start, end = message.clause(name.place)
    before, after = outline[max(start, name.place - 60) : name.place], outline[name.end : end]
    if name.exact or name.end - name.place > (4 if outline[name.place].isascii() else 1):
        ledger.touch(subject)
    first, last = package_around(outline, name.place)
    given = any(first <= claim.place < last for claim in ledger.claims.get(subject, ()))
    settled = given and not subject.owner
    disowned = stance(before)[0] in (Role.QUOTED, Role.ASIDE)
    # A divided thing stands for its own count, as in "how about I take the hats?".
    asks = is_inquiry(outline[start:end] + MARK * bool(subject.owner))
    if len(name.subjects) > 1 or settled or disowned or asks:
        return
    lacking = _WITHOUT.search(before)
    if lacking and after.startswith((" change", " problem", " issue")):
        return
    if subject.owner and lacking and lacking[0].startswith("give up"):
        lacking = None  # it says who gets the thing, and not that there is none
    if lacking and (cues.REFUSED_AFTER.match(after) or _CANNOT.search(before, 0, lacking.start())):
        ledger.refuses = True
        return
    value = subject.absent if lacking else _implied(subject, before, after)
    if subject.owner:
        value = (
            shares.count(subject, before, outline[name.place : name.end], after)
            if value is None
            else value
        )
        value = (
            None if value is None else sides.share(message, name.place, subject, value, listener)
        )
    elif value is None and sides.names_a_bearer(message, name, subject):
        value = sides.bearer(message, name, subject, listener)
        if value is None:
            ledger.doubt(name.place, "which value", subject)
    elif value is None and _ENDLESS.search(before):
        ledger.doubt(name.place, "unlisted" if subject.issue.values else "range", subject)
    elif value is None and name.exact and MARK in before and _UNKNOWN_KIND.search(before):
        ledger.doubt(name.place, "unlisted" if subject.issue.values else "which value", subject)
    if value is not None:
        ledger.add(subject, Claim(name.place, Role.STATED, value))


def _implied(subject: Subject, before: str, after: str) -> Value | None:
    issue = subject.issue
    free = subject.money and (_FREE_AFTER.match(after) or before.endswith(("free ", "免费")))
    if free or _WITHOUT_AFTER.match(after):
        return subject.absent
    if subject.unit == MEASURES["%"] and re.match(r"[ :]*(?:half|一半)", after):
        return 50 if issue.low <= 50 <= issue.high else None
    if subject.present is not None and (_WITH.search(before) or _WITH_AFTER.match(after)):
        return subject.absent if cues.NEGATIVE.search(before) else subject.present
    return None
