"""Figures that count something other than a term: years, models, staff, stock."""

from __future__ import annotations

import re

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.ledger import Ledger
from haggler.dialogue.reader.message import Mention, Message
from haggler.units import MEASURES, MONEY, TIME

STOCK = cues.cue(
    r"in stock|on hand|available|left|remaining|capacity|output|sold|shipped|samples?|spares?|free"
    r"|a (?:day|week|month|year)",
    r"库存|现货|产能|[日月年]产|样品|还[有剩]|送|能[出做产供]§",
)
NOUN = re.compile(
    r" (?!(?:and|with|for|each|per|but|then|not|the|more|less|would|will|only|from|instead|off"
    r"|total|works|thanks|though|too|rather|maybe|you|that|this|its|are|was|does|can|could"
    r"|about|around|just|least|most|than|plus|yes|fine|sure|well|cash|firm|net|delivered|including"
    r"|excluding|obo|ono|tops|max|final|flat|even|now|today|tonight|tomorrow|right|all|apiece|take"
    r"|please|mate|bro|man|deal|fob|exw|cif|ddp|dap|shipped|sounds?|seems|upfront|when|provided"
    r"|best|last)\b)[a-z]{3}"
)
GLUED = re.compile(r"(?!ish|x\b)[a-z]{1,3}(?:\b|\d)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_OF_A_YEAR = re.compile(r"\b(?:in|until|by|since|the|our|a|from|for|of|q§|fy) ?$")
_LABEL = re.compile(
    r"\b(?:grade|class|type|level|phase|line|row|lot|batch|tier|rev|revision|no|week|day|shift|zone"
    r"|bay|dock|gate|unit|floor|plan|package|series|gen|mark|size|q|option|alternative"
    r"|(?:(?!today)\w+day|tomorrow|#) (?:at|around|by))[ :]*$|方案$"
)
_SIZE_OF = re.compile(
    r"[层色种类批次号楼岁点寸码度倍级瓦伏家人折遍趟轮丝目芯孔头]|款(?!到)|[毫厘][米升]|公分|材质"
    r"|不锈钢"
)
_OTHER_BUSINESS = cues.cue(
    r"invoice (?:no|#|number|\w*§?\w* ?for)|records? show|outstanding|overdue|owe[ds]?"
    r"|credit (?:note|limit)|refund\w*|statement|turnover|revenue|insured|liability|invested|spent",
    r"欠款|对账|退款|发票已|货款还|额度|注册资[本金]|营业额|想?当年|前几?年|那会儿?|炒到",
)
_BACK_TO_THE_OFFER = cues.cue(
    "but|so|now|today|price|offer|can do|each", "现在|这次|但|今[年天]|单价|报价|给[你您]"
)
_SAVING = re.compile(
    r"(?:\b(?:sav(?:e|es|ing|ings)|los(?:e|es|ing)|margin|profit)\b(?: \w+){0,4} "
    r"|(?:省|赚|亏|利润)[^§]{0,4})$"
)
# An old bill, or something that is on its way already, has periods that are no terms.
_UNDER_WAY = cues.cue(
    r"overdue|past due|unpaid|outstanding|(?:is|are) (?:now )?§ (?:behind|late|old)"
    r"|tracking|waybill|awb|parcel|posted|mailed|in the (?:post|mail)|went out|on (?:its|their"
    r"|the) way|(?:sent|shipped|dispatched|couriered|left)(?: \w+){0,4} (?:today|yesterday"
    r"|this morning|last night)|(?:last|previous) (?:order|delivery|shipment|batch|invoice)",
    r"逾期|[拖所]?欠[款了]|超期|还没[付结到]|单号|运单|已经?(?:寄|发[出了])|[寄发](?:出去?)?了"
    r"|在路上|上一?[批单]",
)
_OF_THIS_ORDER = cues.cue(
    r"lead time|net §|terms|(?:this|new|next|your|the|main|full) (?:order|run|rfq)|production|bulk"
    r"|this time|(?:i|we) (?:can|could|need|want)"
    r"|delivery (?:is|would|will|in)",
    r"交期|货期|账期|月结|大货|这[批次单]|新订?单|下单|交货|做到",
)
_LONGEST_IN_HOURS = 168
_TIME_TO_ANSWER = re.compile(r"(?:\b(?:give|allow) me|给我|等我|容我) ?$")
_ANSWERING = cues.cue(
    r"(?:come|get|be) back|revert|numbers|answer|check|quote|think|let you know",
    "[答回]复|报价|[算问想]一?[下算问想]|考虑|商量",
)
_PAPERWORK = re.compile(
    r"\b(?:checks?|application|approval|audit|onboarding|paperwork|registration)(?: \w+){0,2} "
    r"takes? (?:\w+ ){0,2}$|(?:审批|审核|开户|走流程)[^§]{0,4}$"
)
# A figure that is said of something with a name of its own: "the euro is at §", "煤价涨到§".
_OF_ANOTHER_THING = re.compile(
    r"^ ?(?!.*\b(?:pric\w+|offer|quote|bid|rate|cost|number|figure|best|lowest|final|floor|limit"
    r"|budget|total|it|that|this|they|these|those|we|i|you|my|our|mine|ours|yours|here|which)\b)"
    r"(?:[a-z]+ ){1,4}(?:(?:is|are) (?:now |back )?(?:at|up to|down to|trading at)|hit|reached"
    r"|(?:closed|opened|traded|trades) at|(?:rose|fell|jumped|climbed|went up|gone up) to) $"
    r"|^ ?(?!.*(?:[我你您¤]|[单报]价|价格|现在|只能|最多))[^\W\d]+[涨跌飙]到了?$"
)


def set_aside_periods(ledger: Ledger) -> None:
    """Periods that are not proposed: an engine's hours, a bill's age, a parcel's transit."""
    message = ledger.message
    periods = [each for each in ledger.open() if each.kind == TIME and not each.cited]
    if not (periods and message.vocabulary.lines):
        return
    under_way = _UNDER_WAY.search(message.prose)
    priced = under_way and any(
        each.amount
        and (each.amount.per or "." in each.text or each.kind == MONEY)
        and not reason_against_a_price(message, each)
        for each in ledger.open()
    )
    for mention in periods:
        amount = mention.amount
        if not amount or amount.unit in message.vocabulary.sold_by:
            continue
        before, after = message.sides(mention)
        sentence = message.at(message.sentence(mention.place))
        if (_TIME_TO_ANSWER.search(before) and _ANSWERING.search(sentence)) or _PAPERWORK.search(
            before
        ):
            ledger.set_aside(mention, "the time that an answer takes")
        elif re.match(r"能[出做产供]§", after):
            ledger.set_aside(mention, "a rate of output")
        elif amount.unit == MEASURES["hour"] and amount.number > _LONGEST_IN_HOURS:
            ledger.set_aside(mention, "hours of use")
        elif (
            under_way
            and not _OF_THIS_ORDER.search(f"{before}§{after}")
            and (not priced or _UNDER_WAY.search(sentence))
        ):
            ledger.set_aside(mention, "a period of other business")


def reason(message: Message, mention: Mention) -> str:
    """Why a figure is no term, if it is none."""
    before, after = message.sides(mention)
    if _YEAR.fullmatch(mention.text) and re.search(r"\b(?:in|until|by) $", before):
        return "a year"
    counts = cues.ASIDE_AFTER.match(after) or cues.ASIDE_BEFORE.search(before)
    return "it counts something else" if counts else ""


def reason_against_a_price(message: Message, mention: Mention) -> str:
    """A bare figure is held to more than a sum of money, since most such count other things."""
    if message.in_a_row(mention.place) or mention.cited or not mention.amount:
        return ""
    before, after = message.sides(mention)
    start = message.sentence(mention.place)[0]
    earlier = message.outline[max(start, mention.place - 60) : mention.place]
    if _OTHER_BUSINESS.search(_BACK_TO_THE_OFFER.split(earlier)[-1]):
        return "a sum from other business"
    # "Single wall is at $1.15" may well be a quote.
    quoted = not (mention.bare or mention.amount.per) and before.endswith(("is at ", "are at "))
    if _OF_ANOTHER_THING.search(before) and not quoted:
        return "the price of something else"
    if cues.LATER_ON.search(before):
        return "a price for some later time"
    if _SAVING.search(before):
        return "a saving that is claimed"
    if not mention.bare or mention.amount.per:
        return ""
    if found := reason(message, mention):
        return found
    if GLUED.match(after) or _LABEL.search(before) or _SIZE_OF.match(after):
        return "a code or a size"
    if "." in mention.text:
        return "it counts something else" if cues.PLURAL_NOUN.match(after) else ""
    if _YEAR.fullmatch(mention.text) and _OF_A_YEAR.search(before):
        return "a year"
    counts = NOUN.match(after) or re.match(r"-[a-z]| of\b", after)
    return "it counts something else" if counts and not cues.OFFERED_AFTER.match(after) else ""
