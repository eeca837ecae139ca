"""Currencies and measures, and which of them can stand for each other."""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import NamedTuple


class Unit(NamedTuple):
    """`size` is in the base measure of its `kind`. Money has the `currencies` that it may mean.

    A `pack`, such as a case, is counted like a piece but may hold many of them.
    """

    kind: str
    size: float = 1.0
    currencies: frozenset[str] = frozenset()
    pack: str = ""


MONEY, TIME, PERCENT, COUNT = "money", "time", "percent", "count"
DAY, WORKING_DAY = Unit(TIME, 1), Unit(TIME, 7 / 5)

_PACKS = (
    "box|bx|case|cs|carton|ctn|crate|箱",
    "pack|pk|packet|pkt|pkg|包|盒",
    "bag|sack|袋",
    "bundle|捆|扎",
    "pallet|plt|skid|托|托盘",
    "drum|pail|barrel|桶",
    "roll|reel|spool|卷",
    "ream|令",
    "sleeve",
    "length|匹",
    "tub|tin|canister|jerrican|keg",
    "bale|coil|筐|篮|板",
    "tray",
    "pair|pr|双|副",
)
_MEASURES = {
    Unit(TIME, 1 / 1440): "minute|min|分钟",
    Unit(TIME, 1 / 24): "hour|hr|h|小时|个小时",
    DAY: "day|d|calendar day|天|日|自然日|个自然日",
    WORKING_DAY: "business day|working day|work day|workday|weekday|biz day|bus day|wkg day|wd|bd"
    "|工作日|个工作日|工作天|个工作天",
    Unit(TIME, 7): "week|wk|working week|business week|周|星期|个星期|礼拜|个礼拜",
    Unit(TIME, 30): "month|mo|mth|个月",
    Unit(TIME, 90): "季度|个季度",
    Unit(TIME, 360): "year|yr|y|annum|年",
    Unit(PERCENT): "%|percent|per cent|pct|个点|个百分点",
    Unit("mass", 0.001): "gram|克",
    Unit("mass", 1): "kg|kgs|kilo|kilogram|公斤|千克",
    Unit("mass", 0.5): "斤",
    Unit("mass", 0.45359237): "lb",
    Unit("mass", 1000): "ton|tonne|mt|metric ton|metric tonne|吨",
    Unit("length", 0.001): "metre|meter|mtr|linear metre|linear meter|running metre|米|延米",
    Unit("length", 0.0009144): "yard|yd|码",
    Unit("length", 1): "km|kilometer|kilometre|公里",
    Unit("length", 1.609344): "mile|英里",
    Unit("volume", 1): "litre|liter|ltr|升|公升",
    Unit("volume", 1000): "cubic metre|cubic meter|m3|cbm|立方米|立方|方",
    Unit("area", 1): "square metre|square meter|m2|sqm|sq m|平方米|平米|平方",
    Unit("volume", 3.785411784): "gallon|gal",
    Unit(COUNT): "unit|piece|pc|pce|item|set|sheet|bottle|copy|copies"
    "|个|件|台|套|只|份|把|张|辆|名|位|条|支|根|片|瓶|本|颗|枚|罐",
    Unit(COUNT, 12): "dozen|doz|dz",
    **{Unit(COUNT, pack=words.partition("|")[0]): words for words in _PACKS},
}
MEASURES = {word: unit for unit, words in _MEASURES.items() for word in words.split("|")}

MULTIPLIERS = {
    "hundred": 1e2,
    "k": 1e3,
    "grand": 1e3,
    "thousand": 1e3,
    "千": 1e3,
    "w": 1e4,
    "万": 1e4,
    "lakh": 1e5,
    "m": 1e6,
    "mn": 1e6,
    "mil": 1e6,
    "million": 1e6,
    "crore": 1e7,
    "亿": 1e8,
    "bn": 1e9,
    "billion": 1e9,
}

# What people say and the Unicode locale data does not list, each beside a word that it does.
_COLLOQUIAL = {
    "dollar": "$|buck|刀",
    "dollar cny": "块|块钱",
    "usd": "us$|u$s|美金|美刀",
    "cad": "c$|canadian|加元|加币",
    "aud": "au$|澳元|澳币",
    "hkd": "港币",
    "sgd": "s$|新币",
    "twd": "台币",
    "eur": "欧",
    "gbp": "quid|sterling|pound sterling|pounds sterling|镑",
    "cny jpy": "¥",
    "cny twd hkd": "元|圆",
    "cny": "rmb|renminbi|kuai|元人民币",
    "jpy": "日币|円",
    "rupee": "rs|卢比",
    "franc": "法郎",
    "peso": "比索",
    "rub": "₽|rouble|卢布",
    "brl": "reais",
    "sek nok dkk": "kr|kronor|kroner",
    "pln": "zł",
    "thb": "฿",
    "try": "₺",
    "myr": "rm",
}
_COINS = {
    ("dollar eur", 0.01): "cent|¢|c|美分",
    ("gbp", 0.01): "pence|penny|p",
    ("cny", 0.1): "毛|角|毛钱",
    ("cny", 0.01): "分|分钱",
}
# Codes and names that are more often everyday words.
_EVERYDAY = "all try top cup pen mad sos bob gel mop bam ron cop amd mark real won gold som sol"


@functools.cache
def currencies() -> dict[str, Unit]:
    """The words and signs for money, in lower case, in English and Chinese."""
    from babel.core import Locale, get_global

    english, chinese = Locale("en"), Locale("zh")
    histories = get_global("territory_currencies").values()
    in_use = {code for history in histories for code, _, end, legal in history if legal and not end}
    meant: dict[str, set[str]] = defaultdict(set)
    for code in in_use:
        name = english.currencies.get(code, code)
        sign = english.currency_symbols.get(code, code)
        for word in (code, name, name.split()[-1], sign, chinese.currencies.get(code, code)):
            meant[word.lower()].add(code.lower())

    def money(words: str, size: float = 1) -> Unit:
        return Unit(MONEY, size, frozenset().union(*(meant[word] for word in words.split())))

    known = {
        word: Unit(MONEY, 1, frozenset(meant[word])) for word in meant.keys() - _EVERYDAY.split()
    }
    known |= dict.fromkeys(("₿", "btc", "bitcoin", "比特币"), Unit(MONEY, 1, frozenset(["btc"])))
    known |= {token: Unit(MONEY, 1, frozenset([token])) for token in ("usdt", "eth")}
    for like, words in _COLLOQUIAL.items():
        known |= dict.fromkeys(words.split("|"), money(like))
    for (like, size), words in _COINS.items():
        known |= dict.fromkeys(words.split("|"), money(like, size))
    return known


def measure_named(text: str) -> Unit | None:
    """The measure that an issue's unit begins with, as in "weeks" or "days a week"."""
    return _named(text, MEASURES)


def unit_named(text: str) -> Unit | None:
    """The measure or currency that an issue's unit begins with, as in "USD/kg"."""
    return measure_named(text) or _named(text, currencies())


def _named(text: str, units: dict[str, Unit]) -> Unit | None:
    word = text.lower().partition(" ")[0].partition("/")[0]
    return units.get(word) or units.get(word.removesuffix("s"))
