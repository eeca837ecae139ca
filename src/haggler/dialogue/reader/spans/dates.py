"""Calendar dates in English and Chinese, counted from the day of the message."""

from __future__ import annotations

import calendar
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_WEEKDAYS = "mon tue wed thu fri sat sun"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?=u)(?:ur)?|sun(?=d))(?:day)?\b"
_ON = rf"(?:{_WEEKDAY},? (?:the )?)?"
_ORDINAL = "(?:st|nd|rd|th)"
_NO_MEASURE = r"(?![.,]?\d|[a-z%]| ?(?:days?|weeks?|working|business|pcs|units)\b)"
_DAY = rf"(?:\d\d?{_ORDINAL}? ?(?:-|to) ?)?(?P<day>\d\d?){_ORDINAL}?"
_YEAR = r"(?:,? (?P<year>20[2-9]\d)(?!\d| ?(?:pcs|units))|-(?P<short>\d\d|20\d\d)\b)?"
_CHINESE_DAY = r"(?:\d\d?[日号]?[-~到至])?(?P<day>\d\d?)"
_PARTS = {"end": 31, "late": 31, "mid": 15, "middle": 15, "底": 31, "末": 31, "下旬": 31}
_PARTS |= {"中": 15, "中旬": 20, "early": 10, "beginning": 10, "start": 10, "初": 10, "上旬": 10}
_NEAR_DAYS = {"tomorrow": 1, "tmrw": 1, "明天": 1, "明日": 1, "明早": 1, "次日": 1, "隔天": 1}
_NEAR_DAYS |= {"next day": 1, "next-day": 1, "overnight": 1}
_NEAR_DAYS |= {"day after tomorrow": 2, "后天": 2, "大后天": 3}
_NEAR_DAYS |= dict.fromkeys(("today", "tonight", "same day", "same-day"), 0)
_NEAR_DAYS |= dict.fromkeys(("今天", "今日", "今晚", "当天", "当日"), 0)

Rule = Callable[[re.Match[str], date], list[date]]


def _on(year: int, month: int, day: int) -> list[date]:
    with suppress(ValueError):
        return [date(year, month, day)]
    return []


def _coming(today: date, month: int, day: int, year: str | None = None) -> list[date]:
    """With no year, a date of the last few weeks is past, and any other is still to come."""
    if year:
        return _on(int(year) % 2000 + 2000, month, day)
    years = range(today.year - 1, today.year + 2)
    days = [each for year in years for each in _on(year, month, day)]
    return [each for each in days if (today - each).days < 60][:1]


def _month_of(found: re.Match[str]) -> int:
    name = found.groupdict().get("name")
    return _MONTHS.split().index(name[:3]) + 1 if name else int(found["month"])


def _day_and_month(found: re.Match[str], today: date) -> list[date]:
    year = found.groupdict().get("year") or found.groupdict().get("short")
    return _coming(today, _month_of(found), int(found["day"]), year)


def _either_order(found: re.Match[str], today: date) -> list[date]:
    one, other = int(found["one"]), int(found["other"])
    orders = [(other, one)] if "." in found[0] else [(one, other), (other, one)]
    days = sorted({each for order in orders for each in _coming(today, *order, found["year"])})
    # Nobody quotes for a day that is gone, or far off when it could be near.
    days = [each for each in days if each >= today] or days
    return [each for each in days if (each - today).days < 120] or days


def _part_of_month(found: re.Match[str], today: date) -> list[date]:
    parts = found.groupdict()
    if parts.get("name") or parts.get("month"):
        month = _month_of(found)
    else:
        month = (today.month - 1 + bool(parts.get("next"))) % 12 + 1
    if not 1 <= month <= 12:
        return []
    year = today.year + (month < today.month)
    day = int(parts["day"]) if parts.get("day") else _PARTS[parts.get("part") or "end"]
    return _on(year, month, min(day, calendar.monthrange(year, month)[1]))


def _day_alone(found: re.Match[str], today: date) -> list[date]:
    day, following = int(found["day"]), today.replace(day=28) + timedelta(4)
    month = today if day >= today.day else following
    return _on(month.year, month.month, day)


def _weekday(found: re.Match[str], today: date) -> list[date]:
    name = found["weekday"] or "fri"
    if name[0].isalpha() and name.isascii():
        weekday = _WEEKDAYS.split().index(name[:3])
    else:
        weekday = min("一二三四五六日天1234567".index(name) % 8, 6)
    weeks = sum(map(found[0].count, ("next", "下")))
    ahead = weekday - today.weekday()
    if not weeks and (ahead < 0 or (ahead == 0 and name.isascii())):
        weeks = 1
    # "Monday week" is a week after the coming Monday.
    weeks += bool(re.search(r"day week$", found[0]))
    return [today + timedelta(ahead + 7 * weeks)]


def _quarter(found: re.Match[str], today: date) -> list[date]:
    month = 3 * int(found["quarter"])
    return _coming(today, month, calendar.monthrange(today.year, month)[1])


def _near_day(found: re.Match[str], today: date) -> list[date]:
    return [today + timedelta(_NEAR_DAYS[found[0]])]


_RULES: dict[str, tuple[str, Rule]] = {
    "year, month, day": (
        r"(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        _day_and_month,
    ),
    "two numbers and a year": (
        rf"{_ON}" r"(?P<one>\d\d?)([-/.])(?P<other>\d\d?)\2(?P<year>20\d\d|[2-9]\d)(?![.,]?\d)",
        _either_order,
    ),
    "two numbers": (
        rf"{_ON}" r"(?P<one>\d\d?)/(?P<other>\d\d?)(?P<year>)(?![\d/%]|,? ?net|,? ?n/?\d)",
        _either_order,
    ),
    "day, month": (rf"{_ON}{_DAY}(?: of |[ -]?){_MONTH}{_YEAR}", _day_and_month),
    "month, day": (rf"{_ON}{_MONTH}\.? ?(?:the )?{_DAY}{_NO_MEASURE}{_YEAR}", _day_and_month),
    "Chinese month, day": (
        rf"(?:(?P<year>20\d\d)年)?(?P<month>\d\d?)月份?{_CHINESE_DAY}(?![\d天个.]\d?"
        r"(?<!\.))[日号]?",
        _day_and_month,
    ),
    "part of a month": (
        r"(?P<part>end|late|mid|middle|early|beginning|start)(?: of)?[ -]"
        rf"(?:{_MONTH}|(?:the |this |(?P<next>next) )?month\b)|month[ -]end",
        _part_of_month,
    ),
    "Chinese part of a month": (
        r"(?:(?P<month>\d\d?)|(?P<next>下)个?|本|这个?)?月份?"
        rf"(?:(?P<part>底|末|初|[上中下]旬|中)|{_CHINESE_DAY}[日号])",
        _part_of_month,
    ),
    "quarter": (r"(?:end of )?q(?P<quarter>[1-4])\b", _quarter),
    "rest of a month": (rf"(?:rest|remainder) of (?:{_MONTH}|(?:the|this) month)", _part_of_month),
    "this month": (r"this month\b|本月|这个月", _part_of_month),
    "day of the month": (
        rf"{_WEEKDAY},? (?:the )?(?=\d)(?P<day>\d\d?){_ORDINAL}\b",
        _day_alone,
    ),
    "the 20th": (rf"(?<=the )(?P<day>\d\d?){_ORDINAL}\b(?! (?:floor|year|time|order))", _day_alone),
    "Chinese day": (r"(?<![\d月])(?P<day>\d\d?)号", _day_alone),
    "weekday": (
        rf"(?:next |this )?(?P<weekday>{_WEEKDAY})(?: (?:of )?next week| week\b)?"
        r"|end of (?:the |this |next )?week\b|this week\b",
        _weekday,
    ),
    "Chinese weekday": (
        r"(?<!\d)(?:下{1,2}|本|这)?个?(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天]"
        r"|[1-7](?![\d天]))(?:\([\d月]+[日号]\))?",
        _weekday,
    ),
    "Chinese week": (r"(?:本|这个?)(?:周|星期)(?P<weekday>)(?=[内之])", _weekday),
    "near day": (
        f"(?:{'|'.join(sorted(_NEAR_DAYS, key=len, reverse=True))})(?![a-z](?<=[a-z]{{2}}))",
        _near_day,
    ),
}
_COMPILED = [(re.compile(pattern), rule) for pattern, rule in _RULES.values()]
_MAY_BEGIN = re.compile(
    r"\d{1,4}(?:[-/年月号a-z]|\.\d\d?\.| (?:of|to|-|[adfjmnos][aceopu]))"
    rf"|{_MONTHS.replace(' ', '|')}|{_WEEKDAYS.replace(' ', '|')}"
    r"|end|q[1-4]|rest|rem|late|mid|early|begin|start|this|next|to[dmn]|tmrw|same|day a|overn"
    r"|[下本这月周星礼今明后大当次隔]"
)


def date_at(text: str, start: int, today: date) -> tuple[tuple[date, ...], int]:
    """The days that the longest date here may mean, the earlier first, and where it ends."""
    best: tuple[tuple[date, ...], int] = ((), start)
    if _MAY_BEGIN.match(text, start):
        for pattern, rule in _COMPILED:
            found = pattern.match(text, start)
            if found and found.end() > best[1] and (days := rule(found, today)):
                best = tuple(days), found.end()
    return best
