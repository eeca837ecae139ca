"""How long an offer holds: "valid for 14 days", "good until Friday", "报价一周内有效"."""

from __future__ import annotations

import math
import re
from datetime import timedelta

from haggler.dialogue.reader.cues import cue, either
from haggler.dialogue.reader.ledger import BOUND, Ledger
from haggler.dialogue.reader.message import Day, Mention, Message, Role
from haggler.units import TIME

_THE_OFFER = r"(?:offer|quot\w+|pric\w+|rates?|terms|deal|discount|it|this|that|these|those|them)"
_FILLING = (
    r"(?:[ :=-]|\b(?:is|are|for|of|the|a|an|next|another|only|until|till|til|thru|through|to|up|on"
    r"|in|by|at|date|period|close|business|cob|eod|end|day|noon|midnight|further|strictly|about"
    r"|and including|you|orders?|placed|received|before|within|firm|open|after|there|level"
    r"|acceptance|just|[ecmp][sd]?t|gmt|cet|utc|"
    rf"{_THE_OFFER})\b|#|[为是到至期只有在于止限]|日期|时间)*"
)
_BEFORE = re.compile(
    either(
        r"valid|validity|expir\w+|lapses?|runs out|(?:good|firm|binding|available|open|fixed|locked"
        r"|held|guaranteed)(?= (?:only )?(?:for|until|till|til|thru|through|to))|stands?"
        r"|holds?(?! on| off| it for you)"
        rf"|honou?r|keep (?:\w+ ){{0,3}}open|{_THE_OFFER} (?:ends?|runs?(?: out)?|applies|apply"
        r"|lasts?"
        r"|closes)"
        r"|lock(?:ed)? in|on the table|last day(?: \w+){0,6}|deadline|good(?= up to)"
        r"|guarantee (?:\w+ )?pric\w+",
        r"有效|截止|仅限|只限|价格?.{0,3}(?:保|留|维持)留?|保价|锁价|只保|留(?=[到至])"
        r"|执行(?=[到至])|维持(?=[到至])|价格?只?(?=到)",
    )
    + _FILLING
    + "$"
)
_AFTER = re.compile(
    r"(?:'s|')? (?:price |quote )?(?:validity|valid\b)"
    r"|(?:#|[之以]?[前内]|为止|下班前|报价|价格|下单|答复|回复|确认|均|都)*(?:有效|截止|作废)"
    r"|之?前都?(?:按|是)|都按这个?价"
)
_HOLDS_UNTIL = re.compile(
    r"\b(?:hold|held|honou?r|keep|yours|table|there)\b.*\b(?:until|till|through) (?:the )?#"
    r"|\b(?:answer|decision|yes|know|hear\w*|confirm\w*)\b.* by #.*\b(?:hold|lock|keep|secure)\b"
)
_NEEDS_OUR_WORD = re.compile(
    r"\b(?:need|require|must (?:have|receive)) (?:to (?:have|receive) )?(?:your (?:\w+ )?order"
    r"|(?:your|an?|the) (?:po|purchase order|answer|decision|acceptance)) (?:in )?(?:by|before"
    r"|no later than) (?:the )?$"
)
_ANSWER_BY = re.compile(
    r"\b(?:answer|reply|respond|confirm|accept|order|know)\b.* (?:by|before) (?:the )?$|请[于在]$"
)
_THEN_LAPSES = cue(r"void|expires?|lapses?|withdrawn", r"失效|作废|无效")
_ONLY = re.compile(r" only\b")
_TAKING_TIME = re.compile(r"(?:warranty|guarantee|lead time|delivery|质保|保修|交期)[^,]*$")
_GOODS = re.compile(r"\b(?:if|would|could|can) you (?:\w+ )?hold|hold (?:the |your )?(?:stock|¤)")
_FARTHEST = 3650


def bind_expiry(ledger: Ledger) -> None:
    message = ledger.message
    for mention in ledger.open():
        amount = mention.amount
        if not (amount and amount.unit and amount.kind == TIME) or message.in_a_row(mention.place):
            continue
        days = (amount.since or amount.numbers)[0] * amount.unit.size
        if _is_an_expiry(message, mention) and 0 <= days < _FARTHEST:
            ledger.fates[mention] = BOUND
            if mention.role != Role.ASKED:
                ledger.expiries.append(message.today + timedelta(math.ceil(round(days, 6))))
    for day in list(message.days):
        if _is_an_expiry(message, day):
            ledger.dated.add(day)
            if "?" not in message.sides(day)[1]:
                ledger.expiries.append(day.readings[0])


def _is_a_day_to_answer_by(message: Message, day: Day) -> bool:
    before, end = message.sides(day)[0], message.sentence(day.place)[1]
    needs = _NEEDS_OUR_WORD.search(before)
    # To a buyer, "your order" may be the goods.
    if needs and (message.vocabulary.buying or " order" not in needs[0]):
        return True
    return bool(_ANSWER_BY.search(before) and _THEN_LAPSES.search(message.outline, day.end, end))


def _is_an_expiry(message: Message, span: Mention | Day) -> bool:
    before, after = message.sides(span)
    after = (
        re.sub(r"\(.*?\)", "", message.outline[span.end : span.end + 20])
        if after.endswith("(")
        else after
    )
    own = message.own_sides(span)[0]
    if isinstance(span, Day) and "过时不候" in message.outline[span.end : span.end + 20]:
        return True
    if isinstance(span, Day) and _is_a_day_to_answer_by(message, span):
        return True
    if _TAKING_TIME.search(own) or _GOODS.search(before):
        return False
    if "open to " in before:
        return False
    if isinstance(span, Day) and _ONLY.match(after) and message.at(span[:2]) != "#":
        return True
    priced = "§" in message.at(message.sentence(span.place)) or re.search(_THE_OFFER, before)
    if isinstance(span, Day) and priced and _HOLDS_UNTIL.search(f"{before}#{after}"):
        return True
    # The figure in "I can hold § until Friday" is what is held.
    return bool(_BEFORE.search(before.replace("§", " ")[-70:]) or _AFTER.match(after)) and not (
        isinstance(span, Mention)
        and re.search(r"(?:valid|有效).*§", before)
        and not _BEFORE.search(own)
    )
