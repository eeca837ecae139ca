"""Finds the clauses in which a writer gives up a charge or a condition."""

from __future__ import annotations

import re

_CLAUSE = re.compile(r"(?:[^.,;!?\n。，；！？]|(?<=\d)[.,](?=\d))+[?？]?")
_WAIVES = re.compile(
    r"(?i)\b(?:no|without|waiv\w+|free|included?|includes|drop(?:ped|ping)?|scrap(?:ped)?|forget"
    r"|on us|(?:we|i)(?:'ll| will| can)? (?:cover|absorb)|not (?:needed|required|necessary))\b"
    r"|免|不[用需收要]|[无無]需|取消|已含|包含"
)
_HOLDS_BACK = re.compile(
    r"(?i)\b(?:if|unless|only|except|cannot|no (?:way|change|chance|discount|room))\b|n['’]?t\b"
    r"|\bnot (?!needed|required|necessary)|[?？]|不[能可含包会會]|[无無]法|如果|除非|[吗嗎]"
)
_LONGEST = 200


def waivers_in(text: str) -> tuple[str, ...]:
    clauses = (found[0].strip() for found in _CLAUSE.finditer(text))
    return tuple(
        clause
        for clause in clauses
        if len(clause) <= _LONGEST and _WAIVES.search(clause) and not _HOLDS_BACK.search(clause)
    )
