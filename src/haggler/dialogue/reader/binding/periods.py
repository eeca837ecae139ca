"""Lead time and days of credit, from periods such as "3 weeks" and "net 30"."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding.occasions import (
    OTHER_MATTERS,
    SURELY_ELSE,
    is_of_a_parcel,
    is_unexplained,
)
from haggler.dialogue.reader.cues import cue, either
from haggler.dialogue.reader.fitting import convert, fit, worse_end
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import LIVE, Mention, Message, Role, within
from haggler.dialogue.reader.spans.amounts import Amount
from haggler.dialogue.reader.vocabulary import Subject
from haggler.scenarios.issues import Value, tidy
from haggler.units import DAY, PERCENT, TIME

_DELIVERY = either(
    r"lead(?: ?-?times?)?|lt|deliver\w*|ship(?:s|ped|ping|ment)?|d[ie]spatch\w*|turn ?-?around|turn"
    r"|production|produce\w*|manufactur\w+|ready|arriv\w+|eta|etd|aro|ex-? ?(?:works|factory|mill)"
    r"|with you|to you(?:r \w+)?|(?:at|on) your (?:door|dock|site|warehouse)|on site|out the door"
    r"|(?:have|get|need|want|make|send|receive|supply) (?:them|it|these|those|everything|the \w+|¤)"
    r"|(?:goes|go|going|sent) out|available|availability|complet\w+|finish\w*|install\w*|done"
    r"|timeline|needed|required by|drop (?:\w+ )?off|back in stock|build|door to door"
    r"|back-?order\w*|(?<=^ )(?:out|wait)|dropped|leaves?|start\w*|begin|commenc\w+|mobili[sz]\w+"
    r"|go live|first collection|reali[sz]ation",
    r"交[期货付]|货期|工期|[发出到送备供提要]货|供[齐完应]|货到|送[到达]|[能可就]以?[发出到交好]"
    r"|发[出走车]|生产|做[好完出]|周期|排[产期单]|完[工成]|到[厂仓库位]|大货|给[你您]们?[发送]"
    r"|安排发|现货|进场|开工|上线|到岗|(?<=§)到(?!账|期)|^到(?!账|期)|^[发出交送]",
)
_CREDIT = either(
    r"net|n|pay|pays|paid|payable|paying|payments?|terms|credit|invoic\w+|eom|settle\w*|account"
    r"|o/a|oa|balance|due|t/t|tt|l/c|end of month|carry you|(?:for|get) (?:the|our|my|your) money"
    r"|bill you",
    r"(?:另一半|[尾余]款|剩[下余]的?|其余)(?:到货|货到|收货)后?$|数期|"
    r"账期|帐期|月结|票[后到]|付款|结[算账款清]|付清|尾款|余款|[回打]款|承兑|垫资|压款?|欠|赊|给钱|钱(?=可以|能)|[付结]",
)
_TRANSIT = either(
    r"transit|sailing|by (?:sea|air|road|rail)|(?:sea|ocean|air) (?:freight|shipping)|on the water"
    r"|freight|transport\w*|courier|customs",
    r"海运|空运|物流|运输|路上|在途|快递",
)
_TOPIC = re.compile(
    r"(?P<start>(?:after|from|upon|on|of|once|following) (?:(?:we|the|your|receipt|of|receiving"
    r"|receive|have|get|date) )*(?:payment|deposit|order|po|artwork|approval|confirmation|sample"
    r"|proof)\w*(?: approval)?|(?:付款|打款|款到|[定订]金|下单|通知|确认|签约|合同|样品"
    r"|打样)(?:确认|到账|到|签订)?之?后|款到)|(?P<receipt>(?:after|from|of|following) (?:(?:the"
    r"|receipt|of|date) )*(?:delivery|invoice|shipment|b/?l|goods|arrival|dispatch)|(?:货到|到货"
    r"|收货|验收|发货|交货|开票)之?后|货到(?=.*[付结]))"
    f"|(?P<other>{OTHER_MATTERS})|(?P<transit>{_TRANSIT})|(?P<delivery>{_DELIVERY})"
    f"|(?P<payment>{_CREDIT})"
)
_IS_CREDIT = re.compile(
    r"'? ?(?:net|credit|eom|(?:payment |credit )?terms|account|to pay|end of month|open account"
    r"|(?:from|after|of) (?:the )?(?:date of )?(?:invoice|b/?l))\b(?! ?:? ?§)"
    r"|[之以]?[内后]?的?再?(?:[账数]期|月结|付款|付清|结[算账款清]|承兑|[付结])(?![:是 ]*§|后|方式)"
)
_LEADS_A_NUMBER = re.compile(
    r"(?:(?P<payment>\b(?:net|n/?|payment(?: terms)?|terms)|月结|[账帐数]期)|(?P<delivery>lead time"
    r"|交货?期|货期))(?: is| of| are|[是为:= -])*$"
)
_JOINT = re.compile(r" (?:and|with|if|plus|or) |/ ")
# "No setup charge" is no heading for what follows, and corrects nothing.
_WAIVED = re.compile(r"\bno [a-z -]+,")
_ADDED = re.compile(r"plus|\+|and (?:then |another )|再?加|另加")
_RUSHED = cue(
    r"rush|express|expedit\w+|urgent\w*|repeat|reorders?|subsequent", "加急|急单|返单|翻单"
)
_NO_LABEL = cue(
    r"can|could|will|would|have|need|the|and|but|not|about|within|best|earliest|soonest|least|more"
    r"|than|you|our|that|this|them|takes?|make|looking|say|from|now|then|just|only|for|how|what"
    r"|work|works|fine|offer|manage|stretch|sorry|going",
    r"最[快少多迟晚]|大概|左右|可以|需要|的话|[之以]内|只能|差不多|没问题|给[你您]|我们|这边",
)
_TERMS = ("delivery", "payment")
_USUAL_CREDIT = (30, 45, 60, 90)
_LONGEST_CREDIT, _LONGEST_WAIT = 366, 150


class _Period(NamedTuple):
    mention: Mention
    topic: str


def bind_periods(ledger: Ledger) -> None:
    """In a quote, a period that is not said to be anything else is the lead time."""
    vocabulary = ledger.message.vocabulary
    if not vocabulary.lines:
        return
    periods = _periods(ledger)
    deliveries = [each.mention for each in periods if each.topic == "delivery"]
    for place, (mention, topic) in enumerate(periods):
        if not topic:
            topic = _topic_by_default(ledger, mention, periods)
            periods[place] = _Period(mention, topic)
        if topic == "transit" and not deliveries:
            topic = "delivery"
        if topic == "delivery" and is_of_a_parcel(ledger.message, mention.place):
            topic = "other"
        subject = vocabulary.about(topic) if topic in _TERMS else None
        if topic == "transit" and _add_transit(ledger, mention, deliveries):
            continue
        if subject:
            _bind(ledger, mention, subject)
        elif topic == "?":
            about = filter(None, map(vocabulary.about, _TERMS))
            ledger.ask(mention, "which issue", *about)
        elif topic != "other" or not (
            mention.name and mention.name.subjects[0].topic not in _TERMS
        ):
            ledger.set_aside(mention, "a period that is no term of this request")
    _keep_the_slowest_line(ledger)


def _periods(ledger: Ledger) -> list[_Period]:
    message, periods, used = ledger.message, [], 0
    for mention in ledger.open():
        if (
            not mention.amount
            or mention.amount.per
            or (message.in_a_row(mention.place) and mention.kind != TIME and not mention.cited)
        ):
            continue
        if mention.cited and mention.name:
            if (topic := mention.name.subjects[0].topic) in _TERMS and mention.kind in (TIME, None):
                periods.append(_Period(mention, topic))
        elif mention.kind == TIME:
            topic, used = _topic(message, mention, used)
            # Hours that we buy are a quantity.
            if topic in _TERMS or mention.amount.unit not in message.vocabulary.sold_by:
                periods.append(_Period(mention, topic))
        elif mention.bare and (label := _LEADS_A_NUMBER.search(message.own_sides(mention)[0])):
            days = mention.amount.number
            if days % 1 == 0 and days < _LONGEST_CREDIT and "." not in mention.text:
                periods.append(_Period(mention, str(label.lastgroup)))
        elif periods and _replaces(message, mention, periods[-1].mention):
            former = periods[-1].mention.amount
            mention.amount = mention.amount._replace(unit=former.unit if former else None)
            periods.append(_Period(mention, periods[-1].topic))
    return periods


def _replaces(message: Message, mention: Mention, former: Mention) -> bool:
    """The 3 of "usually 4 weeks, but I can do 3" is of weeks too."""
    if not (mention.bare and mention.amount and former.amount and mention.text.isdecimal()):
        return False
    between = message.outline[former.end : mention.place]
    alike = former.amount.number / 4 <= mention.amount.number <= former.amount.number * 4
    priced = re.search(r"price|each|per|价|¤", between + message.sides(mention)[1])
    turned = former.role not in LIVE or cues.RESTATING.search(between)
    return bool(
        mention.index == former.index + 1 and turned and alike and not priced and len(between) < 40
    )


def _topic(message: Message, mention: Mention, used: int) -> tuple[str, int]:
    """What a period is of, and where the words end that it has used for that."""
    before, after = message.own_sides(mention)
    before = before[max(used - (mention.place - len(before)), 0) :]
    whole_after = message.sides(mention)[1]
    after = _JOINT.split(after)[0]
    named = mention.name and mention.adjacent and mention.name.subjects[0].topic
    if mention.name and mention.adjacent and named not in _TERMS:
        return "other", used
    if (cues.ASIDE_AFTER.match(after) and not after.startswith(" door to")) or re.search(
        "签订?$", before
    ):
        return "other", used
    if _earns_a_discount(message, mention) or re.match("[1一][车批次趟]", whole_after):
        return "other", used
    left, right = list(_TOPIC.finditer(before)), list(_TOPIC.finditer(after))
    near = list(_TOPIC.finditer(_JOINT.split(before)[-1])) or ([] if right else left)
    kinds = [each.lastgroup for each in near]
    if "other" in kinds[-2:] or (right and right[0].lastgroup == "other" and not near):
        return "other", used
    credit = _IS_CREDIT.match(whole_after)
    if credit and not (near and near[-1][0] in ("lead time", "交期", "货期", "交货期")):
        return "payment", mention.end + credit.end()
    plain = [kind for kind in kinds if kind not in ("start", "receipt")]
    # In "付款§发货" the payment only starts the clock.
    starts = (
        kinds[-1:] == ["payment"] and near[-1][0] not in ("账期", "月结") and not after.isascii()
    )
    if plain and not (starts and right and right[0].lastgroup == "delivery"):
        return str(plain[-1]), used
    for found in (*right, *reversed(near)):
        if found.lastgroup not in ("start", "receipt"):
            return str(found.lastgroup), mention.end + found.end()
    counted_from = next((each.lastgroup for each in (*near, *right)), "")
    return {"start": "delivery", "receipt": "payment"}.get(str(counted_from), ""), used


def _earns_a_discount(message: Message, mention: Mention) -> bool:
    """The 14 days of "14 days 2%, 30 days net" are no term."""
    beside = within(message.mentions, (mention.place - 2, mention.place + 3))
    return any(each.kind == PERCENT for each in beside) and "net" in message.at(
        message.sentence(mention.place)
    )


def _topic_by_default(ledger: Ledger, mention: Mention, periods: list[_Period]) -> str:
    """A period with no word of its own is of what went just before it, or is the lead time."""
    message = ledger.message
    if carried := _topic_carried_on(message, mention, periods):
        return carried
    put_forward = mention.role in (Role.OFFERED, Role.STATED, Role.REFUSED)
    counts_else = cues.ASIDE_BEFORE.search(message.sides(mention)[0])
    if (
        counts_else
        or _length(mention) >= _LONGEST_WAIT
        or SURELY_ELSE.search("§".join(message.own_sides(mention)))
    ):
        return "other"
    taken = {each.topic for each in periods if each.mention.role in LIVE}
    if not (put_forward and _is_unlabelled(message, mention)):
        spare = mention.role in LIVE and "delivery" not in taken and _length(mention) >= 1
        return (
            "delivery" if spare and is_unexplained(message, mention.place, mention.end) else "other"
        )
    if _is_credit(ledger, mention, taken):
        return "payment"
    if "delivery" not in taken:
        return "delivery"
    recalled = mention.role == Role.REFUSED or _topics_at(ledger, ledger.context.previous, mention)
    return (
        "other"
        if recalled or "payment" in taken or not message.vocabulary.about("payment")
        else "?"
    )


def _topic_carried_on(message: Message, mention: Mention, periods: list[_Period]) -> str:
    """That of a period which this one replaces or matches for another line, or of a heading."""
    start = message.sentence(mention.place)[0]
    former = message.mentions[mention.index - 1] if mention.index else None
    beside = former is not None and former.place >= start
    if former and (topic := next((e.topic for e in periods if e.mention is former), "")):
        other_line = (
            beside and "¤" in message.outline[former.end : message.clause(mention.place)[1]]
        )
        between = _WAIVED.sub("", message.outline[former.end : mention.place])
        corrects = cues.CORRECTING.search(between)
        if former.role not in LIVE or other_line or corrects:
            return topic
    opening = "" if beside else _WAIVED.sub("", message.outline[start : mention.place])
    headed = list(_TOPIC.finditer(opening))
    topic = str(headed[-1].lastgroup) if headed else ""
    return "" if topic in ("start", "receipt") else topic


def _is_credit(ledger: Ledger, mention: Mention, taken: set[str]) -> bool:
    """Whether a period follows a deposit, answers ours, or is one that credit is given for."""
    message, context = ledger.message, ledger.context
    before, sentence = message.sides(mention)[0], message.sentence(mention.place)
    deposit = any(e.kind == "deposit" and start >= sentence[0] for (start, _), e in ledger.provisos)
    if deposit and re.search(r"(?:remainder|rest|§) (?:in |at |within )?$", before):
        return True
    if "payment" in taken:
        return False
    asked = {each.topic for each in message.vocabulary.terms if each.issue.name in context.focus}
    refused = [each for each in within(message.mentions, sentence) if each.role == Role.REFUSED]
    for figure in () if asked or "delivery" in taken else (mention, *refused):
        asked |= _topics_at(ledger, context.standing, figure)
    if asked & set(_TERMS) == {"payment"}:
        return True
    soon = re.search(r"\b(?:in|within) (?:about )?$", before) or message.outline.startswith(
        "内", mention.end
    )
    likely = re.search(r"\b(?:at|on) $", before) or (
        not soon and _is_like_our_credit(ledger, mention)
    )
    usual = mention.amount and mention.amount.unit == DAY and mention.amount.number in _USUAL_CREDIT
    return bool(usual and (likely or "delivery" in taken))


def _topics_at(ledger: Ledger, terms: Mapping[str, Value], mention: Mention) -> set[str]:
    """The topics of those terms that are as long as a period."""
    amount, subjects = mention.amount, ledger.message.vocabulary.terms
    if not amount or amount.kind not in (TIME, None):
        return set()
    return {
        each.topic for each in subjects if terms.get(each.issue.name, "") == _days(amount, each)
    }


def _is_like_our_credit(ledger: Ledger, mention: Mention) -> bool:
    """Whether a period is nearer to the credit on the table than to the lead time."""
    table = {**ledger.context.standing, **ledger.context.previous}
    subjects = map(ledger.message.vocabulary.about, ("payment", "delivery"))
    credit, lead = (table.get(each.issue.name) if each else None for each in subjects)
    if not (mention.amount and isinstance(credit, int | float)):
        return False
    return not isinstance(lead, int | float) or abs(mention.amount.number - credit) < abs(
        mention.amount.number - lead
    )


def _is_unlabelled(message: Message, mention: Mention) -> bool:
    """Whether a period stands alone, as in a list of terms, and is not said to be of something."""
    before, after = message.own_sides(mention)
    label = _NO_LABEL.sub("", f"{_JOINT.split(before)[-1][-30:]} {_JOINT.split(after)[0][:30]}")
    spare = len(re.findall(r"[a-z]{3,}|[^\x00-\x7f]{2}", label))
    return not re.search(r"\bfor (?:the )?$", before) and spare < (3 if label.isascii() else 4)


def _length(mention: Mention) -> float:
    """In days."""
    amount = mention.amount
    return amount.number * amount.unit.size if amount and amount.unit else 0


def _bind(ledger: Ledger, mention: Mention, subject: Subject) -> None:
    message = ledger.message
    amount = mention.amount and worse_end(mention.amount, subject, ledger.context.listener)
    if cues.CHANGE_AFTER.match(message.sides(mention)[1]) or cues.CHANGE_BEFORE.search(
        message.sides(mention)[0].removesuffix("by ")
    ):
        ledger.changing[mention] = subject
        return
    if mention.role == Role.PASSING:
        mention.role = Role.STATED
    if not amount:
        ledger.ask(mention, "which value", subject)
    elif subject.issue.numeric:
        days = _days(amount, subject)
        if days is None:
            ledger.ask(mention, "range", subject)
        else:
            rushed = _RUSHED.search(message.at(message.clause(mention.place)))
            ledger.bind(mention, subject, days, weak=bool(rushed))
    elif (found := fit(amount, subject, True)) and found.value is not None:
        ledger.bind(mention, subject, found.value)
    elif mention.role in LIVE:
        ledger.ask(mention, "unlisted", subject)
    else:
        ledger.pass_over(mention)


def _days(amount: Amount, subject: Subject) -> int | float | None:
    number = convert(amount.number, amount.unit, subject.unit)
    if not 0 <= number < 10 * _LONGEST_CREDIT:
        return None
    return math.ceil(round(number, 6)) if subject.unit == DAY else tidy(number)


def _add_transit(ledger: Ledger, transit: Mention, deliveries: list[Mention]) -> bool:
    """In "10 days to make plus 5 in transit" the goods come in 15."""
    message, subject = ledger.message, ledger.message.vocabulary.about("delivery")
    former = message.mentions[transit.index - 1]
    if not (subject and subject in ledger and former in deliveries and transit.amount):
        return False
    added = _ADDED.search(message.outline, former.end, transit.place)
    amount = worse_end(transit.amount, subject, ledger.context.listener)
    days, claim = amount and _days(amount, subject), ledger.claims[subject][-1]
    if not (added and days) or isinstance(claim.value, str):
        return False
    ledger.forget(subject, claim.place)
    transit.role = claim.role
    ledger.bind(transit, subject, claim.value + days)
    return True


def _keep_the_slowest_line(ledger: Ledger) -> None:
    """Lines may each have their own lead time, and the order is whole only with the last."""
    message, subject = ledger.message, ledger.message.vocabulary.about("delivery")
    claims = ledger.claims.get(subject, []) if subject else []
    named = [within(message.items, message.sentence(claim.place)) for claim in claims]
    if subject and len(message.vocabulary.lines) > 1 and any(named):
        worst = min if subject.leaning(ledger.context.listener) > 0 else max
        firm = [claim for claim in claims if not claim.weak] or claims
        ledger.claims[subject] = [worst(firm, key=lambda claim: claim.value)]
