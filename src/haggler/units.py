"""Currencies and measures, and which of them can stand for each other."""

from __future__ import annotations

from typing import NamedTuple


class Unit(NamedTuple):
    """`size` is in the base measure of its `kind`. Money has the `currencies` that it may mean."""

    kind: str
    size: float = 1.0
    currencies: frozenset[str] = frozenset()


MONEY, TIME, PERCENT, COUNT = "money", "time", "percent", "count"

_DOLLARS = "usd cad aud nzd sgd hkd twd"
_CURRENCIES = {
    _DOLLARS: "$|dollar|buck|刀",
    f"{_DOLLARS} cny": "块|块钱",
    "usd": "us$|us dollar|美元|美金|美刀",
    "cad": "c$|ca$|canadian|canadian dollar|加元|加币",
    "aud": "a$|au$|australian dollar|澳元|澳币",
    "hkd": "hk$|港币|港元",
    "sgd": "s$|singapore dollar|新币|新加坡元",
    "twd": "nt$|台币|新台币",
    "eur": "€|euro|欧元|欧",
    "gbp": "£|pound|quid|sterling|英镑|镑",
    "cny jpy": "¥",
    "cny twd hkd": "元|圆",
    "cny": "rmb|yuan|renminbi|kuai|人民币|元人民币",
    "jpy": "yen|日元|日币|円",
    "inr": "₹|rs|rupee|卢比",
    "chf": "franc|swiss franc|法郎|瑞士法郎",
    "krw": "₩|韩元",
    "rub": "₽|ruble|rouble|卢布",
    "brl": "r$|reais",
    "mxn php": "peso|比索",
    "sek nok dkk": "kr|krona|kronor|krone|kroner",
    "pln": "zł|zloty",
    "thb": "฿|baht|泰铢",
    "btc": "₿|bitcoin|比特币",
    "aed": "dirham",
    "zar": "rand",
    "nzd czk huf idr myr vnd sar ngn kes ils usdt eth": "",
}
_MEASURES = {
    Unit(TIME, 1 / 1440): "minute|min|分钟",
    Unit(TIME, 1 / 24): "hour|hr|h|小时|个小时",
    Unit(TIME, 1): "day|d|business day|working day|calendar day|work day|天|日|工作日|个工作日",
    Unit(TIME, 7): "week|wk|周|星期|个星期|礼拜|个礼拜",
    Unit(TIME, 30): "month|mo|mth|个月",
    Unit(TIME, 90): "季度|个季度",
    Unit(TIME, 360): "year|yr|y|annum|年",
    Unit(PERCENT): "%|percent|per cent|pct|个点|个百分点",
    Unit("mass", 1): "kg|kilo|kilogram|公斤|千克",
    Unit("mass", 0.5): "斤",
    Unit("mass", 0.45359237): "lb",
    Unit("mass", 1000): "ton|tonne|吨",
    Unit("length", 1): "km|kilometer|kilometre|公里",
    Unit("length", 1.609344): "mile|英里",
    Unit(COUNT): "unit|piece|pc|item|个|件|台|套|只|份|把|张|辆|箱|名|位",
    Unit(COUNT, 12): "dozen",
}

UNITS: dict[str, Unit] = {
    **{
        word: Unit(MONEY, 1, frozenset(codes.split()))
        for codes, words in _CURRENCIES.items()
        for word in filter(None, words.split("|"))
    },
    **{code: Unit(MONEY, 1, frozenset([code])) for codes in _CURRENCIES for code in codes.split()},
    "cent": Unit(MONEY, 0.01, frozenset(f"{_DOLLARS} eur".split())),
    "pence": Unit(MONEY, 0.01, frozenset(["gbp"])),
    "毛": Unit(MONEY, 0.1, frozenset(["cny"])),
    **{word: unit for unit, words in _MEASURES.items() for word in words.split("|")},
}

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
    "mm": 1e6,
    "mn": 1e6,
    "mil": 1e6,
    "million": 1e6,
    "亿": 1e8,
    "bn": 1e9,
    "billion": 1e9,
}


def unit_named(text: str) -> Unit | None:
    """The unit that an issue's own begins with, as in "weeks" or "USD/kg"."""
    word = text.lower().partition(" ")[0].partition("/")[0]
    return UNITS.get(word) or UNITS.get(word.removesuffix("s"))
