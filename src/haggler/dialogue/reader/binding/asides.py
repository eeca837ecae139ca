"""Figures that count something other than a term: years, models, staff, stock."""

from __future__ import annotations

import re

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.message import Mention, Message

STOCK = cues.cue(
    r"in stock|on hand|available|left|remaining|capacity|output|sold|shipped|samples?|spares?|free"
    r"|a (?:day|week|month|year)",
    r"库存|现货|产能|[日月年]产|样品|还[有剩]|送",
)
NOUN = re.compile(
    r" (?!(?:and|with|for|each|per|but|then|not|the|more|less|would|will|only|from|instead|off"
    r"|total|works|thanks|though|too|rather|maybe|you|that|this|its|are|was|does|can|could"
    r"|about|around|just|least|most|than|plus|yes|fine|sure|well|cash|firm|net|delivered|including"
    r"|excluding|obo|ono|tops|max|final|flat|even|now|today|tonight|tomorrow|right|all|apiece|take"
    r"|please|mate|bro|man|deal|fob|exw|cif|ddp|dap|shipped|sounds?|seems|upfront|when|provided"
    r"|best|last)\b)[a-z]{3}"
)
GLUED = re.compile(r"(?!ish|x\b)[a-z]{1,3}\b")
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
