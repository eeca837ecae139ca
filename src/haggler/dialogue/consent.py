"""Whether a message is an unmistakable yes, and so may close a deal or end the talks.

No list of dangerous phrases is ever whole. So this lists the harmless ones, and every clause of
the message must be among them. What it refuses is asked again, with the consequence named.
"""

from __future__ import annotations

import functools
import re
import unicodedata
from typing import Literal

from haggler.chinese import simplified
from haggler.dialogue.phrasing import book

Consent = Literal["deal", "yes"]

_LONGEST = 600
_LONGEST_CLAUSE = 120

_WE = r"(?:i|we)"
_THESE = (
    r"(?:it|that|this|them|all(?: of (?:it|that))?|option a|a"
    r"|(?:your|the|this|that|these|those)(?: (?:last|latest|final|above|same))?"
    r" (?:offer|proposal|terms|deal|price|order|counter ?offer))"
)
_FIRM_YES = r"yes|yeah|yep|yup|correct|(?:thats|that is) (?:right|correct)|是的?|对的?|没错"
_MERE_YES = (
    rf"{_FIRM_YES}|ok(?:ay)?|sure|fine|all ?right|absolutely|certainly|of course|very well|👍|🤝"
    r"|(?:please )?(?:go ahead|proceed|do)|lets (?:do it|go|go ahead|proceed)|(?:sounds|looks) good"
    rf"|(?:(?:that|this|it) )?works(?: for (?:me|us))?|on (?:these|those) terms"
    rf"|(?:thats|that is) fine|{_WE} do"
    r"|好[的啊吧]?|行[啊吧]?|可以[的啊]?|没问题|嗯+|我这边可以|那?就这样吧?|就按这个来?"
)
_CONFIRM = (
    rf"(?:{_WE} (?:hereby |can )?)?confirm(?:ed)?(?: {_THESE})?|我?[们方]?确[认定](?:了|无误)?"
)
_DEAL = (
    rf"(?:(?:its|it is|thats|that is|{_WE} have|(?:you have|youve|you) got|you have) a |done )?deal"
    rf"|our deal is closed|sold"
    rf"|(?:{_WE} (?:(?:am|are) happy to |gladly |hereby )?)?accept(?: {_THESE})?"
    rf"|(?:(?:offer|terms) )?(?:accepted|agreed)|(?:{_WE} )?agree(?: to {_THESE})?"
    rf"|(?:ill|i will|well|we will) take {_THESE}|{_CONFIRM}"
    rf"|(?:lets |please |{_WE} can )?close (?:{_THESE}|on {_THESE})|lets close"
    r"|(?:那就?|我们|已经|正式|确认|同意|可以|按(?:以上|这个|此)(?:条件|方案)?)*成交[了吧]?"
    r"|一言为定|那?就这么定了?吧?"
    r"|我?[们方]?(?:接受|同意)了?(?:[你您]们?的|这个)?(?:报价|方案|条件|价格)?"
)
_LEAVE = (
    rf"(?:please )?(?:end|stop|cancel) (?:it|them|the (?:talks|negotiation|deal))|{_WE} do"
    r"|(?:with )?no deal|close the talks"
    rf"|(?:{_WE} (?:want to )?(?:withdraw|quit)|(?:im|i am|were|we are) (?:withdrawing|out|sure))"
    r"(?: from the (?:talks|deal))?"
    r"|(?:i|we) (?:want to )?end (?:it|the talks)"
    r"|(?:我们?)?(?:确[认定])?(?:退出|结束(?:洽谈|谈判)?)[了吧]?"
)
_GOOD = "(?:great|good|perfect|excellent|wonderful|lovely|brilliant|fantastic|awesome|cool|nice)"
_THANKED_FOR = (
    r"(?:(?:such )?an?|the|your|this|all (?:the|your))"
    rf"(?: (?:{_GOOD}|productive|constructive|fair|smooth|quick|pleasant))?"
    r" (?:negotiation|discussion|talks?|conversation|time|business|order|patience|help|cooperation"
    r"|flexibility|opportunity|trust|understanding|reply|response)"
    r"|working (?:through (?:it|this)|with (?:me|us))|everything"
)
_COURTESY = (
    rf"(?:hi|hello)(?: there| again| team| all)?|dear (?:sirs?|team|all)|{_GOOD}(?: news)?|cheers"
    r"|(?:many )?thank(?:s| you)(?: (?:so|very) much| a lot| again| too)?"
    rf"(?: for (?:{_THANKED_FOR}))?|thx|much appreciated|(?:(?:kind|best|warm) )?regards|best"
    r"|(?:it was |its been |it has been )?(?:a |my )?pleasure"
    r"(?: (?:doing|to do) business(?: with you)?| working with you)?"
    rf"|(?:{_WE} )?(?:look|looking) forward to (?:it|working (?:with you|together)|(?:the|your) "
    r"(?:po|order|paperwork|contract))|(?:im |i am )?(?:so )?glad we (?:got there|could agree)"
    r"|(?:please )?send (?:over |us |me )?(?:the|your) (?:po|purchase order|paperwork|contract)"
    r"(?: over)?|have a (?:good|great|nice) (?:day|one|week|weekend)|(?:good ?)?bye|sincerely"
    r"|my side has approved it|[你您]好|太好了|合作愉快|期待合作|辛苦[你您]?了|再见|我方已经批准"
    r"|(?:非常)?(?:谢谢|感谢|多谢)(?:[你您]们?|老板)?(?:的(?:支持|信任|配合|耐心|时间))?"
)
_REGRET = r"(?:(?:im|i am|were|we are) )?sorry|unfortunately|im afraid so|抱歉|不好意思"
_SHALL_WE_CLOSE = re.compile(r"shall we close the deal on these terms\?|确认按以上条件成交吗\?")

_LEAD = rf"(?:(?:{_FIRM_YES}|ok(?:ay)?|sure|all ?right|then|so|好的?|行|可以) ?)*"
_TAIL = r"(?: ?(?:then|please|thanks|thank you|indeed|on (?:these|those) terms))*"
_IS_DEAL, _IS_YES, _IS_FIRM_YES, _IS_LEAVING = (
    re.compile(f"{_LEAD}(?:{core}){_TAIL}")
    for core in (_DEAL, _MERE_YES, f"{_FIRM_YES}|{_CONFIRM}", _LEAVE)
)
_IS_COURTESY = re.compile(f"(?:and )?(?:{_COURTESY})(?: and (?:{_COURTESY}))?")
_PARTING = re.compile("bye|for your time|再见|您?的时间")
_SMILE = re.compile(r"[:;]-?[)D](?!\w)|[\U0001f3fb-\U0001f3ff\ufe0f]")
_NAME = r"[A-Z][\w.&'’-]*(?:(?: of| and| &| -| \|)? [A-Z][\w.&'’-]*){0,4}"
_SALUTATION = re.compile(rf"^\s*(?:Hi|Hello|Dear|Hey) {_NAME}[,:]?\s*\n")
_SIGNATURE = re.compile(
    r"(?i:thanks|thank you|regards|best|cheers|sincerely)[,!.]?[ \t]*"
    rf"(?:\n[ \t]*{_NAME}[ \t]*){{1,3}}\s*$"
)
_IS_REGRET = re.compile(_REGRET)
_TOKEN = re.compile(r"[^\W\d_\u3400-\u9fff]+|[\u3400-\u9fff]|\d+(?:[.,]\d+)*|[$€£¥%]")
_BESIDE_TERMS = frozenset(
    "at with on for of and in per each is it a the these terms $ € £ ¥ 元 块 按".split()  # noqa: SIM905
)


def consent_in(text: str, restated: str = "") -> Consent | None:
    """ "deal" for words that mean one by themselves, and "yes" for those that need a question.

    `restated` are our terms in words, if the message repeats them and names no others.
    """
    if len(text) > _LONGEST + 2 * len(restated):
        return None
    known = frozenset(map(_spelling, _TOKEN.findall(_plain(restated))))
    said = _our_courtesies().sub(".", _SHALL_WE_CLOSE.sub("", _plain(_unsigned(text))))
    clauses = _clauses(said)
    found: set[str | None] = set()
    for clause in clauses:
        kind = _kind_of(clause)
        found.add(_kind_before_terms(clause, known) if kind is None and known else kind)
    if None in found:
        return None
    if "deal" in found:
        return "deal"
    # "Fine, goodbye" may be giving up.
    resigned = _PARTING.search(said) and not any(map(_IS_FIRM_YES.fullmatch, clauses))
    return "yes" if "yes" in found and not resigned else None


def is_only_a_farewell(text: str) -> bool:
    return len(text) <= _LONGEST and all(map(_kind_of, _clauses(_plain(text))))


def confirms_leaving(text: str) -> bool:
    """An "ok" may only mean that the question has arrived, so it is not enough."""
    if len(text) > _LONGEST:
        return False
    said = [
        clause
        for clause in _clauses(_plain(_unsigned(text)))
        if not (_IS_COURTESY.fullmatch(clause) or _IS_REGRET.fullmatch(clause))
    ]
    return bool(said) and all(
        (_IS_FIRM_YES.fullmatch(clause) and not re.search("deal|offer|terms|price|order", clause))
        or _IS_LEAVING.fullmatch(clause)
        for clause in said
    )


def _kind_of(clause: str) -> str | None:
    if len(clause) > _LONGEST_CLAUSE:
        return None
    kinds = ((_IS_DEAL, "deal"), (_IS_COURTESY, "courtesy"), (_IS_YES, "yes"))
    return next((kind for pattern, kind in kinds if pattern.fullmatch(clause)), None)


def _kind_before_terms(clause: str, known: frozenset[str]) -> str | None:
    """The kind of a clause that ends in our own terms, as "deal at 1,050 USD" does."""
    if "?" in clause:
        return None
    for token in reversed(list(_TOKEN.finditer(clause))):
        if _spelling(token[0]) not in known and token[0] not in _BESIDE_TERMS:
            return None
        if kind := _kind_of(clause[: token.start()].strip()):
            return kind
    return "terms"


def _spelling(token: str) -> str:
    """1,050.00 is 1050."""
    return re.sub(r",|\.0+$|(?<=\.\d)0+$", "", token)


@functools.cache
def _our_courtesies() -> re.Pattern[str]:
    """The other side may be haggler too, and its set phrases are known to promise nothing."""
    entries = [
        entry
        for words in map(book, ("en", "zh"))
        for entry in (
            words["courtesy"]["agreed"],
            words["courtesy"]["deal"],
            *words["feel"].values(),
        )
    ]
    phrases = {_plain(each) for entry in entries for tone in entry.values() for each in tone}
    longest_first = sorted(phrases, key=len, reverse=True)
    return re.compile(rf"^(?:(?:{'|'.join(map(re.escape, longest_first))}) ?)+")


def _unsigned(text: str) -> str:
    """Without the names that an e-mail begins and ends with."""
    return _SIGNATURE.sub("thanks", _SALUTATION.sub("", _SMILE.sub("", text)))


def _plain(text: str) -> str:
    return re.sub("['’]", "", simplified(unicodedata.normalize("NFKC", text)).casefold())


def _clauses(text: str) -> list[str]:
    """A question mark stays in its clause, which then matches nothing."""
    pieces = re.split(r"(?<!\d)[.,]|[.,](?!\d)|[!;:\n。、~🙂😊🙏—]|(?=[👍🤝])| - |^- ", text)
    return [clause for piece in pieces if (clause := " ".join(piece.split()))]
