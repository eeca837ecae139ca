"""Finds the owner's own words for a question: in the description, or in an earlier answer.

It only ever quotes, so it can invent nothing. A question with no good match goes to the owner.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from haggler.dialogue.keywords import keywords, plain

_ENOUGH = 0.5
_ENOUGH_FOR_AN_EARLIER_QUESTION = 0.67

# What a question asks after, and how a description says it without using the same word.
_SUBJECTS = {
    "place": (
        r"\bwhere\b|address|location|destination|ship to|deliver(?:ed|y)? to"
        r"|哪里|哪儿|地址|地点|[送发]到?哪",
        r"warehouse|deliver\w* (?:to|at)|ship\w* to|our (?:site|plant|office|depot|factory|dock)"
        r"|pick ?up|collect|located|address|仓库|送[到至货]|地址|工地|自提|交货地",
    ),
    "size": (
        r"\bsizes?\b|dimensions?|how (?:big|large|wide|tall)|measurements?|specs?\b|specification"
        r"|尺寸|规格|多大",
        r"\d\s*[x×*]\s*\d|\d\s*(?:mm|cm|inch|inches|ft|gsm|毫米|厘米)|\bsize|尺寸|规格",
    ),
    "look": (
        r"colou?rs?\b|print\w*|logo|brand\w*|artwork|finish|颜色|印刷|印字|图案",
        r"colou?r|print|logo|\bplain\b|unbranded|\b(?:white|black|brown|blue|red|green|gr[ae]y)\b"
        r"|[白黑红蓝绿灰本原]色|印刷|素箱",
    ),
    "material": (
        r"material|made (?:of|from)|\bgrade\b|材质|材料|几层",
        r"\bwall\b|steel|alumin|plastic|wood|cotton|kraft|paper|\bgrade\b|\bply\b|材质|不锈钢|瓦楞|层",
    ),
    "time": (
        r"\bwhen\b|deadline|how soon|timeline|什么时候|何时|几号",
        r"\b(?:by|before|until|from) (?:\d|the end|mid|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov"
        r"|dec)|deadline|\d+月|月底|之前",
    ),
}
_PATTERNS = {name: tuple(map(re.compile, pair)) for name, pair in _SUBJECTS.items()}
# These only say that a question is about the goods or their delivery.
_GENERAL = frozenset("deliv ship shipp order good item produ".split())  # noqa: SIM905


# These only ask after the offer itself, or invite an answer to one.
_OF_THE_OFFER = (
    "price cost pay payment term offer best target expect propose budget lead time delivery long"
    " many day figure number mind think thoughts work deal change instead sound suit letter option"
    " agree accept acceptable ok okay fine fair good right close move meet improve better higher"
    " lower negotiable flexible room proceed ahead interested say take possible there done ready"
    " another still available news update decision status yet"
)
_OF_THE_OFFER_IN_HAN = re.compile(
    "目标价?|[单报出]价|价[格位钱]?|多少钱|交货?期|交货|货期|付款|账期|方[式案]|条件|希望|几天|多久|调整|合适"
    "|怎么?样|如何|觉得|接受|[哪另]?选?一?个|成交|确认|以上|消息|结果|进展|想法|方面|[再还能不行好看谈选想按少加高低点些]"
)
_OF_THE_DECISION = re.compile(
    r"\bgreat\b|when .{0,20}(?:hear(?: back)?|decide|decision)|什么时候.{0,4}(?:消息|结果)"
)
_QUANTITY = re.compile(
    r"how many(?! days| weeks| rounds)|quantit|\bvolumes?\b|数量|多少[个件台吨套只箱]|多大量"
)


def asks_only_about(question: str, names: str) -> bool:
    """Whether a question holds nothing but these names, and so asks what we offer for them."""
    rest = _OF_THE_OFFER_IN_HAN.sub(" ", _OF_THE_DECISION.sub(" ", plain(question)))
    return not _asked_in(rest, keywords(f"{names} {_OF_THE_OFFER}"))


def asks_how_many(question: str) -> bool:
    return bool(_QUANTITY.search(plain(question)))


def answer_to(question: str, about: str, earlier: Mapping[str, str], goods: str = "") -> str | None:
    """`earlier` gives the owner's answer to each earlier question. `goods` names what is traded."""
    ignored = keywords(goods) | _GENERAL
    asked = _asked_in(question, ignored)
    if not asked:
        return None
    shared = {
        answer: len(asked & other) / len(asked | other)
        for known, answer in earlier.items()
        if (other := _asked_in(known, ignored))
    }
    if shared and max(shared.values()) >= _ENOUGH_FOR_AN_EARLIER_QUESTION:
        return max(reversed(shared), key=shared.__getitem__)
    covered = {sentence: len(asked & told) / len(asked) for sentence, told in _sentences(about)}
    best = max(covered, key=covered.__getitem__, default=None)
    return best if best and covered[best] >= _ENOUGH else None


@functools.lru_cache(maxsize=64)
def _sentences(about: str) -> list[tuple[str, frozenset[str]]]:
    sentences = filter(None, map(str.strip, re.split(r"(?<=[.!?])\s+|(?<=[。！？；])|\n", about)))
    return [(each, keywords(each) | _subjects(each, 1)) for each in sentences]


@functools.lru_cache(maxsize=4096)
def _asked_in(question: str, ignored: frozenset[str]) -> frozenset[str]:
    rest = plain(question)
    for asks, _ in _PATTERNS.values():
        rest = asks.sub(" ", rest)
    return (keywords(rest) - ignored) | _subjects(question, 0)


def _subjects(text: str, side: int) -> frozenset[str]:
    said = plain(text)
    return frozenset(f"<{name}>" for name, pair in _PATTERNS.items() if pair[side].search(said))
