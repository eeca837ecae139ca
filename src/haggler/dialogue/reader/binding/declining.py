"""Lines that the writer will not quote."""

from __future__ import annotations

import re

from haggler.dialogue.reader.cues import cue
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import within

_DECLINING = cue(
    r"no[ -]?(?:bid|quote|stock|offer)|n/?a|nq|not (?:\w+ ){0,3}?(?:quot\w+|bid\w*|stock\w*|carry"
    r"|make|supply|sell|offer\w*|available|source|manufacture|produce|handle|have|do|help|range"
    r"|something)|unable to \w+|out of stock|sold out|unavailable|discontinued|pass on|declin\w+"
    r"|skip\w*|left out|leave out",
    r"不做|不生产|不卖|不报|不供|没有?货|没有|缺货|断货|无货|停产|[做报供]不了|没做|不经营"
    r"|无法[供报提]",
)
_THE_OTHERS = cue(
    r"(?:other|remaining) (?:\S+ )?(?:lines?|items?|parts?|products?)|the (?:rest|others)"
    r"|(?:everything|anything) else",
    r"其[他它余]的?|别的|剩下的",
)
_ONLY = re.compile(
    r"\bonly (?:\w+ )?(?:make|quote|supply|stock|carry|do|sell|bid)\b|只[做有能报卖]"
)


def bind_declined(ledger: Ledger) -> None:
    message, lines = ledger.message, ledger.message.vocabulary.lines
    if not (lines and message.prose):
        return
    named = []
    for found in _DECLINING.finditer(message.outline):
        clause, sentence = message.clause(found.start()), message.sentence(found.start())
        figures = [
            each for each in within(message.mentions, clause) if each not in ledger.quantities
        ]
        if figures or "?" in message.at(clause):
            continue
        if _THE_OTHERS.search(message.at(clause)) and any(line in ledger for line in lines):
            named += lines
        items = (
            within(message.items, clause) or within(message.items, (sentence[0], clause[0]))[-1:]
        )
        named += [line for item in items if item.exact for line in item.subjects]
    if len(lines) > 1 and _ONLY.search(message.prose) and any(line in ledger for line in lines):
        spoken = {line for item in message.items for line in item.subjects}
        named += [line for line in lines if line not in spoken]
    unpriced = set(named).difference(line for line in lines if line in ledger)
    ledger.declined = dict.fromkeys(line.issue.name for line in lines if line in unpriced)
