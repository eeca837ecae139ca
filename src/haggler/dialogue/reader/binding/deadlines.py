"""A day of delivery, as the days from today."""

from __future__ import annotations

import math
import re

from haggler.dialogue.reader.binding.occasions import OTHER_MATTERS, is_of_a_parcel, is_unexplained
from haggler.dialogue.reader.binding.roles import phrase_at
from haggler.dialogue.reader.cues import cue, either
from haggler.dialogue.reader.fitting import convert
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import LIVE, Day, Message, Role, within
from haggler.units import DAY, TIME

_PAST = cue(r"shipped|sent|went|was|were|last|already|left", "已经|上次|上批")
_SOMETHING_ELSE = re.compile(
    either(
        r"order(?:ed)?|po|confirm\w*|sign\w*|approv\w+|know|hear|pay|paid|answer|decide|quote"
        r"|quotation|pric\w+|invoice|paperwork|contract|details|photos?|pictures?|figures|numbers"
        r"|check|meeting",
        "下单|确认|付款|打款|报价|合同|答复|回复|[定订]",
    )
)
_PLAINLY_DELIVERY = cue(
    r"deliver\w*|ship\w*|d[ie]spatch\w*|lead|eta|etd|ready|arriv\w+|with you|(?:have|get|need"
    r"|want) (?:them|it|these|(?:the )?¤)|dropped|goes out|go out|send (?:them|it) out|on site"
    r"|needed|at your \w+|completed?|completion|finished|start|commenc\w+|mobili[sz]\w+"
    r"|available from|back-?order\w*|go live|first (?:collection|load|drop|shift)|install\w*"
    r"|turnaround|dock date|due date|required (?:by|date)|need by|with us|(?:reach\w*|gets? to)"
    r" (?:you|us)|get (?:§ )?¤ to (?:you|us)",
    r"交[期货付]|[发出到送要]货|送[到达]|[能可就]以?[发出到交](?![给你您票报])|发[出走车]|做[好完]"
    r"|到[厂仓库场位]|[要能就]到|(?:[能就]|开始)送|[拉送发]过[去来]|^[到发送](?=\W|$)|进场|开工|上线|到岗"
    r"|完工|给[你您]们?发货?(?![报合图样])|[交提装]车|[提拉]货|交齐",
)
_JUST_A_DATE = re.compile(
    r" ?(?:(?:say|so|by|on|about|around|i\.e\.|that is|which is|latest) )*|最[晚迟快早]|大概|预计"
)


def bind_delivery_dates(ledger: Ledger) -> None:
    message, subject = ledger.message, ledger.message.vocabulary.about("delivery")
    if not (subject and subject.issue.numeric and subject.unit and subject.unit.kind == TIME):
        return
    stated = subject in ledger or any(each.kind == TIME for each in ledger.open())
    days = [each for each in message.days if each not in ledger.dated]
    days = [each for each in days if not is_of_a_parcel(message, each.place)]
    plain = [each for each in days if _is_of_delivery(message, each)]
    spare = [] if plain or subject in ledger else [e for e in days if _is_spare(ledger, e)]
    for day in plain or (spare if len(spare) == 1 else []):
        phrase = phrase_at(message, (day.place, day.end))
        waits = [(each - message.today).days for each in day.readings]
        if phrase.role not in LIVE:
            ledger.pass_over(phrase)
        elif len(waits) > 1:
            ledger.doubt(day.place, "which value", subject, minor=True)
        elif waits[0] >= 0:
            phrase.role = Role.STATED if phrase.role == Role.PASSING else phrase.role
            wait = convert(waits[0], DAY, subject.unit)
            ledger.dated.add(day)
            ledger.bind(phrase, subject, math.ceil(wait), weak=stated)


def _is_spare(ledger: Ledger, day: Day) -> bool:
    """People say "tomorrow" and "this month" of all sorts of things."""
    message = ledger.message
    if ledger.has_kept(day[:2]):
        return False
    ahead = (day.readings[0] - message.today).days
    vague = re.match(r"this (?:month|week)|rest|[本这]个?[月周]", message.at(day[:2]))
    return ahead > 1 and not vague and is_unexplained(message, day.place, day.end)


def _is_of_delivery(message: Message, day: Day) -> bool:
    start, end = message.clause(day.place)
    if _JUST_A_DATE.fullmatch(message.outline[start : day.place].lstrip()):
        start = max(message.clause(start - 1)[0], message.sentence(day.place)[0])
    others = within(message.days, (start, end))
    start = max([start, *(each.end for each in others if each.place < day.place)])
    end = min([end, *(each.place for each in others if each.place > day.place)])
    before = message.outline[max(start, day.place - 60) : day.place]
    after = re.split(
        r" (?:and|if|we|i|you) |(?<= )§", message.outline[day.end : min(end, day.end + 25)]
    )[0]
    delivery = list(_PLAINLY_DELIVERY.finditer(before))
    since = before[delivery[-1].end() :] if delivery else ""
    following = _PLAINLY_DELIVERY.search(after)
    if delivery and not (
        _SOMETHING_ELSE.search(since.replace("the order", "").replace("your order", ""))
        or " if " in since
    ):
        words = before[max(delivery[-1].start() - 15, 0) :]
    elif following and not (following.start() or after.isascii()):
        words = after
    elif following and not _SOMETHING_ELSE.search(before[-12:] + after[: following.start()]):
        words = before[-12:] + after
    else:
        return False
    return not (re.search(OTHER_MATTERS, words) or _PAST.search(words.replace("be shipped", "")))
