"""What an offer asks for besides its price, however it is worded: work, sums and larger orders."""

from __future__ import annotations

import math
import re

from haggler.dialogue.reader.binding import asides
from haggler.dialogue.reader.binding.charges import denies_a_charge, kind_of_charge
from haggler.dialogue.reader.binding.money import pack_of
from haggler.dialogue.reader.binding.quantities import band_of, is_a_ceiling, lines_near
from haggler.dialogue.reader.binding.quoting import is_a_total, is_for_each
from haggler.dialogue.reader.cues import NEGATIVE, cue
from haggler.dialogue.reader.ledger import A_QUANTITY, ASKED, BOUND, Ledger
from haggler.dialogue.reader.message import LIVE, Mention, Role, within
from haggler.units import MONEY, PERCENT

_PARTY = r"(?:buyer|customer|client|purchaser|supplier|vendor|seller)s?"
_NO_DUTY = (
    r"(?:be|been|have|know|understand|admit|agree|appreciate|see|think|realise|realize|remember"
    r"|say|tell|let|decide|confirm|hurry|act|move|do better|come|go|meet|ask|forgive|excuse|trust"
    r"|believe|get|not|want|like|love|find|save|need|hear|try|look|receive|worry|work with"
    r"|send (?:\w+ ){0,2}(?:po|order))\b"
)
_WORK = (
    r"(?:pay|cover|bear|fund|contribute|provide|supply|arrange|handle|organi[sz]e|install|assemble"
    r"|fit|unload|load|remove|replace|repair|return|store|hold|insure|label|print|lend|train|sign"
    r"|commit|guarantee|take (?:\w+ ){0,3}(?:away|back)|throw in|dispose|sort|send back)"
)
DUTY = cue(
    rf"(?:you|{_PARTY}) (?:(?:will|would|also|just|do) )*(?:must|shall|ha(?:ve|s) (?:got )?to"
    rf"|needs? to|(?:are|is) (?:expected |required )?to) (?!{_NO_DUTY})[a-z]+"
    rf"|^(?:(?:but|and|the|also) )*(?:you|{_PARTY}) (?:(?:will|would|also|to) )*{_WORK}s?"
    r"(?! nothing)"
    rf"|and you (?:(?:will|would|also) )*(?:{_WORK}|deliver to)"
    r"|to be \w+ by you|(?:we|i) (?:would |will )?also (?:want|need|expect|require) (?!to )"
    rf"|(?:need|want|expect|require) you to (?!{_NO_DUTY})[a-z]+"
    rf"|(?:you|{_PARTY}) (?:are|is|will be|would be) (?:responsible|liable)"
    rf"|(?:your|{_PARTY}'?s?) (?:own )?(?:job|responsibility|risk|problem|expense)"
    rf"|(?:is|are) (?:down to|on) you|by (?:the )?{_PARTY}"
    rf"|^(?:but|though|however),? (?:you (?:(?:will|would) )?(?!{_NO_DUTY}|are|can|could|will"
    r"|would|did|do|were|may|might|should|\w+ed\b)[a-z]+|we (?:get|keep|retain))",
    r"(?:[你您贵][们方司]?|[供需买卖甲乙]方|客户)(?:这边|那边)?[也还]?(?:自己|自行|负责|承担|必须"
    r"|(?:得|需要?|须|要)(?:把|给|帮|包|负责|承担|提供|安排|保证|自己|先|出|派|送|配|免费))"
    r"(?!力|看|考虑|算|比|想|决定|定)|[你您][们方]来?[拆拉装卸搬换修收][走好回掉货车]|条件[就只]",
)
_PLUS = re.compile(
    r"(?: each| apiece)?,? ?(?:\+|plus\b|外加|另加) ?(?!(?:we|i|you|it|they|there|free|that)\b)"
    r"(?=[^\W\d])[^§¤,.;\n(]*"
)
_CHARGING = cue(
    r"plus|extra|additional|add\w*|charge\w*|cost\w*|bill\w*|pay|there (?:is|will)|on top"
    r"|separate\w*|for the|(?:every|each) (?:invoice|order|delivery)",
    "[另加收费付]",
)
_PAID_BY_A_SIDE = cue(r"fees?|levy|contribut\w+|funds?|sponsor\w*", "赞助|[^\\W\\d消浪花]费")
_ELSEWHERE = cue(
    r"others?|competitors?|they|their|last|was|were|used to|paid|sav\w+|usually|normally|waiv\w+",
    "别|其他|上次|去年|以前|原来|省|免",
)
_PER_SOMETHING = re.compile(r" ?(?:per |/ ?|一)[^\W\d]")
_OF_THE_ORDER = re.compile(r" o[fn] (?:the |each |every )?(?:invoice|order|total|value|goods)")
_HOLDINGS = cue(
    r"(?:have|got|hold|carry|make|produce|ship|sell|use|buy|supply|did|made|supplied)(?! to)"
    r"(?: (?:about|over|around|some|got))? §|annual\w*|"
    r"per (?:shift|hour)|yearly|later|next|future|last",
    "有§|[做产卖用出]了|能[出做产供]|每[年月天]|一年|以后|后[面续期]|去年|全年",
)


def bind_extras(ledger: Ledger) -> None:
    """Whatever is added to a price, and any sum that is neither a price nor explained."""
    message = ledger.message
    strays = set(ledger.strays)
    prices = {claim.place for line, some in ledger.claims.items() if line.money for claim in some}
    for mention in message.mentions:
        if message.in_a_row(mention.place) and mention not in strays:
            continue
        added = mention.place in prices and _PLUS.match(message.outline, mention.end)
        if added and message.vocabulary.lines:
            stretch = message.outline.index(added[0].lstrip(", "), mention.end), added.end()
            if not (ledger.has_kept(stretch) or ledger.settles(stretch)):
                ledger.note(stretch, kind_of_charge(added[0]))
        clause = message.clause(mention.place)
        charged = _is_charged(ledger, mention) if mention in strays else _is_owed(ledger, mention)
        if charged and not (
            ledger.has_kept((mention.place, mention.end)) or denies_a_charge(message.at(clause))
        ):
            ledger.note(clause, kind_of_charge(message.at(clause)), mention)


def _is_charged(ledger: Ledger, mention: Mention) -> bool:
    message, amount = ledger.message, mention.amount
    before, after = message.sides(mention)
    sentence = message.outline[message.sentence(mention.place)[0] : mention.place]
    if not amount or mention.role not in LIVE:
        return False
    if is_a_total(sentence, "", 8) or math.isclose(amount.number, ledger.order_value() or 0):
        return False
    charging = bool(_CHARGING.search(before + after))
    if mention.kind == MONEY:
        return charging or mention.role != Role.PASSING
    rate = is_for_each(message, mention) or _PER_SOMETHING.match(after) or "每" in before[-3:]
    # A round sum after a label, as in "cutting forme 180".
    labelled = re.search(r"[^\W\d]{2}[ :]*$", before) and not after.strip(" ,.;\n")
    round_sum = amount.number % 5 == 0 and 0 < amount.number < (ledger.order_value() or 0) / 4
    return charging or bool(rate or (labelled and round_sum and mention.role != Role.PASSING))


def _is_owed(ledger: Ledger, mention: Mention) -> bool:
    """A sum that was passed over as a remark, though its clause has someone pay it."""
    message = ledger.message
    if not message.vocabulary.lines:
        return False
    if mention.kind == PERCENT and mention.role in LIVE and not mention.change:
        loose = ledger.fates.get(mention) not in (BOUND, ASKED)
        return loose and bool(_OF_THE_ORDER.match(message.outline, mention.end))
    if mention.kind != MONEY:
        return False
    remark = mention.role == Role.ASIDE or (
        mention.role == Role.PASSING and ledger.fates.get(mention) == BOUND
    )
    clause = message.clause(mention.place)
    words = message.at(clause)
    included = any(clause[0] <= at < clause[1] for some in ledger.included.values() for at in some)
    return bool(remark and _PAID_BY_A_SIDE.search(words)) and not (
        included or _ELSEWHERE.search(words) or within(message.items, clause)
    )


def bind_larger_orders(ledger: Ledger) -> None:
    """A quantity above ours is a minimum, unless it is of stock, output or other orders."""
    message = ledger.message
    ours = {line.quantity for line in message.vocabulary.lines}
    for mention, met in ledger.quantities.items():
        if ledger.fates.get(mention) != A_QUANTITY or message.in_a_row(mention.place):
            continue
        before, after = message.sides(mention)
        ruled_out = is_a_ceiling(before, after) and NEGATIVE.search(before + after)
        if (met and not ruled_out) or not mention.amount or mention.amount.number in ours:
            continue
        lines, clause = lines_near(message, mention.place), message.clause(mention.place)
        if len(lines) > 1:
            lines = [line for line in lines if line.sold_by == mention.amount.unit] or lines
        band = band_of(message, mention, lines[0]) if len(lines) == 1 else None
        size = band and (band.least or band.most)
        if not (size and size > (lines[0].quantity or math.inf)):
            continue
        words = f"{before}§{after}"
        counted = mention.amount.unit or is_a_ceiling(before, after)
        other = asides.STOCK.search(words) or _HOLDINGS.search(words) or "?" in after
        if counted and mention.role in (*LIVE, Role.REFUSED) and not other:
            packed = mention.amount.per and not pack_of(message, mention)
            if not (packed or ledger.has_kept(clause)):
                ledger.note(clause, "minimum", mention)
