"""Currencies as tables spell them: a code, a name, a sign, or a spreadsheet's number format."""

from __future__ import annotations

import locale
import re
import unicodedata
from contextlib import suppress
from functools import cache

from babel import Locale, UnknownLocaleError, core, numbers

from haggler.tables.names import fold

YEN_OR_YUAN = "¥"
"""The one sign that stays as it is: yuan and yen differ twenty-fold, and both are common."""

_INFORMAL = {
    "USD": "us$ dollar usdollar usa 美金",
    "CNY": "rmb yuan renminbi 元 人民币元",
    "JPY": "yen jp¥ 円 日币",
    "GBP": "pound poundsterling sterling",
    "HKD": "港币",
    "CAD": "c$",
    "AUD": "au$",
    "SGD": "s$",
}
_SIGN_AND_LOCALE = re.compile(r"\[\$([^-\]]+)(?:-([^\]]+))?\]")
# Colours and conditions, and the characters that only pad a cell.
_NOT_SHOWN = re.compile(r"\[[^\]]*\]|[_*].")


@cache
def codes() -> frozenset[str]:
    """The currencies in use somewhere today."""
    return frozenset(
        code
        for used in core.get_global("territory_currencies").values()
        for code, _, ended, is_tender in used
        if is_tender and not ended
    )


def currency_named(text: str) -> str | None:
    """The ISO code for "usd", "$", "US Dollars", "美元" or "USD - US Dollar"."""
    text = unicodedata.normalize("NFKC", text).strip()
    if text == YEN_OR_YUAN:
        return text
    for part in (text, *re.split(r"\s*[-:(),/]\s*|\s+", text)):
        if part.upper() in codes():
            return part.upper()
        key = _key(part)
        if found := _spellings().get(key) or _spellings().get(key.removesuffix("s")):
            return found
    return None


def currency_shown(number_format: str) -> str | None:
    """The currency that a number format shows, as `[$¥-411]#,##0` or `0.00 "EUR"` do."""
    if found := _SIGN_AND_LOCALE.search(number_format):
        return _in_locale(found[1], found[2] or "") or currency_named(found[1])
    shown = re.sub(r'["\\]|General', "", _NOT_SHOWN.sub("", number_format.partition(";")[0]))
    return next(filter(None, map(currency_named, re.findall(r"[^\s#0?.,()+-]+", shown))), None)


def _in_locale(sign: str, tag: str) -> str | None:
    """A format names its locale by a Windows number or by a tag, which says whose $ it is."""
    if re.fullmatch(r"[0-9A-Fa-f]+", tag):
        tag = locale.windows_locale.get(int(tag, 16) & 0xFFFF, "")
    with suppress(ValueError, UnknownLocaleError):
        place = Locale.parse(tag.replace("-", "_"))
        for code in numbers.get_territory_currencies(place.territory or ""):
            if _key(sign).strip(".") in _key(numbers.get_currency_symbol(code, place)):
                return code
    return None


@cache
def _spellings() -> dict[str, str]:
    english, chinese = Locale("en"), Locale("zh")
    tables = english.currency_symbols, english.currencies, chinese.currencies
    known = {_key(table[code]): code for table in tables for code in codes() if code in table}
    known |= {word: code for code, words in _INFORMAL.items() for word in words.split()}
    del known[YEN_OR_YUAN]
    return known


def _key(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return text if any(unicodedata.category(sign) == "Sc" for sign in text) else fold(text)
