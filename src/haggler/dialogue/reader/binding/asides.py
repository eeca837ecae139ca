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
    r"|bay|dock|gate|unit|floor|plan|package|series|gen|mark|size|q|option|alternative)[ :]*$|方案$"
)
_CHINESE_NOUN = re.compile(r"[层色款种类批次号楼岁点寸码度倍级瓦伏家人折遍趟轮]")


def reason(message: Message, mention: Mention, strict: bool = False) -> str:
    """Why a figure is no term, if it is none. `strict` holds a bare whole number to more."""
    before, after = message.sides(mention)
    if _YEAR.fullmatch(mention.text) and re.search(r"\b(?:in|until|by) $", before):
        return "a year"
    if cues.ASIDE_AFTER.match(after) or cues.ASIDE_BEFORE.search(before):
        return "it counts something else"
    if not strict or (mention.amount and mention.amount.per):
        return ""
    if GLUED.match(after) or _LABEL.search(before):
        return "a code or a size"
    if "." in mention.text:
        return ""
    if _YEAR.fullmatch(mention.text) and _OF_A_YEAR.search(before):
        return "a year"
    counts = NOUN.match(after) or _CHINESE_NOUN.match(after) or re.match(r"-[a-z]| of\b", after)
    return "it counts something else" if counts and not cues.OFFERED_AFTER.match(after) else ""
