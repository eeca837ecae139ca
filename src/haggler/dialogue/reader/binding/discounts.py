"""Whether the prices beside a discount come before it or after it."""

from __future__ import annotations

import re

from haggler.dialogue.reader.cues import cue, either
from haggler.dialogue.reader.ledger import Claim, Ledger
from haggler.dialogue.reader.message import Mention, Message, Role, within
from haggler.dialogue.reader.vocabulary import Subject
from haggler.units import PERCENT

LIST_PRICE = cue(
    r"list(?:s|ed)?|pricelist|rrp|msrp|catalog\w*|retail\w*|standard|regular|normal\w*|usual\w*"
    r"|published|books?|gross|sticker|rate card|before (?:the |your )?discount",
    r"[原标面表牌]价|(?:目录|官网|零售|指导|折前)价|挂牌|价[目格]表",
)
_DISCOUNT = cue(
    "discount(?:s|ed)?|reduction(?! in (?!pric))|allowance(?! for)", "折扣|优惠|下浮|让利"
)
# A rebate may be paid back later, so it is a discount only beside list prices.
_REBATE = cue("rebate|deducted", "返利|返点|扣点")
_SHARE_LEFT = re.compile(rf"折(?!扣)| of (?:the |our )?{LIST_PRICE.pattern}")
# Each trade has its own name for the list, and a discount gives it: "jobber less 30%".
_NAMES_THE_LIST = re.compile(
    r"([a-z]{4,})(?: prices?)? (?:less|minus) §|§ (?:off|below|under) (?:the |our )?([a-z]{4,})"
)
# The "list" of "15% off list" says nothing of the figure that comes next.
_OF_THE_DISCOUNT = re.compile(
    r"§ (?:off|below|under|of|discount)(?: (?:on|from|off|of|the|our))* \w+"
    r"|\w+(?: prices?)? (?:less|minus) (?=§)|\w+ (?:\w+ )?discount|[^\W\d]{2,3}(?=[的打]|下浮)"
    r"|(?:standard|regular|normal|usual) (?!pric|rate|list|is|§)",
)
_POINTS_AHEAD = re.compile(
    r" (?:off|discount)(?: o[nf])? (?:all )?(?:these|the following|(?:the )?(?:prices )?below)"
)
_SAID_OF_THEM = re.compile(
    r"(?: each|,? \(?(?:these|those|that|which) (?:are|is)(?: the| our)?|, ?(?:这|以上)都?是)? ?\(?"
    rf"{LIST_PRICE.pattern}(?! ?(?:price )?(?:is |of |was )?§)"
)
_TAKEN_OFF = cue(r"already|applied|includ\w+|reflect\w*|(?:is|are) after|net of", "已经?|[折惠]后")
_STILL_TO_COME = re.compile(r"\b(?:is|are|all) before (?:\w+ ){0,2}$")
_RESULT = re.compile(
    either(
        r"so|now|new|net|nett?s|after|makes?|making|brings?|bringing|takes?|taking|puts?|gives"
        r"|comes?|works? out|lands?|leaves|to|that is|i\.e|already|applied|includ\w+|reflect\w*"
        r"|discounted|revised|final|with|your (?:price|cost)|for you|you pay|=|->|→",
        "[折惠完]后|打完|下来|就是|也就|即|等于|合|已|到手|实[收付价]|现[在价]|给[你您]§",
    )
)


def is_the_share_left(after: str) -> bool:
    """Both "九折" and "90% of list" say what is left to pay."""
    return bool(_SHARE_LEFT.match(after))


def is_a_discount(message: Message, mention: Mention) -> bool:
    """Whether a percentage is said to be one, anywhere in its clause."""
    if mention.kind != PERCENT or not message.vocabulary.lines:
        return False
    words = "§".join(message.own_sides(mention))
    listed = _REBATE.search(words) and LIST_PRICE.search(message.prose)
    return bool(listed or _DISCOUNT.search(words))


def is_before_discount(ledger: Ledger, line: Subject, discount: Mention) -> bool:
    """Whether the one price that the message gives for a line is only its list price."""
    message, claims = ledger.message, ledger.claims.get(line, [])
    if len(claims) != 1 or discount.change >= 0 or discount.kind not in (PERCENT, None):
        return False
    place = claims[0].place
    own = within(message.mentions, (place, place + 1))
    if not own or own[0].change or ledger.listed.get(line, claims[0].value) != claims[0].value:
        return False
    before, after = message.sides(discount)
    if discount.place > place and _TAKEN_OFF.search(f"{before}§{after}"):
        return False
    if own[0].role == Role.USUAL or _STILL_TO_COME.search(before):
        return True
    if discount.place < place and _POINTS_AHEAD.match(message.outline, discount.end):
        return True
    start, end = message.sentence(place)
    sums = [each for each in within(message.mentions, (place, end)) if not each.change]
    if any(_SAID_OF_THEM.match(message.outline, each.end) for each in sums):
        return True
    lead = _OF_THE_DISCOUNT.sub(" ", message.outline[max(start, place - 200) : place])
    cues = [*LIST_PRICE.finditer(lead)]
    if named := _NAMES_THE_LIST.search("§".join(message.sides(discount))):
        cues += re.finditer(rf"\b{named[1] or named[2]}(?= (?:price )?(?:is|on|for)\b|:)", lead)
    return any(not _RESULT.search(lead, each.end()) for each in cues)


def is_after_discount(ledger: Ledger, line: Subject, claim: Claim, discount: Mention) -> bool:
    """Whether anything shows that a price which follows a discount has it taken off already."""
    message, former = ledger.message, ledger.context.previous.get(line.issue.name)
    if former or line in ledger.listed or len(ledger.claims[line]) > 1:
        return True
    start = max(message.clause(discount.place)[0], claim.place - 300)
    return bool(_RESULT.search(message.outline, start, message.clause(claim.place)[1]))
