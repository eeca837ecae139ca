"""What a conversation remembers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from haggler.dialogue.bargaining import Ledger
from haggler.dialogue.insight import Insight
from haggler.dialogue.mood import Mood
from haggler.dialogue.reading import Assent, Language, Reading
from haggler.dialogue.writing import Kind
from haggler.scenarios.issues import Terms
from haggler.scenarios.scenario import Scenario
from haggler.stance import Stance


@dataclass(frozen=True)
class Turn:
    """One message from the agent. All of it is safe to show to the other side.

    `offer` is the agent's standing terms and `round` the number of offers that the person has made.
    `protected` is the span of `text` that holds the terms, which no rewording may touch. `message`
    is what the person wrote, and `reading` how it was understood. `pending` says that `offer`
    is accepted, and awaits the owner's approval.
    """

    text: str
    offer: Terms | None
    deal: Terms | None
    over: bool
    round: int
    protected: tuple[int, int]
    message: str | None
    reading: Reading
    pending: bool = False


@dataclass
class Thread:
    """What has been said, and what the agent's last message is waiting for."""

    language: Language
    turns: list[Turn] = field(default_factory=list)
    uses: dict[str, int] = field(default_factory=dict)
    invited: bool = False  # whether a mere "yes" would answer "do you accept?"
    checked: bool = False  # whether they were asked to confirm the whole terms
    disowned: bool = False  # whether even "deal" may not mean the standing offer
    guess: Terms = field(default_factory=dict)
    partial: Terms = field(default_factory=dict)
    focus: tuple[str, ...] = ()
    dropped: int = 0  # how many earlier turns a snapshot left out
    unanswered: Terms = field(default_factory=dict)  # what they named while the agent was silent
    overheard: Terms | None = None  # their whole offer, if they made it while the agent was silent
    mood: Mood = field(default_factory=Mood)
    insight: Insight | None = None

    def is_closed_by(self, assent: Assent | None) -> bool:
        """The weaker the words, the more plainly they must answer "do you accept?"."""
        if assent == "clear":
            return bool(self.turns) and not self.disowned
        return self.invited if assent == "slight" else self.checked and assent == "faint"

    def overhear(self) -> None:
        """What they say while the agent is silent may answer someone else's question."""
        self.invited = self.checked = False
        self.disowned, self.guess, self.focus = True, {}, ()

    def note(self, turn: Turn, kind: Kind, moved: bool) -> None:
        reading = turn.reading
        self.turns.append(turn)
        self.unanswered = {}
        self.checked = kind in ("agreed", "check")
        new_offer = kind in ("opening", "instructed", "declined") or (kind == "counter" and moved)
        self.invited = self.checked or new_offer
        # A "deal" just after we queried their terms may mean those, and not ours.
        crossed = any(doubt.issues and doubt.trouble != "range" for doubt in reading.doubts)
        lingers = self.disowned and kind in ("answer", "doubt", "rejected")
        self.disowned = kind == "disowned" or crossed or bool(reading.partial) or lingers
        self.guess = reading.partial | reading.guess if reading.is_a_guess else {}
        if kind != "answer":
            self.partial = reading.partial
        asked = [name for doubt in reading.doubts for name in doubt.issues] or reading.issues
        self.focus = tuple(asked) if len(asked) == 1 and not reading.terms else ()


@dataclass
class Record:
    """All that is needed to resume. `mandate` has the agent's own party and no other."""

    mandate: Scenario
    agent: Any
    seed: int
    stance: Stance
    thread: Thread
    ledger: Ledger | None = None
    approval: bool = False
