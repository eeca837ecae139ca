"""Stage 4: checks a binder's work, and settles which value the writer means for each issue.

Every figure and every conditional clause must be bound, set aside for a reason, or asked about.
Whatever a binder left out is asked about here, so that nothing is dropped.
"""

from __future__ import annotations

import bisect
import re
from dataclasses import dataclass, field
from itertools import pairwise

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.ledger import Claim, Ledger, Query
from haggler.dialogue.reader.message import Message, Role
from haggler.dialogue.reader.packages import LETTERED
from haggler.dialogue.reader.vocabulary import Subject
from haggler.dialogue.reading import Doubt
from haggler.scenarios.issues import Terms
from haggler.units import MONEY

_OR = re.compile(
    cues.either("or(?! even| rather| so| more| less)|alternatively|otherwise", "或|要么")
)
_ON_OFFER = cues.cue(
    "either|options|any of these|one of these|choose|your (?:choice|pick|call)|two ways|whichever",
    "[两二三§][个种]?(?:方案|方式|选择)|[二三]选|任选|[你您](?:看|来)?选",
)
_TIER = re.compile(r"\b(?:for up to|above|over|under|below) §|§ ?(?:\+|以[上下])")
_NEW_ROW = re.compile(r"[\n;]")


@dataclass
class Verdict:
    terms: Terms = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    guess: Terms = field(default_factory=dict)
    alternatives: list[Terms] = field(default_factory=list)


def verify(ledger: Ledger) -> Verdict:
    message = ledger.message
    for mention in list(ledger.open()):
        ledger.ask(mention, "which issue")
    for found in cues.CONDITIONAL.finditer(message.outline):
        if found.start() not in ledger.clauses:
            ledger.doubt(found.start(), "condition")
    verdict, places, torn = _settle(ledger)
    if torn and (packages := _packages(ledger, torn)):
        shared = [name for name in verdict.terms if all(name in each for each in packages)]
        verdict.terms, verdict.alternatives = (
            {name: verdict.terms[name] for name in shared},
            packages,
        )
    for subject in torn:
        ledger.doubt(len(message.outline), "which value", subject)
    _check_currency(ledger, verdict)
    for query in ledger.queries:
        if not _is_mended(message, query, places) and query.doubt not in verdict.doubts:
            verdict.doubts.append(query.doubt)
    if verdict.guess:
        verdict.doubts.append(Doubt("guess", tuple(verdict.guess)))
    guesses = {name: value for name, value in ledger.guess.items() if name not in places}
    verdict.guess = guesses | verdict.guess
    return verdict


def _settle(ledger: Ledger) -> tuple[Verdict, dict[str, int], list[Subject]]:
    """The value of each issue with its place, and the issues that are torn between several."""
    message, verdict, places, torn = ledger.message, Verdict(), {}, []
    every = [claim for claims in ledger.claims.values() for claim in claims]
    firm = {message.sentence(claim.place) for claim in every if claim.role != Role.PASSING}
    for subject in filter(ledger.__contains__, message.vocabulary.subjects):
        name, claims = subject.issue.name, ledger.claims[subject]
        claim = _choose(message, subject, claims)
        if claim is None:
            if subject.money or any(each.role != Role.PASSING for each in claims):
                torn.append(subject)
        elif claim.role != Role.PASSING or message.sentence(claim.place) in firm:
            verdict.terms[name], places[name] = claim.value, claim.place
        elif subject.money:
            verdict.guess[name] = claim.value
    return verdict, places, torn


def _choose(message: Message, subject: Subject, claims: list[Claim]) -> Claim | None:
    def together(one: Claim, other: Claim) -> bool:
        return message.sentence(one.place) == message.sentence(other.place)

    claims = sorted(claims, key=lambda each: each.place)
    if subject.owner:
        # People say what they need, and then propose a split.
        claims = [each for each in claims if together(each, claims[-1])]
    if len({each.value for each in claims}) > 1 and _are_choices(message, claims):
        return None
    claims = [each for each in claims if not each.weak] or claims
    claims = [each for each in claims if each.role != Role.PASSING] or claims
    if len({each.value for each in claims}) == 1:
        return claims[-1]
    *_, former, last = claims
    between = message.outline[former.place + 1 : last.place]
    if cues.CHOOSING.fullmatch(between) or _OR.search(between):
        return None
    if cues.CORRECTING.search(between):
        return last
    offered = [each for each in claims if each.role == Role.OFFERED]
    if offered and last.role == Role.STATED and not together(offered[-1], last):
        # A later sentence that gives another value may well be the real offer.
        return None if offered[-1].value != last.value else last
    final = [each for each in offered if together(each, offered[-1])]
    return final[-1] if len({each.value for each in final}) == 1 else None


def _are_choices(message: Message, claims: list[Claim]) -> bool:
    """Whether the writer sets values side by side for the listener to choose from."""
    between = message.outline[claims[0].place : claims[-1].place]
    together = message.sentence(claims[0].place) == message.sentence(claims[-1].place)
    opens = re.search(r"[.;\n] ?(?:or|alternatively|或者|要么)", between)
    firm = all(each.role != Role.PASSING for each in claims)
    listed = LETTERED.search(between) or (firm and _ON_OFFER.search(message.prose))
    tiered = together and len(_TIER.findall(message.at(message.sentence(claims[0].place)))) > 1
    return bool(
        listed
        or opens
        or (tiered and not cues.CORRECTING.search(between))
        or (together and firm and _OR.search(between))
    )


def _packages(ledger: Ledger, torn: list[Subject]) -> list[Terms]:
    """The packages on offer, in order. What is said once, outside them, holds for all."""
    outline = ledger.message.outline
    places = sorted(claim.place for claim in max((ledger.claims[s] for s in torn), key=len))
    cuts = []
    for former, following in pairwise(places):
        found = (
            list(each.finditer(outline, former, following)) for each in (LETTERED, _OR, _NEW_ROW)
        )
        if joints := next(filter(None, found), None):
            cuts.append(joints[-1].start())
    if not cuts:
        return []
    first, last = ledger.message.sentence(places[0])[0], ledger.message.sentence(places[-1])[1]
    packages: list[Terms] = [{} for _ in range(len(cuts) + 1)]
    for subject in filter(ledger.__contains__, ledger.message.vocabulary.subjects):
        for claim in ledger.claims[subject]:
            inside = first <= claim.place < last or subject in torn
            for package in [packages[bisect.bisect(cuts, claim.place)]] if inside else packages:
                if package.setdefault(subject.issue.name, claim.value) != claim.value:
                    return []
    return packages


def _check_currency(ledger: Ledger, verdict: Verdict) -> None:
    """Words such as "in euros" change every price, and a deal on prices that are not named."""
    message, vocabulary = ledger.message, ledger.message.vocabulary
    named = message.currency
    if not named or named.currencies & vocabulary.rates.keys():
        return
    marked = [each.amount.unit for each in message.mentions if each.amount and each.kind == MONEY]
    sums = [each for each in vocabulary.subjects if each.money and each.unit]
    for subject in [each for each in sums if each.issue.name in verdict.terms] or sums[:1]:
        ours = subject.unit.currencies if subject.unit else frozenset()
        # "1.19 USD, though we usually bill in euros" is plain enough.
        plain = any(unit and unit.currencies <= ours for unit in marked)
        if ours and not (ours & named.currencies or plain):
            ledger.doubt(len(message.outline), "currency", subject)


def _is_mended(message: Message, query: Query, places: dict[str, int]) -> bool:
    if len(query.doubt.issues) != 1 or query.doubt.issues[0] not in places:
        return False
    place = places[query.doubt.issues[0]]
    return query.minor or bool(cues.CORRECTING.search(message.outline, query.place + 1, place))
