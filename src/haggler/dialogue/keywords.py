"""The words that carry a text's subject, for telling whether two texts are about the same thing."""

from __future__ import annotations

import functools
import re

from haggler.chinese import HAN, simplified
from haggler.scenarios.issues import fold

_EMPTY_WORDS = frozenset(
    """a about actually advise again also am an and any are as at be but can confirm could did do
    does exactly for from get give go going had has have hello hi how i if in is it its just kind
    know let like looking may me much my need needed of on one or our please prefer provide question
    quick require required s send share should so sorry sort tell thank thanks that the their them
    there these they this those to type us use want was we what whats which will with would you
    your""".split()  # noqa: SIM905
)
_EMPTY_HAN = re.compile(
    "请问|问一下|一下|你们|您们|贵司|我们|这个|这批|那个|什么|怎么|多少|是否|需要|要求|可以|能否|还是|[的了吗呢吧啊是要有在你您我请到]"
)


@functools.lru_cache(maxsize=256)
def keywords(text: str) -> frozenset[str]:
    """English stems, and each pair of neighbouring Chinese characters."""
    said = plain(text)
    words = set(re.findall(r"[a-z]+|\d+", said)) - _EMPTY_WORDS
    stems = {re.sub(r"(?<=.{3})(?:ing|ed|es|s|e)$", "", word)[:5] for word in words}
    runs = re.findall(f"{HAN.pattern}{{2,}}", _EMPTY_HAN.sub(" ", said))
    return frozenset(stems | {run[at : at + 2] for run in runs for at in range(len(run) - 1)})


def plain(text: str) -> str:
    return simplified(fold(text)).replace("'", "").replace("’", "")
