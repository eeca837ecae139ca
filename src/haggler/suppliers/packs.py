"""Units as orders spell them, such as "EA", "box of 100" or "25 kg bag", in common measures."""

from __future__ import annotations

import math
import re
import unicodedata
from typing import NamedTuple

from haggler.units import COUNT, MEASURES

PIECE = "piece"


class Pack(NamedTuple):
    """`size` of `unit`. A box of unknown size is a unit of its own."""

    unit: str
    size: float = 1.0


# The common measure of each kind, and how many of it the kind's base measure is.
_COMMON = {COUNT: (PIECE, 1), "mass": ("kg", 1), "volume": ("litre", 1), "length": ("metre", 1000)}
# The codes of purchasing systems, which would be other things in a sentence.
_CODES = {
    Pack(PIECE): "each ea single e un no nr st stk stück pièce pieza pza pz und unidad",
    Pack(PIECE, 12): "dzn 打",
    Pack(PIECE, 100): "hundred c 百 百个",
    Pack(PIECE, 144): "gross",
    Pack(PIECE, 1000): "thousand k th kpc 千 千个 千件 千只",
    Pack("kg", 0.001): "g gr",
    Pack("kg", 0.028349523125): "oz ounce",
    Pack("kg", 0.45359237): "pound",
    Pack("kg"): "kgm",
    Pack("kg", 1000): "t to",
    Pack("litre", 0.001): "ml 毫升",
    Pack("litre"): "l",
    Pack("litre", 1000): "m3 cbm 立方米",
    Pack("metre", 0.001): "mm 毫米",
    Pack("metre", 0.01): "cm 厘米",
    Pack("metre", 0.3048): "ft foot feet",
    Pack("metre"): "m",
    Pack("m2"): "m2 sqm 平方米",
    Pack("hour"): "hour hr h 小时",
}
# One firm's box is not another's carton, and nor is a set a piece.
_CONTAINERS = (
    "box boxe bx, carton ctn, case cs, pack pk pkg pkt packet, roll rl, pallet pal plt, pair pr,"
    " bottle btl 瓶, set 套, can 罐, tube"
)
_KNOWN = {
    word: Pack(word) if unit.pack else Pack(common[0], unit.size * common[1])
    for word, unit in MEASURES.items()
    if (common := _COMMON.get(unit.kind))
}
_KNOWN |= {word: pack for pack, words in _CODES.items() for word in words.split()}
_KNOWN |= {word: Pack(each.split()[0]) for each in _CONTAINERS.split(",") for word in each.split()}
MEASURED = frozenset(pack.unit for pack in _CODES)
_TOKEN = re.compile(r"m[23]\b|\d+(?:[.,]\d+| \d{3}\b)*|[^\W\d_]+")
_FILLERS = ("per", "of", "x", "a", "s", "每", "装")


def read_pack(text: str) -> Pack:
    tokens = _tokens(text)
    counts = [_number(token) for token in tokens if token[0].isdigit()]
    words = [token for token in tokens if not token[0].isdigit()]
    known = [pack for pack in map(_known, words) if pack]
    measures = [pack for pack in known if pack.unit in MEASURED]
    size = math.prod(counts)
    is_plural = bool(words) and words[0].endswith("s") and words[0] != "cs"
    if not 0 < size < 1e12 or (not counts and len(known) < len(words)):
        return Pack(" ".join(tokens))
    if measures:
        # "kg/bag" names no size, and "dozen pieces" names one measure twice.
        if not counts and len(measures) < len(known) and measures[0].size == 1:
            return Pack(" ".join(tokens))
        return Pack(measures[-1].unit, size * max(pack.size for pack in measures))
    # "12 cases" is twelve of them, and "CS/12" is one that holds twelve.
    if known and (not counts or size == 1 or (tokens[0][0].isdigit() and is_plural)):
        return Pack(known[0].unit, size)
    return Pack(PIECE, size)


def is_unit(text: str) -> bool:
    words = [token for token in _tokens(text) if not token[0].isdigit()]
    return bool(words) and all(map(_known, words))


def _tokens(text: str) -> list[str]:
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text[:100]).casefold())
    return [token.strip("每装") for token in tokens if token not in _FILLERS]


def _known(word: str) -> Pack | None:
    return _KNOWN.get(word) or _KNOWN.get(word.removesuffix("s"))


def _number(digits: str) -> float:
    """No pack holds 1.000 of anything, so three digits after a mark are thousands."""
    if re.fullmatch(r"[1-9]\d{0,2}(?:[., ]000)+|[1-9]\d{0,2}(?:[, ]\d{3})+", digits):
        return float(re.sub(r"\D", "", digits))
    return float(digits.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", digits) else math.nan
