"""Reads a whole message."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from haggler.chinese import HAN, simplified
from haggler.dialogue.reader import intents
from haggler.dialogue.reader.assent import assent_in, is_guarded, remarks_in, takes_the_rest, weigh
from haggler.dialogue.reader.binding import bind
from haggler.dialogue.reader.claims import Proposal
from haggler.dialogue.reader.naming import attach_names
from haggler.dialogue.reader.roles import assign_roles, is_inquiry
from haggler.dialogue.reader.scanning import Message, Role
from haggler.dialogue.reader.text import visible
from haggler.dialogue.reader.vocabulary import Vocabulary, vocabulary_of
from haggler.dialogue.reading import Act, Assent, Context, Doubt, Language, Reading
from haggler.errors import InputError
from haggler.scenarios.issues import Value
from haggler.scenarios.scenario import Scenario

# Names of issues that also stand for an offer as a whole, as in "I accept your price".
_THE_WHOLE_OFFER = ("terms", "price", "价格")
# Figures and names are weighed against each other, so thousands of them would take seconds.
_MOST_FIGURES = 100


def read_offer(
    text: str,
    scenario: Scenario,
    standing: Mapping[str, Value] | None = None,
    previous: Mapping[str, Value] | None = None,
    to: str | None = None,
) -> Reading:
    """The act of a message in English or Chinese, and the terms that it names.

    `standing` is the offer that the message answers, `previous` the writer's own last terms, and
    `to` the party addressed. Only "5% off", "meet halfway", "we pay" and the like need them.
    """
    if not isinstance(scenario, Scenario):
        raise InputError(f"{scenario!r} is not a scenario. Read it with haggler.load first.")
    context = Context(standing or {}, previous or {}, to or "")
    return read(text, vocabulary_of(scenario.issues), context)


def read(text: str, vocabulary: Vocabulary, context: Context) -> Reading:
    if not isinstance(text, str):
        raise InputError(f"A message is text, not {type(text).__name__}.")
    if len(text) > vocabulary.longest_message:
        return Reading("unclear", doubts=(Doubt("too long"),))
    if not visible(text).strip():
        return Reading("unclear", doubts=(Doubt("empty"),))
    message = Message(text, vocabulary)
    if max(len(message.mentions), len(message.names)) > _MOST_FIGURES + 3 * len(
        vocabulary.subjects
    ):
        return Reading("unclear", doubts=(Doubt("unknown"),))
    assign_roles(message)
    attach_names(message)
    assent = assent_in(message)
    if assent:
        _adopt_figures(message)
    proposal = bind(message, context)
    topics = tuple(name for name, cue in intents.TOPICS.items() if cue.search(message.outline))
    language = _language(text, message)
    reading = Reading("unclear", topics=topics, issues=tuple(proposal.spoken), language=language)
    if proposal.doubts:
        doubts = tuple(proposal.doubts)
        return replace(
            reading,
            doubts=doubts,
            partial=proposal.terms,
            guess=proposal.guess,
            choices=proposal.choices,
        )
    if proposal.terms:
        return _with_terms(reading, message, proposal, context, assent)
    act = _act(message, proposal, assent, topics)
    if isinstance(act, Doubt):
        return replace(reading, doubts=(act,))
    if act == "accept" and assent:
        return _accepted(reading, weigh(message, assent))
    return replace(reading, act=act)


def _accepted(reading: Reading, assent: Assent | None) -> Reading:
    if assent is None:
        return replace(reading, doubts=(Doubt("condition"),))
    return replace(reading, act="accept", assent=assent)


def _adopt_figures(message: Message) -> None:
    """To accept "your 1,400" is to offer 1,400, whatever was really on the table."""
    if not any(mention.role in (Role.OFFERED, Role.STATED) for mention in message.mentions):
        for mention in message.mentions:
            if mention.role == Role.QUOTED or (mention.role == Role.PASSING and mention.amount):
                mention.role = Role.OFFERED


def _with_terms(
    reading: Reading, message: Message, proposal: Proposal, context: Context, assent: Assent | None
) -> Reading:
    """Terms make an offer, unless the message takes the standing offer and merely repeats them."""
    terms, general = proposal.terms, takes_the_rest(message)
    whole = len(terms) == len(message.vocabulary.subjects)
    repeats = all(context.standing.get(name) == value for name, value in terms.items())
    plain = repeats and not (
        _asks(message) or proposal.refuses or is_guarded(message, but_for="with")
    )
    if plain and assent == "clear" and (whole or general):
        return replace(reading, act="accept", terms=terms, assent=weigh(message, assent) or "mixed")
    echoes = plain and whole and not remarks_in(message)
    implied: Assent | None = "clear" if general else "faint" if echoes else None
    return replace(reading, act="offer", terms=terms, assent=implied)


def _act(
    message: Message, proposal: Proposal, assent: Assent | None, topics: tuple[str, ...]
) -> Act | Doubt:
    """The act of a message that proposes no terms."""
    outline, asks, waits = message.outline, _asks(message), "wait" in topics
    refuses = proposal.refuses or any(map(_refuses, message.clauses))
    leaves = not (asks or waits) and _leaves(message)
    if not (asks or refuses or waits or {"rules", "identity"} & set(topics)):
        walks = intents.LEAVING.search(intents.FAREWELL.sub("", outline))
        if assent and not walks and not is_guarded(message):
            # A figure that we set aside may be a condition, and one issue does not settle the rest.
            named = (outline[name.start : name.end] for name in message.names if name.exact)
            whole = set(named) <= set(_THE_WHOLE_OFFER) and not proposal.has_figure
            return "accept" if whole else Doubt("condition")
        reserved = assent and intents.RESERVATION.search(outline)
        if not leaves and (reserved or intents.YES_BUT.match(outline)):
            return Doubt("condition")
    if leaves:
        return "quit"
    if "identity" in topics or (intents.DEMAND.search(outline) and not refuses):
        return "ask"
    if refuses:
        return "reject"
    if asks:
        polite = intents.HOW_ARE_YOU.search(message.clauses[-1]) and not proposal.spoken
        return "chat" if polite else "ask"
    if intents.LEAVING.search(outline) and not waits:
        return "reject"
    known = topics or proposal.spoken or proposal.has_figure or intents.EVERYDAY.search(outline)
    return "chat" if known else Doubt("unknown")


def _asks(message: Message) -> bool:
    return bool(intents.QUESTION.search(message.outline)) or any(
        is_inquiry(clause) and not intents.ASKS_NOTHING.match(clause) for clause in message.clauses
    )


def _refuses(clause: str) -> bool:
    denies = intents.DENIAL.search(clause) and intents.THE_OFFER.search(clause)
    if not (denies or intents.REFUSAL.search(clause)) or intents.SUPPOSING.match(clause):
        return False
    return bool(intents.SCORN.search(clause)) or not (
        is_inquiry(clause) or intents.QUESTION.search(clause)
    )


def _leaves(message: Message) -> bool:
    """Whether the writer ends the talks, and does not just threaten to."""
    for found in intents.LEAVING.finditer(message.outline):
        start, end = message.sentence(found.start())
        if not intents.THREAT.search(intents.LEAVING.sub(" ", message.outline[start:end])):
            return True
    return False


def _language(text: str, message: Message) -> Language | None:
    """None where a message has too few words of its own to tell."""
    rest = list(message.outline)
    for name in message.names:
        rest[name.start : name.end] = " " * (name.end - name.start)
    own = "".join(rest)
    words = [word for word in re.findall(r"[a-z]{2,}", own) if word not in ("ok", "no", "yes")]
    if len(HAN.findall(own)) > len(words) / 2 or (not words and HAN.search(text)):
        return "zh" if simplified(visible(text)) == visible(text) else "zh-Hant"
    return "en" if words else None
