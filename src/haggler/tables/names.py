"""Matching names as people type them: column headers, and the names of firms."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

Synonyms = Collection[Collection[str]]
"""Groups of headings that mean the same."""

_BRACKETED = re.compile(r"[(\[【（].*?(?:[)\]】）]|$)")
_LEGAL_FORMS = re.compile(
    r"\b(?:the|and|ltd|limited|inc|incorporated|llc|llp|plc|co|company|corp|corporation|gmbh|ag"
    r"|kg|sa|sas|sarl|srl|spa|bv|nv|as|ab|oy|pty|pvt|private)\b|(?:股份)?有限(?:责任)?公司|公司$"
)
_LEAST_SIMILARITY = 88
_MOST_COMPARED = 5000


def fold(name: object) -> str:
    """A name without its case, accents, spaces, punctuation or full-width forms."""
    return _folded(str(name))


# Every header is compared with every known spelling of every role.
@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters)) or letters.strip()


@lru_cache(maxsize=4096)
def spellings(header: str) -> frozenset[str]:
    """The folded names that a header answers to: with and without its unit in brackets."""
    return frozenset([fold(header), fold(_BRACKETED.sub("", header))])


def matches(name: str, headers: Iterable[str]) -> list[str]:
    """The headers that spell `name` most closely. A unit in brackets does not count."""
    wanted = fold(name)
    alike = [header for header in headers if wanted in spellings(header)]
    return (
        [header for header in alike if header == name]
        or [header for header in alike if fold(header) == wanted]
        or alike
    )


def aligned(headers: Iterable[str], onto: Iterable[str], synonyms: Synonyms) -> dict[str, str]:
    """Each header as `onto` spells it, or by its one synonym there, or else as it is."""
    spelled = {fold(name): name for name in onto}
    own = {header: fold(header) for header in headers}
    names = {header: spelled.get(folded, header) for header, folded in own.items()}
    free = spelled.keys() - own.values()
    for group in ({*map(fold, each)} for each in synonyms):
        lone = [h for h in own if own[h] in group and own[h] not in spelled and names[h] == h]
        if len(lone) == 1 == len(free & group):
            names[lone[0]] = spelled[(free & group).pop()]
            free -= group
    return names if len({*names.values()}) == len(names) else {header: header for header in own}


def lookalikes(names: Sequence[str]) -> list[list[str]]:
    """Groups of names that may be one firm: alike but for case, legal form or a typo.

    Typos are sought among the first 5,000 names, as that search compares every pair.
    """
    from rapidfuzz import fuzz, process

    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(_firm(name), []).append(name)
    firms = list(groups)[:_MOST_COMPARED]
    digits = [re.sub(r"\D", "", firm) for firm in firms]
    alike = process.cdist(
        firms, firms, scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY, dtype="uint8"
    )
    for position, firm in enumerate(firms):
        for other in alike[position].nonzero()[0].tolist():
            # "Plant 1" and "Plant 2", or "Supplier A" and "Supplier B", differ on purpose.
            numbered = digits[position] != digits[other] or firm[:-1] == firms[other][:-1]
            if not numbered and firm in groups and firms[other] in groups:
                groups[firm] += groups.pop(firms[other])
    return [group for group in groups.values() if len(group) > 1]


def _firm(name: str) -> str:
    words = _BRACKETED.sub(" ", name.casefold()).replace(".", "").replace("/", "")
    return fold(_LEGAL_FORMS.sub("", words)) or fold(name)
