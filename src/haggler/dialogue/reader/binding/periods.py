"""Lead time and days of credit, from periods and dates."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding.roles import phrase_at
from haggler.dialogue.reader.cues import cue, either
from haggler.dialogue.reader.fitting import convert, fit, worse_end
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import LIVE, Day, Mention, Message, Role, within
from haggler.dialogue.reader.spans.amounts import Amount
from haggler.dialogue.reader.vocabulary import Subject
from haggler.scenarios.issues import tidy
from haggler.units import DAY, PERCENT, TIME

_DELIVERY = either(
    r"lead(?: ?-?times?)?|lt|deliver\w*|ship(?:s|ped|ping|ment)?|d[ie]spatch\w*|turn ?-?around|turn"
    r"|production|produce\w*|manufactur\w+|ready|arriv\w+|eta|etd|aro|ex-? ?(?:works|factory|mill)"
    r"|with you|to you(?:r \w+)?|(?:at|on) your (?:door|dock|site|warehouse)|on site|out the door"
    r"|(?:have|get|need|want|make|send|receive|supply) (?:them|it|these|those|everything|the \w+|¤)"
    r"|(?:goes|go|going|sent) out|available|availability|complet\w+|finish\w*|install\w*|done"
    r"|timeline|needed|required by|drop (?:\w+ )?off|back in stock|build|door to door"
    r"|back-?order\w*|(?<=^ )out|dropped|leaves?|start\w*|begin|commenc\w+|mobili[sz]\w+|go live"
    r"|first collection|reali[sz]ation",
    r"交[期货付]|货期|工期|[发出到送备供提要]货|供[齐完应]|货到|送[到达]|[能可就]以?[发出到交好]"
    r"|发[出走车]|生产|做[好完出]|周期|排[产期单]|完[工成]|到[厂仓库位]|大货|给[你您]们?[发送]"
    r"|安排发|现货|进场|开工|上线|到岗|(?<=§)到(?!账|期)|^到(?!账|期)|^[发出交送]",
)
_CREDIT = either(
    r"net|n|pay|pays|paid|payable|paying|payments?|terms|credit|invoic\w+|eom|settle\w*|account"
    r"|o/a|oa|balance|due|t/t|tt|l/c|end of month",
    r"账期|帐期|月结|票[后到]|付款|结[算账款清]|付清|尾款|余款|[回打]款|承兑|垫资|压款?|欠|[付结]",
)
_OTHER = either(
    r"samples?|proofs?|prototypes?|warranty|guarantee[ds]?|shelf life|storage|notice|contract"
    r"|agreement|returns?|trial|closed?|closes|shut\w*|holidays?|vacation|on leave|away|late"
    r"|delay\w*|behind|ago|old|tooling|set-? ?up|reply|respond|get back|come back|answer|decide"
    r"|think|review|quote (?:you )?(?:in|within)|been|business for|experience|commit\w*|exclusiv\w+"
    r"|claims?|call|store",
    r"样品|打样|寄样|样板|质保|保修|保质|包[换退]|放假|假期|停[产工]|检修|延[误迟期]|晚了|开模|合同"
    r"|合作|经验|[答回]复|考虑|做了|用了|买了|成立",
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
    f"|(?P<other>{_OTHER})|(?P<transit>{_TRANSIT})|(?P<delivery>{_DELIVERY})|(?P<payment>{_CREDIT})"
)
_IS_CREDIT = re.compile(
    r"'? ?(?:net|credit|eom|(?:payment |credit )?terms|account|to pay|end of month|open account"
    r"|(?:from|after|of) (?:the )?(?:date of )?(?:invoice|b/?l))\b(?! ?:? ?§)"
    r"|[之以]?[内后]?的?再?(?:账期|月结|付款|付清|结[算账款清]|承兑|[付结])(?![:是 ]*§|后|方式)"
)
_LEADS_A_NUMBER = re.compile(
    r"(?:(?P<payment>\b(?:net|n/?|payment(?: terms)?|terms)|月结|[账帐]期)|(?P<delivery>lead time"
    r"|交货?期|货期))(?: is| of| are|[是为:= -])*$"
)
_JOINT = re.compile(r" (?:and|with|if|plus|or) |/ ")
_ADDED = re.compile(r"plus|\+|and (?:then |another )|再?加|另加")
_RUSHED = cue(
    r"rush|express|expedit\w+|urgent\w*|repeat|reorders?|subsequent", "加急|急单|返单|翻单"
)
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
    r"|turnaround|dock date|due date|required (?:by|date)|need by",
    r"交[期货付]|[发出到送要]货|送[到达]|[能可就]以?[发出到交](?![给你您票报])|发[出走车]|做[好完]"
    r"|到[厂仓库场位]|[要能就]到|[能就]送|^[到发送](?=\W|$)|进场|开工|上线|到岗|完工"
    r"|给[你您]们?发货?(?![报合图样])",
)
_NO_LABEL = cue(
    r"can|could|will|would|have|need|the|and|but|not|about|within|best|earliest|soonest|least|more"
    r"|than|you|our|that|this|them|takes?|make|looking|say|from|now|then|just|only|for|how|what"
    r"|work|works|fine|offer|manage|stretch|sorry|going",
    r"最[快少多迟晚]|大概|左右|可以|需要|的话|[之以]内|只能|差不多|没问题|给[你您]|我们|这边",
)
_JUST_A_DATE = re.compile(
    r" ?(?:(?:say|so|by|on|about|around|i\.e\.|that is|which is|latest) )*|最[晚迟快早]|大概|预计"
)
_USUAL_CREDIT = (30, 45, 60, 90)
_LONGEST_CREDIT = 366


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
        subject = vocabulary.about(topic) if topic in ("delivery", "payment") else None
        if topic == "transit" and _add_transit(ledger, mention, deliveries):
            continue
        if subject:
            _bind(ledger, mention, subject)
        elif topic == "?":
            about = filter(None, map(vocabulary.about, ("delivery", "payment")))
            ledger.ask(mention, "which issue", *about)
        elif topic != "other" or not (
            mention.name and mention.name.subjects[0].topic not in ("delivery", "payment")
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
            if (topic := mention.name.subjects[0].topic) in (
                "delivery",
                "payment",
            ) and mention.kind in (TIME, None):
                periods.append(_Period(mention, topic))
        elif mention.kind == TIME:
            topic, used = _topic(message, mention, used)
            # Hours that we buy are a quantity.
            if (
                topic in ("delivery", "payment")
                or mention.amount.unit not in message.vocabulary.sold_by
            ):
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
    if mention.name and mention.adjacent and named not in ("delivery", "payment"):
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
    start = message.sentence(mention.place)[0]
    former = message.mentions[mention.index - 1] if mention.index else None
    earlier = next((each for each in periods if each.mention is former and each.topic), None)
    if (
        earlier
        and former
        and (
            former.role not in LIVE
            or (
                "¤" in message.outline[former.end : message.clause(mention.place)[1]]
                and former.place >= start
            )
            or cues.CORRECTING.search(message.outline, former.end, mention.place)
        )
    ):
        return earlier.topic
    heading = message.outline[max(start, former.end if former else 0) : mention.place]
    headed = [each.lastgroup for each in _TOPIC.finditer(heading)]
    if not (former and former.place >= start) and headed and headed[-1] not in ("start", "receipt"):
        return str(headed[-1])
    before = message.sides(mention)[0]
    if mention.role not in LIVE and mention.role != Role.REFUSED:
        return "other"
    if (
        mention.role == Role.PASSING
        or cues.ASIDE_BEFORE.search(before)
        or not _is_unlabelled(message, mention)
    ):
        return "other"
    taken = {each.topic for each in periods if each.mention.role in LIVE}
    asked = {
        each.topic for each in message.vocabulary.terms if each.issue.name in ledger.context.focus
    }
    ours = {
        each.topic
        for each in message.vocabulary.terms
        for figure in within(message.mentions, message.sentence(mention.place))
        if figure is mention
        or figure.role == Role.REFUSED
        or message.clause(figure.place) == message.clause(mention.place)
        if figure.amount
        and figure.kind in (TIME, None)
        and ledger.context.standing.get(each.issue.name) == _days(figure.amount, each)
    }
    deposit = any(
        kept.kind == "deposit" and stretch[0] >= start for stretch, kept in ledger.provisos
    )
    if deposit and re.search(r"(?:remainder|rest|§) (?:in |at |within )?$", before):
        return "payment"
    asked = asked or (ours if "delivery" not in taken else set())
    if asked & {"delivery", "payment"} == {"payment"} and "payment" not in taken:
        return "payment"
    usual = mention.amount and mention.amount.unit == DAY and mention.amount.number in _USUAL_CREDIT
    soon = re.search(r"\b(?:in|within) (?:about )?$", before) or message.outline.startswith(
        "内", mention.end
    )
    credit = (
        "delivery" in taken
        or re.search(r"\b(?:at|on) $", before)
        or (not soon and _is_like_our_credit(ledger, mention))
    )
    if usual and credit and "payment" not in taken:
        return "payment"
    if "delivery" not in taken:
        return "delivery"
    recalled = any(
        each == _days(mention.amount, s)
        for s in message.vocabulary.terms
        if mention.amount and (each := ledger.context.previous.get(s.issue.name))
    )
    return (
        "other"
        if recalled
        or mention.role not in LIVE
        or "payment" in taken
        or not message.vocabulary.about("payment")
        else "?"
    )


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
    years = (
        mention.amount
        and mention.amount.unit
        and mention.amount.number * mention.amount.unit.size >= 180
    )
    label = _NO_LABEL.sub("", f"{_JOINT.split(before)[-1][-30:]} {_JOINT.split(after)[0][:30]}")
    spare = len(re.findall(r"[a-z]{3,}|[^\x00-\x7f]{2}", label))
    return not (years or re.search(r"\bfor (?:the )?$", before)) and spare < (
        3 if label.isascii() else 4
    )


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


def bind_delivery_dates(ledger: Ledger) -> None:
    """A day of delivery is the days from today."""
    message, subject = ledger.message, ledger.message.vocabulary.about("delivery")
    if not (subject and subject.issue.numeric and subject.unit and subject.unit.kind == TIME):
        return
    stated = subject in ledger or any(each.kind == TIME for each in ledger.open())
    for day in message.days:
        if day in ledger.dated or not _is_of_delivery(message, day):
            continue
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
    return not (re.search(_OTHER, words) or _PAST.search(words.replace("be shipped", "")))
