"""A conversation as JSON."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from haggler.agents.catalogue import NAMED
from haggler.agents.compiled import CompiledAgent
from haggler.dialogue.bargaining import Ledger
from haggler.dialogue.record import Record, Thread
from haggler.errors import InputError, newer_format
from haggler.scenarios import loading
from haggler.scenarios.formats import saving
from haggler.scenarios.issues import encode
from haggler.scenarios.party import Party
from haggler.scenarios.scenario import Scenario
from haggler.stance import Stance

FORMAT = 2
MOST_BYTES = 64 * 2**20


@dataclass
class _Document:
    """`agent` is a built-in name or a recipe, and None for an agent that must be given again.

    A snapshot has the party's name and the rounds in place of the whole `mandate`.
    """

    format: int
    mandate: str | tuple[str, int]
    agent: str | None
    seed: int
    stance: Stance
    ledger: Ledger
    thread: Thread
    approval: bool = False


def dumps(record: Record) -> str:
    return _dumps(record, saving.dumps(record.mandate), record.thread)


def snapshot(record: Record) -> str:
    thread, (party,) = record.thread, record.mandate.parties
    earlier = max(len(thread.turns) - 1, 0)
    latest = replace(thread, turns=thread.turns[earlier:], dropped=thread.dropped + earlier)
    return _dumps(record, (party, record.mandate.rounds), latest)


def _dumps(record: Record, mandate: str | tuple[str, int], thread: Thread) -> str:
    assert record.ledger
    agent = record.agent
    built_in = isinstance(agent, CompiledAgent) and (agent.name in NAMED or not len(agent.weights))
    name = (agent.name if agent.name in NAMED else agent.recipe) if built_in else None
    document = _Document(
        FORMAT, mandate, name, record.seed, record.stance, record.ledger, thread, record.approval
    )
    return json.dumps(document, default=vars, ensure_ascii=False)


def loads(text: str | bytes, agent: Any, scenario: Scenario | None = None) -> Record:
    document = _parse(text)
    if agent is None:
        if document.agent is None:
            raise InputError("it was played by an agent of your own. Give that agent again.")
        agent = (
            document.agent
            if document.agent in NAMED
            else CompiledAgent(document.agent, document.agent)
        )
    mandate, ledger, thread = _mandate(document, scenario), document.ledger, document.thread
    if len(mandate.parties) != 1 or not _is_sound(ledger):
        raise InputError("its record of the offers is damaged.")
    named = thread.guess, thread.partial, thread.unanswered, thread.overheard
    for terms in (ledger.asked, ledger.first_asked, *named):
        if terms:
            encode(mandate.issues, ledger.offers[0] | terms)
    return Record(mandate, agent, document.seed, document.stance, thread, ledger, document.approval)


def same_mind(one: Party, other: Party) -> bool:
    """Whether two parties are alike but for the last digits, which saving may round."""
    texts = (saving.dumps(Scenario.of("", [party])) for party in (one, other))
    return (
        len(
            {
                re.sub(
                    r"\d+\.\d+", lambda number: f"{float(number[0]):.10g}", " ".join(text.split())
                )
                for text in texts
            }
        )
        == 1
    )


@contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name} cannot be resumed: {error}") from None


def _mandate(document: _Document, scenario: Scenario | None) -> Scenario:
    if isinstance(document.mandate, str):
        return loading.loads(document.mandate, "its mandate")
    if not isinstance(scenario, Scenario):
        raise InputError("it is a snapshot. Give its scenario to Conversation.restore.")
    party, rounds = document.mandate
    return Scenario.of(scenario.name, [scenario.party(party)], rounds)


def _parse(text: str | bytes) -> _Document:
    from pydantic import ValidationError

    if len(text) > MOST_BYTES:
        raise InputError(f"it is larger than the limit of {MOST_BYTES >> 20} MB.")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("it is not a saved conversation, or it has been cut short.") from None
    if not isinstance(data, dict) or "thread" not in data:
        raise InputError("it is not a saved conversation.")
    # Each later format only adds fields, and those have defaults.
    if data.get("format") not in range(1, FORMAT + 1):
        raise InputError(newer_format(FORMAT))
    try:
        return _adapter().validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{'.'.join(map(str, first['loc']))} is damaged ({first['msg']})."
        ) from None


@functools.cache
def _adapter() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(_Document)


def _is_sound(ledger: Ledger) -> bool:
    """The engine checks the offers as they are replayed, and the standing terms must be one."""
    if ledger.standing is None:
        ended = ledger.ending not in (None, "deal") and not ledger.pending
        return ended and bool(ledger.offers or not ledger.asked)
    ours_is_last = len(ledger.offers) % 2 == 1
    candidates = ledger.offers[-1:] if ours_is_last or ledger.agreed else ledger.offers[-2:]
    return ledger.standing in candidates and not (ours_is_last and ledger.agreed)
