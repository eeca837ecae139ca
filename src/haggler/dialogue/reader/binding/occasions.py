"""What a period or a date may be about, other than delivery.

Beside a price, one that nothing here explains is the lead time, whatever its verb. People date all
sorts of things, so a remark of its own must also touch on the goods or their journey.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from haggler.dialogue.reader.binding.asides import reason_against_a_price
from haggler.dialogue.reader.cues import cue, either
from haggler.dialogue.reader.message import LIVE, Mention, Message, Stretch, within
from haggler.units import MONEY

OTHER_MATTERS = either(
    r"samples?|proofs?|prototypes?|warranty|guarantee[ds]?|shelf life|storage|notice|contract"
    r"|agreement|returns?|trial|closed?|closes|shut\w*|holidays?|vacation|on leave|away|late"
    r"|delay\w*|behind|ago|old|tooling|set-? ?up|reply|respond|get back|come back|answer|decide"
    r"|think|review|quote (?:you )?(?:in|within)|been|business for|experience|commit\w*|exclusiv\w+"
    r"|claims?|call|store",
    r"样品|打样|寄样|样板|质保|保修|保质|包[换退]|放假|假期|停[产工]|检修|延[误迟期]|晚了|开模|合同"
    r"|合作|经验|[答回]复|考虑|做了|用了|买了|成立",
)
# These tell against delivery even in a few words.
SURELY_ELSE = cue(
    r"lasts?|look (?:\w+ )?over|mull|consider|spent|took|worth of|your mind|defects?|damaged?"
    r"|(?:stock|hold|keep) (?:them|it) for",
    r"[这近前过]去?§|[够能可][^§,]{0,4}[用放存]|[涨跌]|出差|想想|质量|撑",
)
_THE_PAST = either(
    r"was|were|had|did|went|sent|came|got(?! to)|sold|made (?:these|them|it)|since|already|past"
    r"|(?:ha(?:ve|s)|i|we) (?:\w+ )?(?!need)\w+(?:ed|en)|dated|earlier|yesterday|so far",
    r"已经|上[次批回个]|去年|以来|[^完好到]了(?![,. ]|$)|过[,. ]?$",
)
_THE_PRICE = either(
    r"pric\w+|quot\w+|offers?|rates?|valid\w*|holds?|held|expir\w+|good (?:for|through)|firm|fixed"
    r"|lock\w*|reserv\w+|ris(?:e|es|ing)|increas\w+|go(?:es|ing)? (?:up|down)|changes?|market|sale"
    r"|promo\w*|discount|special|deal|ends?|budget|costs?|tariffs?|surcharge",
    r"价|有效|行情|活动|优惠|保留|留[到给]|截止|预算",
)
_PAPERWORK = either(
    r"pa(?:y|id|ying|yments?)|money|invoic\w+|bill\w*|deposit|credit|balance|due|po|paperwork"
    r"|(?<!the )(?<!your )(?<!whole )(?<!full )order\w*|confirm\w*|sign\w*|approv\w+|decision"
    r"|artwork|drawings?|details|photos?|pictures?|figures|numbers|specs?|certificates?|audit\w*"
    r"|cancel\w*|refund\w*|report\w*|rfq|tender|bids?|deadline",
    r"[付打回汇结]款|[付结钱]|下单|确认|签|[定订]|开票|发票|图纸|资料|审|退|标",
)
_PEOPLE = either(
    r"know|hear|check|ask|tell|talk|speak|chat|discuss|meet\w*|visit\w*|see|show|ring|phone|e-?mail"
    r"|text|write|follow|touch|update|chase|(?:drop|stop|come|pop|swing) (?:by|in|over)|office"
    r"|off|back|leave|trip|travel\w*|fair|expo|town|boss|manager|colleague|free|busy|i am|sorry"
    r"|thanks?|give (?:me|us)|(?:re)?open\w*|launch\w*|mov(?:e|es|ing)|event|season|stocktake"
    r"|suits?|# at [§#]|morning|afternoon|lunch",
    r"拜访|见面|面谈|聊|联系|电话|消息|通知|回来|上班|开会|请假|休息|老板|领导|经理|看|试|问|开业"
    r"|开工|[上下中]午|过[去来]|过年|春节|展会|搬",
)
_A_SPELL = either(
    r"every|each|per|daily|weekly|monthly|times|twice|once|until|till|through|between|from #"
    r"|after #|as of|effective|§ an? (?:day|week|month|year)|(?:for|over|first|next) (?:the )?§"
    r"|runs?(?= (?:the|our|§))|shifts?|keeps?|cur(?:e|es|ing)|dr(?:y|ied)|aged|tested|use|life"
    r"|cover\w*|support|fresh|if|unless|otherwise|not|never",
    r"每|§[1一]|[#§]起|以?后[,. ]?$|一直|连续|保|存|用|如果|要是|的话|否则|[不没]",
)
_EXPLAINS = re.compile(
    "|".join(
        (OTHER_MATTERS, SURELY_ELSE.pattern, _THE_PAST, _THE_PRICE, _PAPERWORK, _PEOPLE, _A_SPELL)
    )
)
_THE_GOODS = cue(
    r"¤|them|they|these|those|goods|everything|(?:the|whole|full|your) (?:lot|order|run|batch|job)"
    r"|(?:at|in|into|on|to) (?:your|our|the) (?!area|region|side|end|part)[a-z]+|here|there"
    r"|(?:to|with|for) (?:you|us)|trucks?|lorry|vans?|driver|wheels|containers?|vessel|loads?"
    r"|(?:un)?load\w+|land\w*|bring\w*|collect\w*|pick\w* ?up|haul\w*|tipped|crew|allow|figure on"
    r"|(?:all|in) (?:told|total)",
    r"¤|[到进][你您我]|[货车拉卸赶]|运[到过]|搞定|全部|出来|弄好",
)
_NEXT_THOUGHT = re.compile(r" (?:and|with|so) (?!you\b|us\b)|[:/]")
_A_PARCEL = cue(r"samples?|swatch(?:es)?|parcel|catalogue|brochure", r"样[品板本]|寄样|包裹")
_ARRIVING = cue(r"arriv\w+|reach\w*|with you|(?:get|have|receive) (?:it|them)|eta", "到")
_THE_ORDER = cue(
    r"¤|bulk|order|production|goods|lead|deliver(?:y|ies)|rest|ship\w*",
    r"¤|大货|[交货]期|[交发出供]货|订单|下单|生产",
)


def is_of_a_parcel(message: Message, place: int) -> bool:
    """Whether a sentence that speaks of a sample is still on that subject at a place."""
    parcels = list(_A_PARCEL.finditer(message.outline, message.sentence(place)[0], place))
    since = (parcels[-1].end(), message.clause(place)[1]) if parcels else None
    return bool(
        since
        and _ARRIVING.search(message.outline, *since)
        and not _THE_ORDER.search(message.outline, *since)
        and not any(_prices(message, message.sentence(place)))
    )


def is_unexplained(message: Message, place: int, end: int) -> bool:
    """Whether the words around a period or a date, in a quote, give it no other sense."""
    start, stop = message.clause(place)
    before = _NEXT_THOUGHT.split(message.outline[max(start, place - 90) : place])
    after = _NEXT_THOUGHT.split(message.outline[end : min(stop, end + 60)])[0]
    # What stands before a colon, or before an "and" with no verb after it, still governs.
    own = before[-1] if len(before[-1].split()) > 2 else " ".join(before[-2:])
    words = own + ("§" if message.outline[place] == "§" else "#") + after
    if "?" in words or _EXPLAINS.search(words.replace("see them", "have them")):
        return False
    prices = _prices(message, message.sentence(place))
    # Chinese runs remarks of all kinds together in one sentence.
    listed = any(prices) and message.outline[place] == "§" and words.replace("§", "").isascii()
    return bool(listed or _THE_GOODS.search(words)) and quotes_a_price(message)


def quotes_a_price(message: Message) -> bool:
    return any(_prices(message, (0, len(message.outline))))


def _prices(message: Message, stretch: Stretch) -> Iterator[Mention]:
    for each in within(message.mentions, stretch):
        if each.role in LIVE and (
            each.kind == MONEY or (each.bare and not reason_against_a_price(message, each))
        ):
            yield each
