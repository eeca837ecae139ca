"""Whatever else an offer hangs on, kept in the writer's words."""

from __future__ import annotations

import re
from itertools import pairwise

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding import duties
from haggler.dialogue.reader.binding.charges import denies_a_charge
from haggler.dialogue.reader.cues import cue
from haggler.dialogue.reader.judging import judge, of_clause
from haggler.dialogue.reader.ledger import ASKED, BOUND, IN_A_CONDITION, Ledger
from haggler.dialogue.reader.message import LIVE, Message, Role, Stretch, within
from haggler.units import PERCENT, TIME

# A condition that binds nobody, or that is no more than "if you agree".
_IDLE = cue(
    r"questions?|quer(?:y|ies)|let (?:me|us) know|(?:anything|something) else"
    r"|(?:further|more) (?:info\w*|details)|if (?:so|not|any|needed|necessary|required|possible"
    r"|applicable|helpful|useful|interested|only|ever)|if (?:that|this|it|these|those|the (?:above"
    r"|price|terms|quote|offer)|everything|all|§)(?: \w+){0,3} (?:works?|helps?|suits?|ok|alright"
    r"|acceptable|fine|good|interests?|agreeable|easier|useful|sense|right|available)"
    r"|if you(?: (?:would|are|still|really|do|so))* (?:like|wish|prefer|agree|happy|interested|ok"
    r"|keen|accept|ask me|want(?= ?(?:$|[^a-z ])| (?:it|them|to (?:proceed|go ahead|order|discuss"
    r"|talk|chat)))|serious|not mind(?! (?:an?|the|some|it|them))|ready)|if (?:i|we) (?:may"
    r"|am honest|can|could|had|were|hear)|if you (?:can|could|will|would)(?= ?(?:$|[^a-z ]))|(?:see"
    r"|know|check|ask|wonder\w*|sure|confirm|advise|me|us|as|even|sorry|apologies|what) if",
    r"有(?:任何|什么|其他|别的)?(?:问题|疑问|需要|需求)|如有|[可行]以?的话|合适|没问题|方便|不介意"
    r"|觉得|需要的话|[^不]要的话|诚心|有兴趣|同意的话|接受的话|这样的话|不然的话|不行的话|的话就算",
)
_OPTIONAL = cue(
    r"if you(?: \w+)? (?:need|want|require|prefer|like)|(?:can|could|happy to) (?:also )?(?:send"
    r"|provide|arrange|share)",
    r"如需|如果?[你您]?们?需?要|可以?(?:提供|寄|安排)",
)
# Provisos that come with no "if".
_STIPULATING = cue(
    r"while (?:stocks?|supplies) lasts?|first come|prior sale|non-? ?(?:refundable|returnable"
    r"|cancell?able)|ncnr|no (?:returns|refunds|cancellations?)|(?:sold )?as[ -]is|as seen|(?:first"
    r"|initial|trial) orders? only|(?:new|first.time) customers only|cash only|only (?:valid"
    r"|applies|apply|holds?|available|good) (?:for|on|with|to|when)|(?:may|might|can|could"
    r"|will) (?:be )?(?:change|vary|adjust\w*|revis\w+|fluctuate)|reserve the right|(?:tied|linked"
    r"|indexed|pegged) to|over-? ?(?:run|/ ?under)s?|overs|(?:quantity|qty) tolerance|\+/-|±|(?:you"
    r"|suppliers?|vendors?) must(?! be| have| know| understand)"
    r"|(?:you|buyer|customer) (?:must|(?:will |would )?(?:need|have) to"
    r"|to) (?:\w+ )?(?:supply|provide|sign|commit|arrange|unload|take|order|buy|return|cover)"
    r"|requires? an? |assumes|minimum (?:of )?(?:an? )?§ (?:term|contract|period)|(?:annual|yearly"
    r"|blanket|§) (?:\w+ )?(?:contract|commitment|agreement)|exclusiv\w+|(?:all|whole|full|entire"
    r"|complete) (?:\S+ )?(?:lines|items|package|order) (?:only|(?:are |is |being )?(?:ordered"
    r"|awarded|placed))|ordered together|all or nothing|substitut\w+|equivalent (?:brand|product"
    r"|part|model)|on consignment|sale or return"
    r"|refurbished|b-? ?grade|seconds|(?:on|in|for|with) (?:an? |the )?(?:lighter"
    r"|thinner|cheaper|lower|different|older|smaller) [a-z]+|ex-?(?:display|demo)|short.dated"
    r"|best.before|(?<!no deposit )(?<!not )(?<!as )(?<!if )required (?:before|with|prior)"
    r"|to be (?:supplied|provided)|(?:reviewed|revised|adjusted|indexed) (?:each|every|annually"
    r"|monthly|quarterly|in line)",
    r"售完[即为]止|寄售|代销|先到先得|不退不?换|概不退|仅限(?:首|新|本)|限首单|随行就市"
    r"|[随按根]据?.{0,8}(?:浮动|调整|波动)|以(?![这本此上])[^,]{1,12}为准|溢短装|整单"
    r"|[需须得要]要?先?签|独家|一起[下订拿买]|不单卖|不拆单|替代|只能(?:送|发|给你?发)"
    r"|先[拿试].{0,8}试|不[可能得](?:取消|退)|处理[品货]|瑕疵|划痕|[老旧]批次|临期|尾货|二等品|翻新"
    r"|需[你您贵].{0,3}提供|自备",
)
# A swap, or a sum in parts, has no one price.
_NOT_ALL_IN_MONEY = re.compile(
    r"\b(?:(?:trade|swap)(?: you| it)?(?: for)? (?:an?|my) [^.§]*(?:\+|plus|and) §|§ (?:\+|plus"
    r"|and) (?:an?|my) [^.§]*(?:trade|swap)|§ (?:plus|and|\+) my )|§ (?:now|today),? (?:and |then "
    r"|\+ )+(?:another |the other )?§ (?:next|later|in|on|at|when|after)|先[给付]§.{0,8}(?:下个?月"
    r"|以后|剩下的?)再?[给付]§|\badd (?:those|these|them|the two|both) (?:together|up)\b"
)
_AND = re.compile(
    r" and (?=you |we |i |the |also |[a-z]+ (?:the|an?|us|me|our|your|it|them) )|并且?|而且"
    r"|还[要得]"
)
_SURE_OF_A_CATCH, _SURE_BESIDE_A_TERM, _SURE_AFTER_BUT = 0.85, 0.7, 0.3
_ABOUT_THE_RANGE = cue(r"(?:i|we) (?:only )?(?:sell|stock|carry|make)", "只做|只卖")
_QUALIFYING = re.compile(r" ?you (?:qualify for|(?:are|would be|will be) on) (?:our|the) ")
_NO = cue("no", "没有")
_EXCEPT = cue("except|apart from|other than", "除了")
_OF_THE_DEAL = cue(
    r"you|your|we|our|i|my|they|them|it|order\w*|paid|pay\w*|all|both|there|goods|stock|the \w+"
    r"|this|that|an?|he|she|everything|¤|§|#|\w+ed|no|nobody|none|nothing|neither"
)
_POINTS_BACK = cue(
    r"pric\w+|offer|quot\w+|rates?|(?:that|this) (?:is|holds|applies|only)|only|valid|applies|deal"
    r"|assum\w+|terms|^(?:but )?(?:if|unless)[^,]*$",
    r"价|这个|仅|才|前提|[需须得]",
)
# "Unless we get closer on price, I may walk away" is about the talks, and not about the offer.
_URGING = cue(
    r"(?:get|come|move|getting) (?:any )?closer|walk(?:ing)? away|(?:go|look) elsewhere",
    r"靠近|让步|放弃|谈不成|找别家",
)
_BUT = cue(
    "but|however|though|only thing|one thing|catch|caveat|note that|please note|mind you",
    "但是?|不过|可是|只是|就是得|另外|注意",
)
_DEMANDING = cue(
    r"need|needs|must|have to|has to|(?:that|this|it) is (?:for|the #|with|on|only)|require\w*|only"
    r"|want|expect|you (?:will|would)|not (?:\w+ ){1,2}(?:fewer|less|under|below|until|without)",
    r"得|要|须|需|只能|才|限",
)
_FIRM = cue(
    r"(?:best|lowest|final|far|low) |price|answer|know|decision|hear|honest|say|check|margin|move"
    r"|think|lower|quality|to (?:tell|mention)",
    r"不能再|底价|最低|质量|品质|利润|要快|尽快|抓紧|觉得|值得|不要|主要|重要",
)
_WITHHELD = cue(
    r"rebate|deduct\w*|ret(?:ention|ain\w*)|withh\w+|hold back|holdback|charge\w*|fee|penalt\w+"
    r"|interest|commission|levy|uplift|premium|add\w*|tolerance on|indexation",
    r"扣|留|质保金|保证金|返|佣金|手续费|贴息|罚|加|损耗",
)
_CONSEQUENCE = re.compile(
    r"(?<=[a-z§¤#] )(?:then |(?:i|we) (?:can|could|will|would|am|are|shall) "
    r"|(?:it|that|the price) (?:is|would|will|drops|comes))|(?<=[^\x00-\x7f])(?:就"
    r"|我们?(?:可以|能|就|给)|可以|那)"
)


def drop_supposed_waivers(ledger: Ledger) -> None:
    """A charge that is denied in "provided there is no duty" is not said to be in the price."""
    message = ledger.message
    for found in cues.CONDITIONAL.finditer(message.outline) if ledger.included else ():
        start, end = _stretch(message, found)
        if denial := _NO.search(message.outline, start, end):
            for kind, places in list(ledger.included.items()):
                places[:] = [each for each in places if not denial.start() <= each < end]
                if not places:
                    del ledger.included[kind]


def bind_provisos(ledger: Ledger) -> None:
    message = ledger.message
    offers = any(ledger.claims.values())
    for found in cues.CONDITIONAL.finditer(message.outline):
        stretch = _stretch(message, found)
        binds = not found["plain"] or (offers and _qualifies(ledger, found, stretch))
        ledger.clauses[found.start()] = _bind_clause(ledger, stretch, binds)
    if offers and message.prose:
        _bind_catches(ledger)
    for found in _STIPULATING.finditer(message.outline) if offers and message.prose else ():
        stretch = message.clause(found.start())
        named = within(message.names, found.span()) or any(
            ledger.fates.get(each) == BOUND for each in within(message.mentions, found.span())
        )
        denied = re.search(
            r"\b(?:no|not|without) (?:\w+ ){0,2}$|[不无]用?$",
            message.outline[stretch[0] : found.start()],
        )
        if not (named or denied or ledger.has_kept(found.span()) or "?" in message.at(stretch)):
            ledger.note(stretch, "other")
    if (
        offers
        and (barter := _NOT_ALL_IN_MONEY.search(message.outline))
        and not any(each.kind == PERCENT for each in within(message.mentions, barter.span()))
    ):
        ledger.doubt(barter.start(), "condition")
    if offers:
        duties.bind_extras(ledger)
        duties.bind_larger_orders(ledger)


def _qualifies(ledger: Ledger, found: re.Match[str], stretch: Stretch) -> bool:
    """Whether an "if" is about the offer: it stands with a term, or points back at one."""
    message = ledger.message
    sentence = message.sentence(found.start())
    if found[0] == "if" and not _OF_THE_DEAL.match(message.at(stretch), 3):
        return False
    words = message.at(sentence)
    points_back = _POINTS_BACK.search(words) and not _URGING.search(words)
    return _has_terms(ledger, sentence) or bool(points_back)


def _bind_catches(ledger: Ledger) -> None:
    """What follows a "but" and makes a demand, and a share that is charged or held back."""
    message = ledger.message
    first = min(claim.place for claims in ledger.claims.values() for claim in claims)
    for found in _BUT.finditer(message.outline, first):
        stretch = found.start(), message.sentence(found.start())[1]
        words = message.at(stretch)
        demands = _DEMANDING.search(words) and not (_FIRM.search(words) or _IDLE.search(words))
        if demands and not (
            "?" in words or ledger.has_kept(stretch) or _is_settled(ledger, stretch)
        ):
            above = any(
                ledger.quantities.get(e) is False for e in within(message.mentions, stretch)
            )
            ledger.note(stretch, "minimum" if above else "other")
    for clause in message.clause_stretches if message.vocabulary.lines else ():
        if duty := _duty_in(ledger, clause):
            ledger.note(duty, "other")
        elif _is_a_catch(ledger, clause):
            ledger.note(clause, "other")
    for mention in message.mentions:
        clause = message.clause(mention.place)
        loose = mention.kind == PERCENT and ledger.fates.get(mention) not in (
            BOUND,
            ASKED,
            IN_A_CONDITION,
        )
        if (
            loose
            and mention.role in LIVE
            and _WITHHELD.search(message.at(clause))
            and not ledger.has_kept(clause)
        ):
            ledger.note(clause, "other", mention)


def _duty_in(ledger: Ledger, clause: Stretch) -> Stretch | None:
    """The words that put work or a cost on either side, unless they give one of the terms."""
    message, words = ledger.message, ledger.message.at(clause)
    if denies_a_charge(words):
        excepted = _EXCEPT.search(message.outline, *clause)
        return (excepted.start(), clause[1]) if excepted else None
    found = duties.DUTY.search(words.lstrip())
    if not found or "?" in words or _IDLE.search(words):
        return None
    joined = found[0].startswith("and ")
    stretch = clause[0] + (words.index(found[0]) if joined else 0), clause[1]
    mentions = within(message.mentions, stretch)
    termed = any(ledger.fates.get(each) in (BOUND, ASKED) for each in mentions)
    return None if termed or ledger.has_kept(stretch) or ledger.settles(stretch) else stretch


def _is_a_catch(ledger: Ledger, clause: Stretch) -> bool:
    """A condition needs no "if", so any clause that gives no term is put to the judge."""
    message, words = ledger.message, ledger.message.at(clause)
    if len(words) < 4 or "?" in words or _IDLE.search(words) or ledger.has_kept(clause):
        return False
    if denies_a_charge(words):
        return False
    mentions = within(message.mentions, clause)
    if _has_terms(ledger, sentence := message.sentence(clause[0])) and _QUALIFYING.match(words):
        return False
    timed = ledger.dated.intersection(within(message.days, clause))
    spoken = any(
        ledger.fates.get(e) in (BOUND, ASKED) or e.role not in LIVE or e.kind not in (TIME, PERCENT)
        for e in mentions
    )
    if timed or spoken or _is_settled(ledger, clause):
        return False
    if _ABOUT_THE_RANGE.search(words) or (ledger.declined and "¤" in words):
        return False
    sure = _SURE_BESIDE_A_TERM if _has_terms(ledger, sentence) else _SURE_OF_A_CATCH
    if _BUT.match(words.strip()) and clause[0] > ledger.settled[0] and not _FIRM.search(words):
        sure = _SURE_AFTER_BUT
    return judge("clauses", of_clause(words))["condition"] > sure


def _stretch(message: Message, found: re.Match[str]) -> Stretch:
    """The words of a condition, without what follows from it."""
    start, end = message.clause(found.start())
    if found[0].startswith(("的话", "才")):
        return start, found.end()
    if not message.outline[found.end() : end].strip(" ,:"):
        end = message.clause(end)[1]
    follows = _CONSEQUENCE.search(message.outline, found.end() + 3, end)
    return found.start(), follows.start() if follows else end


def _bind_clause(ledger: Ledger, stretch: Stretch, may_bind: bool) -> str:
    message, (start, end) = ledger.message, stretch
    clause = message.outline[max(message.clause(start)[0], start - 14) : end]
    sentence = message.sentence(start)
    has_terms = _has_terms(ledger, sentence)
    if not may_bind:
        return "there is no offer for it to qualify"
    if _IDLE.search(clause) or (not has_terms and _OPTIONAL.search(message.at(sentence))):
        return "a courtesy"
    cuts = [start, *(each.end() for each in _AND.finditer(message.outline, start, end)), end]
    for part in pairwise(cuts):
        if not (ledger.has_kept(part) or _is_settled(ledger, part)):
            mentions = within(message.mentions, part)
            above = any(ledger.quantities.get(each) is False for each in mentions)
            loose = [each for each in mentions if ledger.fates.get(each) not in (BOUND, ASKED)]
            ledger.note(stretch, "minimum" if above else "other", *loose)
            return IN_A_CONDITION
    return BOUND


def _has_terms(ledger: Ledger, stretch: Stretch) -> bool:
    return any(ledger.fates.get(each) == BOUND for each in within(ledger.message.mentions, stretch))


def _is_settled(ledger: Ledger, stretch: Stretch) -> bool:
    """Whether a condition is one of the terms, or is a quantity that our order meets."""
    mentions = within(ledger.message.mentions, stretch)
    if any(ledger.quantities.get(each) is False for each in mentions):
        return False
    if any(each.role == Role.REFUSED for each in mentions):
        return True
    # A handful, such as three sites to deliver to, is no size of an order.
    few = min((line.quantity or 0 for line in ledger.message.vocabulary.lines), default=0) / 100
    met = any(
        ledger.quantities.get(e) and e.amount and e.amount.number > min(few, 9) for e in mentions
    )
    if met or any(ledger.fates.get(each) in (BOUND, ASKED) for each in mentions):
        return True
    return ledger.settles(stretch)
