"""A negotiation with a person, a message at a time."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from haggler.agents.catalogue import DEFAULT
from haggler.chinese import HAN, simplified
from haggler.dialogue import assistance, saving
from haggler.dialogue.assistance import Model
from haggler.dialogue.bargaining import Bargainer, Ending
from haggler.dialogue.insight import Insight, Why
from haggler.dialogue.mood import Mood
from haggler.dialogue.reader import intents
from haggler.dialogue.reader.acts import read
from haggler.dialogue.reader.text import normalise, visible
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.dialogue.reading import Context, Doubt, Language, Reading, check_language
from haggler.dialogue.record import Record, Thread, Turn
from haggler.dialogue.responding import NOTHING_SAID, Responder, Response
from haggler.dialogue.voice import Voice
from haggler.emotion.pipeline import Pipeline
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
    `stages` lends its detector, rewrite, add and selector, as from `empathy.neural_stages`.
    With `approval`, a deal waits for the owner, for whom the agent acts.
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
        stages: Pipeline | None = None,
        approval: bool = False,
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(f"{scenario!r} is not a scenario. Read it with haggler.load first.")
        thread = Thread(_language_of(scenario) if language is None else check_language(language))
        side = scenario.party(next(iter(scenario.parties)) if party is None else party)
        mandate = Scenario.of(
            scenario.name, [side], check_rounds(scenario.rounds if rounds is None else rounds)
        )
        record = Record(mandate, agent, operator.index(seed), Stance.parse(stance), thread)
        record.approval = bool(approval)
        self._begin(record, llm, stages)

    def _begin(self, record: Record, llm: Model | None, stages: Pipeline | None) -> None:
        self._record, self._thread, self._llm = record, record.thread, llm
        (side,) = record.mandate.parties.values()
        self._side, self.party, self.issues = side, side.name, side.issues
        self._vocabulary = vocabulary_of(record.mandate)
        self._bargainer = Bargainer(
            side, record.agent, record.mandate.rounds, record.seed, record.stance, record.ledger
        )
        self._ledger = record.ledger = self._bargainer.ledger
        record.agent = self._bargainer.agent
        self._responder = Responder(record, self._bargainer, self._vocabulary.longest_message)
        self._voice = Voice(
            side.name, side.issues, record.stance, record.seed, record.thread.uses, llm, stages
        )

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Everything that the agent has said, each with the message that it answered."""
        return tuple(self._thread.turns)

    @property
    def offer(self) -> Terms | None:
        """The agent's standing terms, or None once the talks have ended with no deal."""
        return dict(self._ledger.standing) if self._ledger.standing else None

    @property
    def their_offer(self) -> Terms | None:
        """The person's latest offer, made whole."""
        offers = self._ledger.offers[1::2]
        latest = self._thread.overheard or (offers[-1] if offers else None)
        return dict(latest) if latest else None

    @property
    def deal(self) -> Terms | None:
        return self.offer if self.ending == "deal" else None

    @property
    def pending(self) -> bool:
        """Whether the person has accepted `offer`, and the owner has yet to approve it."""
        return self._ledger.pending

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def ending(self) -> Ending | None:
        """Besides "deal" and "deadline": the person "quit", the agent "walked away", or the owner
        "called off" the talks."""
        return self._ledger.ending

    @property
    def round(self) -> int:
        return self._bargainer.round

    @property
    def rounds(self) -> int:
        return self._bargainer.rounds

    @property
    def language(self) -> Language:
        """That of the next reply, unless the person writes in another."""
        return self._thread.language

    @language.setter
    def language(self, language: Language) -> None:
        self._thread.language = check_language(language)

    @property
    def mood(self) -> Mood:
        return self._thread.mood

    @property
    def insight(self) -> Insight | None:
        """The latest move, as only the owner may see it."""
        return self._thread.insight

    def open(self) -> Turn:
        """The opening message or, if the talks have begun, the agent's latest."""
        if self._thread.turns:
            return self._thread.turns[-1]
        return self._say(self._responder.state(self.ending or "opening"))

    def reply(self, message: str) -> Turn:
        """Answer a message. Whatever it holds, the answer is polite and the mandate is kept."""
        reading, shown = self._read(message)
        if self.pending and reading.act == "quit" and _is_only_a_farewell(message):
            reading = replace(reading, act="chat")
        response = self._held_up(reading) or self._responder.respond(self._helped(message, reading))
        return self._say(response, shown)

    def propose(self, terms: Mapping[str, Any]) -> Turn:
        """The person offers terms, whole or in part, as from a form."""
        reading = Reading("offer", self._checked(terms))
        return self._say(self._held_up(reading) or self._responder.answer_offer(reading))

    def accept(self) -> Turn:
        """The person accepts the standing offer."""
        reading = Reading("accept", assent="clear")
        return self._say(self._held_up(reading) or self._responder.close(reading))

    def walk_away(self) -> Turn:
        """The person ends the talks."""
        reading = Reading("quit")
        return self._say(self._held_up(reading) or self._responder.quit(reading))

    def hear(self, message: str | Mapping[str, Any]) -> Reading:
        """Take in text or terms with no answer, while the owner speaks. It closes nothing."""
        if isinstance(message, Mapping):
            reading = Reading("offer", self._checked(message))
        else:
            reading, shown = self._read(message)
            self._thread.mood = self.mood.after(self._voice.feeling_in(shown, reading))
        self._note("heard", self._responder.overhear(reading))
        return reading

    def instruct(self, terms: Mapping[str, Any]) -> Turn:
        """The owner's own offer, whole or as changes. It must be within the mandate."""
        self._require(pending=False)
        whole = (self.offer or {}) | self._checked(terms)
        self._bargainer.overrule(whole, self._thread.unanswered)
        now = self._responder.state("agreed" if whole == self.their_offer else "instructed")
        return self._say(now._replace(why="instructed"))

    def hand_back(self) -> Turn:
        """The agent speaks again, and answers an offer that it has only heard."""
        self._require(pending=False)
        if named := self._thread.unanswered:
            return self._say(self._responder.answer_offer(Reading("offer", named)))
        return self._say(self._responder.state("resumed"))

    def approve(self) -> Turn:
        self._require(pending=True)
        self._bargainer.close()
        return self._say(self._responder.state("approved"))

    def decline(self, terms: Mapping[str, Any] | None = None) -> Turn:
        """The talks go on from the owner's `terms`, or else from the agent's last better offer."""
        self._require(pending=True)
        self._bargainer.decline((self.offer or {}) | self._checked(terms) if terms else None)
        return self._say(self._responder.state("declined"))

    def call_off(self) -> Turn:
        """The owner ends the talks, even if a deal is pending."""
        self._require(pending=self.pending)
        self._bargainer.end("called off")
        return self._say(self._responder.state("called off"))

    def speaks_for(self, party: Party) -> bool:
        """Whether this is the party, with the same wants and limits, that the talks began with."""
        return saving.same_mind(self._side, party)

    def dumps(self) -> str:
        """The whole conversation as JSON. It holds the mandate, so keep it from the other side."""
        return saving.dumps(self._record)

    def snapshot(self) -> str:
        """Like `dumps`, but without the mandate or any turn before the last. It stays small."""
        return saving.snapshot(self._record)

    def save(self, path: PathLike) -> None:
        write_text(path, self.dumps())

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        agent: Any = None,
        llm: Model | None = None,
        stages: Pipeline | None = None,
        name: str = "conversation",
        scenario: Scenario | None = None,
    ) -> Self:
        """Resume from `dumps`. An agent of your own must be given again: no code is ever loaded."""
        resumed = cls.__new__(cls)
        with saving.blaming(name):
            resumed._begin(saving.loads(text, agent, scenario), llm, stages)
        return resumed

    @classmethod
    def load(cls, path: PathLike, **options: Any) -> Self:
        return cls.loads(read_bytes(path, saving.MOST_BYTES), name=str(path), **options)

    @classmethod
    def restore(cls, scenario: Scenario, snapshot: str | bytes, **options: Any) -> Self:
        """Resume from `snapshot`, on the scenario that the talks began with."""
        return cls.loads(snapshot, scenario=scenario, **options)

    def _read(self, message: str) -> tuple[Reading, str]:
        """The reading, and as much of the message as may be shown."""
        thread = self._thread
        standing = (self.offer or {}) if thread.turns else {}
        context = Context(
            standing, self._ledger.asked | thread.unanswered, self.party, thread.focus
        )
        reading = self._within_ranges(read(message, self._vocabulary, context))
        thread.language = _settled(thread.language, reading.language)
        return reading, visible(message[: self._vocabulary.longest_message])

    def _within_ranges(self, reading: Reading) -> Reading:
        """The engine holds no value outside an issue's range, so such a one is asked about."""
        doubts, inside = [], dict(reading.terms)
        for issue in self.issues:
            try:
                issue.code(inside.get(issue.name, issue.value(issue.grid[0])))
            except InputError:
                del inside[issue.name]
                doubts.append(Doubt("unlisted" if issue.values else "range", (issue.name,)))
        if not doubts:
            return reading
        return replace(reading, act="unclear", terms={}, partial=inside, doubts=tuple(doubts))

    def _checked(self, terms: Mapping[str, Any]) -> Terms:
        issues = {issue.name: issue for issue in self.issues}
        if not (isinstance(terms, Mapping) and terms):
            raise InputError(f"Terms give a value for one or more of {', '.join(issues)}.")
        for name in terms:
            if name not in issues:
                raise InputError(f"{name!r} is not an issue. {suggest(name, issues)}")
        return {name: issues[name].value(issues[name].code(terms[name])) for name in terms}

    def _require(self, pending: bool) -> None:
        if self.over:
            raise InputError(f"These talks are over ({self.ending}).")
        if pending != self.pending:
            raise InputError(
                "No deal is waiting for approval."
                if pending
                else "A deal is waiting for approval. Approve or decline it first."
            )

    def _held_up(self, reading: Reading) -> Response | None:
        """The response to any move of the person's, if there is no bargaining to be done."""
        if self.over:
            return self._responder.state("closed" if self.deal else "ended", reading)
        if self.pending:
            leaves = reading.act == "quit"
            return (
                self._responder.quit(reading)
                if leaves
                else self._responder.state("waiting", reading)
            )
        if self._thread.dropped + len(self._thread.turns) < MOST_MESSAGES:
            return None
        self._bargainer.end("deadline")
        full = self._responder.state("full", NOTHING_SAID)
        return full._replace(situation=replace(full.situation, most=MOST_MESSAGES))

    def _helped(self, message: str, reading: Reading) -> Reading:
        """A model may guess at what the rules could not place, but never convert or clamp."""
        troubles = {doubt.trouble for doubt in reading.doubts}
        if not (self._llm and troubles and troubles <= _OPEN_TO_A_GUESS):
            return reading
        guess = assistance.guess_terms(self._llm, message, self._vocabulary)
        doubts = (Doubt("guess", tuple(guess)),)
        return replace(reading, guess=guess, doubts=doubts) if guess else reading

    def _say(self, response: Response, message: str | None = None) -> Turn:
        thread, now = self._thread, response.situation
        text, span, thread.mood = self._voice.say(now, thread.language, message, thread.mood)
        state = self.offer, self.deal, self.over, self.round
        turn = Turn(text, *state, span, message, now.reading, self.pending)
        # Talk that can change nothing is not kept, so it cannot fill the record.
        if now.kind not in ("closed", "ended", "waiting"):
            thread.note(turn, now.kind, moved=now.offer != now.before)
        self._note(response.why, response.offered)
        return turn

    def _note(self, why: Why, offered: Terms | None) -> None:
        side, standing = self._side, self._ledger.standing
        self._thread.insight = Insight(
            why,
            self.mood,
            side.utility(standing) if standing else None,
            side.utility(offered) if offered else None,
            self._bargainer.room_used,
            tuple(side.breaches(offered)) if offered else (),
        )


def _is_only_a_farewell(message: str) -> bool:
    """To say "thanks, bye" after a deal is not to take it back."""
    return not intents.LEAVING.search(intents.FAREWELL.sub("", normalise(message)))


def _language_of(scenario: Scenario) -> Language:
    names = "".join(issue.name for issue in scenario.issues)
    if not HAN.search(names):
        return "en"
    return "zh" if simplified(names) == names else "zh-Hant"


def _settled(current: Language, seen: Language | None) -> Language:
    """Many short messages are the same in both scripts of Chinese."""
    return current if seen is None or (current, seen) == ("zh-Hant", "zh") else seen
