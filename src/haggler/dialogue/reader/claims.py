"""The values that a message gives each issue, and the one that its writer means."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.scanning import Message, Role
from haggler.dialogue.reader.vocabulary import Subject
from haggler.dialogue.reading import Doubt, Trouble
from haggler.scenarios.issues import Terms, Value

_ALTERNATIVE = re.compile(r"\bor\b(?! even| rather)|或")


class Claim(NamedTuple):
    """A value for an issue, with its place in the outline. A `derived` one was worked out."""

    place: int
    role: Role
    value: Value
    derived: bool = False


class Snag(NamedTuple):
    """A `minor` doubt is dropped if the message gives the issue a value in some other way."""

    place: int
    doubt: Doubt
    minor: bool


@dataclass
class Proposal:
    """`spoken` has every issue that the message touches. `refuses` says whether it rules a value
    out, and `has_figure` whether it holds one that could be a term, in whatever role."""

    terms: Terms = field(default_factory=dict)
    guess: Terms = field(default_factory=dict)
    choices: Terms = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    spoken: dict[str, None] = field(default_factory=dict)
    refuses: bool = False
    has_figure: bool = False


class Claims:
    """Gathers what a message says into a `proposal`, which `settle` completes."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._claims: dict[Subject, list[Claim]] = defaultdict(list)
        self._snags: list[Snag] = []
        self.proposal = Proposal()

    def __contains__(self, subject: Subject) -> bool:
        return bool(self._claims.get(subject))

    def add(self, subject: Subject, claim: Claim) -> None:
        self._claims[subject].append(claim)
        self.touch(subject)

    def touch(self, subject: Subject) -> None:
        self.proposal.spoken[subject.issue.name] = None

    def doubt(self, place: int, trouble: Trouble, *subjects: Subject, minor: bool = False) -> None:
        names = tuple(subject.issue.name for subject in subjects)
        self._snags.append(Snag(place, Doubt(trouble, names), minor))

    def forget(self, subject: Subject, place: int) -> None:
        self._claims[subject] = [each for each in self._claims[subject] if each.place != place]
        self._snags = [snag for snag in self._snags if snag.place != place]

    def settle(self) -> Proposal:
        proposal, passing, places = self.proposal, {}, {}
        firm = [
            each for some in self._claims.values() for each in some if each.role != Role.PASSING
        ]
        for subject in filter(self.__contains__, self._message.vocabulary.subjects):
            name, claims = subject.issue.name, self._claims[subject]
            claim = self._choose(subject, claims)
            if claim is None:
                if subject.money or any(each.role != Role.PASSING for each in claims):
                    self.doubt(len(self._message.outline), "which value", subject)
            elif claim.role != Role.PASSING or any(self._together(claim, each) for each in firm):
                proposal.terms[name], places[name] = claim.value, claim.place
            elif subject.money:
                passing[name] = claim.value
        for snag in self._snags:
            if not self._is_mended(snag, places) and snag.doubt not in proposal.doubts:
                proposal.doubts.append(snag.doubt)
        proposal.guess = {
            name: value for name, value in proposal.guess.items() if name not in places
        }
        if passing:
            proposal.guess |= passing
            proposal.doubts.append(Doubt("guess", tuple(passing)))
        return proposal

    def _is_mended(self, snag: Snag, places: dict[str, int]) -> bool:
        if len(snag.doubt.issues) != 1 or snag.doubt.issues[0] not in places:
            return False
        return snag.minor or self._corrects(snag.place, places[snag.doubt.issues[0]])

    def _choose(self, subject: Subject, claims: list[Claim]) -> Claim | None:
        claims = sorted(claims, key=lambda each: each.place)
        if subject.owner:
            # People say what they need, and then propose a split.
            claims = [each for each in claims if self._together(each, claims[-1])]
        claims = [each for each in claims if not each.derived] or claims
        claims = [each for each in claims if each.role != Role.PASSING] or claims
        if len({each.value for each in claims}) == 1:
            return claims[-1]
        *_, former, last = claims
        between = self._message.outline[former.place + 1 : last.place]
        if cues.CHOOSING.fullmatch(between) or _ALTERNATIVE.search(between):
            return None
        if self._corrects(former.place, last.place):
            return last
        offered = [each for each in claims if each.role == Role.OFFERED]
        if offered and last.role == Role.STATED and not self._together(offered[-1], last):
            # A later sentence that gives another value may well be the real offer.
            return None if offered[-1].value != last.value else last
        final = [each for each in offered if self._together(each, offered[-1])]
        return final[-1] if len({each.value for each in final}) == 1 else None

    def _corrects(self, former: int, last: int) -> bool:
        return bool(cues.CORRECTING.search(self._message.outline, former + 1, last))

    def _together(self, one: Claim, other: Claim) -> bool:
        return self._message.sentence(one.place) == self._message.sentence(other.place)
