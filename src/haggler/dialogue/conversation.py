"""A negotiation with a person, a message at a time."""

from __future__ import annotations

import operator
from dataclasses import replace
from typing import Any, get_args

from haggler.agents.catalogue import DEFAULT
from haggler.dialogue import assistance, saving
from haggler.dialogue.assistance import Model
from haggler.dialogue.bargaining import Bargainer, Ending
from haggler.dialogue.phrasing import Phrasing
from haggler.dialogue.reader.acts import read
from haggler.dialogue.reader.text import visible
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.dialogue.reading import Context, Doubt, Language, Reading
from haggler.dialogue.record import Record, Thread, Turn
from haggler.dialogue.scripts import HAN, simplified
from haggler.dialogue.writing import Kind, Situation, Writer
from haggler.errors import InputError, suggest
from haggler.files import PathLike, read_bytes, write_text
from haggler.scenarios.issues import Terms
from haggler.scenarios.party import Party
from haggler.scenarios.scenario import Scenario, check_rounds
from haggler.stance import Stance

MOST_MESSAGES = 2000

_OPEN_TO_A_GUESS = {"unknown", "which issue", "which value"}


class Conversation:
    """The agent speaks for `party`, by default the first, and a person answers for the other side.

    Only that party's own wants are kept. `language` is that of the opening message, by default the
    scenario's; replies follow the person's. `llm` is an optional `haggler.llm.LanguageModel`.
    """

    def __init__(
        self,
        scenario: Scenario,
        party: str | None = None,
        seed: int = 0,
        *,
        agent: Any = DEFAULT,
        rounds: int | None = None,
        stance: Stance | str | float = "neutral",
        language: Language | None = None,
        llm: Model | None = None,
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(f"{scenario!r} is not a scenario. Read it with haggler.load first.")
        if language not in (None, *get_args(Language)):
            raise InputError(
                f"Unknown language {language!r}. {suggest(language, get_args(Language))}"
            )
        side = scenario.party(next(iter(scenario.parties)) if party is None else party)
        mandate = Scenario.of(
            scenario.name, [side], check_rounds(scenario.rounds if rounds is None else rounds)
        )
        thread = Thread(language or _language_of(scenario))
        self._begin(Record(mandate, agent, operator.index(seed), Stance.parse(stance), thread), llm)

    def _begin(self, record: Record, llm: Model | None) -> None:
        self._record, self._thread, self._llm = record, record.thread, llm
        (side,) = record.mandate.parties.values()
        self.party, self.issues = side.name, side.issues
        self._vocabulary = vocabulary_of(side.issues)
        self._bargainer = Bargainer(
            side, record.agent, record.mandate.rounds, record.seed, record.stance, record.ledger
        )
        self._ledger = record.ledger = self._bargainer.ledger
        record.agent = self._bargainer.agent

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Everything that the agent has said, each with the message that it answered."""
        return tuple(self._thread.turns)

    @property
    def offer(self) -> Terms | None:
        """The agent's standing terms, or None once the talks have ended with no deal."""
        return dict(self._ledger.standing) if self._ledger.standing else None

    @property
    def deal(self) -> Terms | None:
        return self.offer if self.ending == "deal" else None

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def ending(self) -> Ending | None:
        """One of "deal", "quit" (by the person), "deadline" or "walked away" (by the agent)."""
        return self._ledger.ending

    def open(self) -> Turn:
        """The opening message or, if the talks have begun, the agent's latest."""
        if self._thread.turns:
            return self._thread.turns[-1]
        return self._say(None, self._situation(self.ending or "opening", Reading("chat")))

    def reply(self, message: str) -> Turn:
        """Answer a message. Whatever it holds, the answer is polite and the mandate is kept."""
        thread = self._thread
        context = Context(
            (self.offer or {}) if thread.turns else {}, self._ledger.asked, self.party, thread.focus
        )
        reading = read(message, self._vocabulary, context)
        thread.language = _settled(thread.language, reading.language)
        shown = visible(message[: self._vocabulary.longest_message])
        if self.over:
            return self._say(
                shown, self._situation("closed" if self.deal else "ended", reading), kept=False
            )
        if len(thread.turns) >= MOST_MESSAGES:
            self._bargainer.end("deadline")
            return self._say(
                shown, replace(self._situation("full", Reading("chat")), most=MOST_MESSAGES)
            )
        return self._say(shown, self._respond(self._with_help(message, reading)))

    def speaks_for(self, party: Party) -> bool:
        """Whether this is the party, with the same wants and limits, that the talks began with."""
        return saving.same_mind(self._record.mandate.parties[self.party], party)

    def dumps(self) -> str:
        """The whole conversation as JSON. It holds the mandate, so keep it from the other side."""
        return saving.dumps(self._record)

    def save(self, path: PathLike) -> None:
        write_text(path, self.dumps())

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        agent: Any = None,
        llm: Model | None = None,
        name: str = "conversation",
    ) -> Conversation:
        """Resume from `dumps`. An agent of your own must be given again: no code is ever loaded."""
        resumed = cls.__new__(cls)
        with saving.blaming(name):
            resumed._begin(saving.loads(text, agent), llm)
        return resumed

    @classmethod
    def load(cls, path: PathLike, *, agent: Any = None, llm: Model | None = None) -> Conversation:
        return cls.loads(read_bytes(path, saving.MOST_BYTES), agent=agent, llm=llm, name=str(path))

    def _with_help(self, message: str, reading: Reading) -> Reading:
        """A model may guess at what the rules could not place, but never convert or clamp."""
        troubles = {doubt.trouble for doubt in reading.doubts}
        if not (self._llm and troubles and troubles <= _OPEN_TO_A_GUESS):
            return reading
        guess = assistance.guess_terms(self._llm, message, self._vocabulary)
        doubts = (Doubt("guess", tuple(guess)),)
        return replace(reading, guess=guess, doubts=doubts) if guess else reading

    def _respond(self, reading: Reading) -> Situation:
        """Act on a reading. Only an offer reaches the bargainer, so only an offer costs a round."""
        thread = self._thread
        if thread.guess and reading.act == "accept":
            reading = replace(reading, act="offer", terms=thread.guess | reading.terms, assent=None)
        choices = thread.turns[-1].reading.choices if thread.turns else {}
        chosen = {name: choices[name] for name in reading.issues if name in choices}
        if len(chosen) == 1 and reading.act == "chat":
            reading = replace(reading, act="offer", terms=chosen)
        match reading.act:
            case "offer":
                return self._answer_offer(replace(reading, terms=thread.partial | reading.terms))
            case "accept" if thread.is_closed_by(reading.assent):
                self._bargainer.close()
                return self._situation("deal", reading)
            case "accept":
                return self._situation("check", reading)
            case "reject" if thread.guess:
                return self._situation("dropped", reading)
            case "reject":
                agreed = self._ledger.agreed
                self._bargainer.withdraw()
                return self._situation("disowned" if agreed else "rejected", reading)
            case "quit":
                self._bargainer.end("quit")
                return self._situation("quit", reading)
            case "unclear":
                partial = {
                    name: value
                    for name, value in (thread.partial | reading.partial).items()
                    if all(name not in doubt.issues for doubt in reading.doubts)
                }
                return self._situation("doubt", replace(reading, partial=partial))
        return self._situation("answer", reading)

    def _answer_offer(self, reading: Reading) -> Situation:
        before, earlier = self.offer or {}, dict(self._ledger.asked)
        on_ours = reading.assent == "clear"
        if self._bargainer.complete(reading.terms, on_ours) == before:
            if not (self._thread.checked and reading.assent == "faint"):
                return self._situation("check", reading)
            self._bargainer.close()
            return self._situation("deal", reading)
        self._bargainer.answer(reading.terms, on_ours)
        kind = self.ending or ("agreed" if self._ledger.agreed else "counter")
        return replace(self._situation(kind, reading), before=before, earlier=earlier)

    def _situation(self, kind: Kind, reading: Reading) -> Situation:
        left = self._bargainer.rounds - self._bargainer.round
        offer = self.offer or {}
        return Situation(
            kind,
            reading,
            offer,
            offer,
            dict(self._ledger.asked),
            rounds_left=left,
            most=self._vocabulary.longest_message,
        )

    def _say(self, message: str | None, now: Situation, kept: bool = True) -> Turn:
        thread, stance, reading = self._thread, self._record.stance, now.reading
        words = Phrasing(self.issues, thread.language, stance.tone, self._record.seed, thread.uses)
        courtesy, substance, invitation = Writer(
            self.issues, self.party, stance.persuasion, words
        ).write(now)
        if self._llm and courtesy:
            courtesy = assistance.reword(
                self._llm, courtesy, stance.tone, thread.language, self._vocabulary
            )
        start = len(courtesy + words.space) if courtesy else 0
        text = words.space.join(filter(None, (courtesy, substance, invitation)))
        turn = Turn(
            text,
            self.offer,
            self.deal,
            self.over,
            self._bargainer.round,
            (start, start + len(substance)),
            message,
            reading,
        )
        if kept:
            thread.note(turn, now.kind, moved=now.offer != now.before)
        return turn


def _language_of(scenario: Scenario) -> Language:
    names = "".join(issue.name for issue in scenario.issues)
    if not HAN.search(names):
        return "en"
    return "zh" if simplified(names) == names else "zh-Hant"


def _settled(current: Language, seen: Language | None) -> Language:
    """Many short messages are the same in both scripts of Chinese."""
    return current if seen is None or (current, seen) == ("zh-Hant", "zh") else seen
