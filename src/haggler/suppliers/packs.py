"""Units as orders spell them, such as "EA", "box of 100" or "25 kg bag", in common measures."""

from __future__ import annotations

import math
import re
import unicodedata
from typing import NamedTuple

PIECE = "piece"


class Pack(NamedTuple):
    """`size` of `unit`. A box of unknown size is a unit of its own."""

    unit: str
    size: float = 1.0


_MEASURES = {
    Pack(
        PIECE
    ): "piece pc pce each ea e unit un no nr item st stk stück 个 件 只 台 支 根 片 张 枚",
    Pack(PIECE, 12): "dozen doz dz dzn 打",
    Pack(PIECE, 100): "hundred c 百 百个",
    Pack(PIECE, 144): "gross",
    Pack(PIECE, 1000): "thousand k th kpc 千 千个 千件 千只",
    Pack("kg", 0.001): "g gram gr 克",
    Pack("kg", 0.028349523125): "oz ounce",
    Pack("kg", 0.45359237): "lb pound",
    Pack("kg", 0.5): "斤",
    Pack("kg"): "kg kgm kilo kilogram 公斤 千克",
    Pack("kg", 1000): "t to mt ton tonne 吨",
    Pack("l", 0.001): "ml millilitre milliliter 毫升",
    Pack("l"): "l ltr litre liter 升",
    Pack("l", 1000): "m3 cbm 立方米",
    Pack("m", 0.001): "mm 毫米",
    Pack("m", 0.01): "cm 厘米",
    Pack("m", 0.3048): "ft foot feet",
    Pack("m"): "m mtr metre meter 米",
    Pack("m", 1000): "km 千米",
    Pack("m2"): "m2 sqm 平方米",
    Pack("hour"): "hour hr h 小时",
}
_CONTAINERS = (
    "box boxe bx 盒, carton ctn 箱, case cs, pack pk pkg pkt packet 包, bag sack 袋, roll rl 卷,"
    " pallet pal plt 托, drum 桶, bottle btl 瓶, set 套, pair pr 双 对, ream, reel, tube, can"
)
_KNOWN = {word: pack for pack, words in _MEASURES.items() for word in words.split()}
_KNOWN |= {word: Pack(each.split()[0]) for each in _CONTAINERS.split(",") for word in each.split()}
MEASURED = frozenset(pack.unit for pack in _MEASURES)
_TOKEN = re.compile(r"m[23]\b|\d+(?:[.,]\d+| \d{3}\b)*|[^\W\d_]+")
_FILLERS = ("per", "of", "x", "a", "s", "每", "装")


def read_pack(text: str) -> Pack:
    tokens = _tokens(text)
    counts = [_number(token) for token in tokens if token[0].isdigit()]
    words = [token for token in tokens if not token[0].isdigit()]
    known = [pack for pack in map(_known, words) if pack]
    measures = [pack for pack in known if pack.unit in MEASURED]
    size = math.prod(counts)
    if not 0 < size < 1e12 or (not counts and len(known) < len(words)):
        return Pack(" ".join(tokens))
    if measures:
        # "kg/bag" names no size, and "dozen pieces" names one measure twice.
        if not counts and len(measures) < len(known) and measures[0].size == 1:
            return Pack(" ".join(tokens))
        return Pack(measures[-1].unit, size * max(pack.size for pack in measures))
    if known and (not counts or size == 1 or words[0].endswith("s")):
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
