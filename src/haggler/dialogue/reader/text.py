"""One spelling for everything that people type in several ways."""

from __future__ import annotations

import re
import unicodedata

from haggler.chinese import simplified

# What stands for a figure or an option in a message's outline.
MARK = "§"

_UNSEEN = {"Cc", "Cf", "Cs", "Co"}
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_SIGNS = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "−": "-", "–": "-", "—": " - ", "。": ". ", "、": ", "}
    | dict.fromkeys('"“”「」『』*_' + MARK, " ")
)
# A Chinese comma parts two numbers, unless it groups the thousands of one.
_WIDE_COMMA = re.compile(r"(?<=\d{4})，|，(?!\d{3}(?!\d))|(?<!\d)，")
# So does the comma in "1200,30 days".
_LIST_COMMA = re.compile(
    r"(?<=\d{3}),(?=\d\d? ?(?:day|week|month|year|yr|[天周个年%]))|(?<=\d{4}),(?=\d{3})"
)
_QUOTED_LINE = re.compile(r"^ ?>+ .*\n", re.MULTILINE)
_BULLET = re.compile(r"(?:(?<![^\s(;])\(?\d\)|^\d[.、](?!\d)) ?", re.MULTILINE)
_SHORT_FORMS = {
    r"can'?t|cannot": "can not",
    r"won'?t": "will not",
    r"ain'?t": "is not",
    r"(do|does|did|is|are|was|were|would|could|should|have|has)n'?t": r"\1 not",
    r"i'?m": "i am",
    r"ill(?= [a-z])": "i will",
    r"id(?= [a-z])(?! is)": "i would",
    r"ive": "i have",
    r"youre": "you are",
    r"(that|it|what|here|there|how|who)'?s": r"\1 is",
    r"let'?s|let us": "lets",
    r"([a-z]+)'ll": r"\1 will",
    r"([a-z]+)'d": r"\1 would",
    r"([a-z]+)'re": r"\1 are",
    r"([a-z]+)'ve": r"\1 have",
    r"u|ya": "you",
    r"ur": "your",
    r"r(?= you)": "are",
    r"pls|plz": "please",
    r"thx|thanx|ty": "thanks",
    r"okay|okey|okie|kk|o\.k": "ok",
    r"(?:how ?|h)(?:bout|abt)|hows about": "how about",
    r"abt": "about",
    r"gonna": "going to",
    r"wanna": "want to",
    r"w/o": "without",
    r"w(?:/|(?= ))": "with ",
}
_LONG_FORMS = [(re.compile(short), long) for short, long in _SHORT_FORMS.items()]
_SHORT_FORM = re.compile(
    r"(?<![a-z0-9'./])(?:" + "|".join(_SHORT_FORMS) + r")(?:(?<=/)|(?![a-z0-9]|\.[a-z]\.))"
)
# "行不行" asks; it holds no refusal.
_EITHER_WAY = re.compile(
    r"(能|可|是|有)(?:不能|不可以|不是|没有)|可以不可以|(?<!不)(行|好|成|对|要|卖|含|包|同意|接受"
    r"|合适)不\2|[同接合]不(同意|接受|合适)"
)


def visible(text: str) -> str:
    """Text without control characters, terminal escapes or anything else that cannot be seen."""
    if text.isprintable():
        return text
    spaced = re.sub(r"[\r\x0b\x0c\x85\u2028\u2029]", "\n", _ESCAPES.sub("", text))
    return "".join(
        letter
        for letter in spaced.replace("\t", " ")
        if letter == "\n" or unicodedata.category(letter) not in _UNSEEN
    )


def normalise(text: str) -> str:
    """Lower case, narrow, Simplified, unaccented, and with short forms written out."""
    text = unicodedata.normalize("NFKC", _WIDE_COMMA.sub(", ", visible(text))).casefold()
    text = re.sub(
        r"[\u00e0-\u017f]", lambda letter: unicodedata.normalize("NFD", letter[0])[0], text
    )
    text = re.sub(r"(?<=\d)o+\b", lambda letters: "0" * len(letters[0]), text)
    text = re.sub(r"(?<=[a-z])([a-z])\1{2,}", r"\1", text)
    text = _QUOTED_LINE.sub("", text)
    if len(_BULLET.findall(text)) > 1 and re.search(r"(?<![\w.,])1[.)、]", text):
        text = _BULLET.sub("; ", text)
    text = simplified(_LIST_COMMA.sub(", ", text).translate(_SIGNS))
    text = _EITHER_WAY.sub(_as_question, _SHORT_FORM.sub(_in_full, text))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _in_full(short: re.Match[str]) -> str:
    found = ((pattern.match(short.string, short.start()), long) for pattern, long in _LONG_FORMS)
    return next(match.expand(long) for match, long in found if match and match[0] == short[0])


def _as_question(match: re.Match[str]) -> str:
    return (
        f"{match[1]}否".replace("有否", "是否有")
        if match[1]
        else f"{match[2] or match[3] or '可以'}吗"
    )
