"""What a model may write beside the terms: courtesy and sympathy, with no fact or promise."""

from __future__ import annotations

import re

from haggler.chinese import HAN
from haggler.dialogue.reader.cues import either
from haggler.dialogue.reader.scanning import scan
from haggler.dialogue.reader.vocabulary import Vocabulary
from haggler.dialogue.reading import Language

_LONGEST = 160
_SHAPE = r"[A-Za-z\u3400-\u9fff][A-Za-z\u3400-\u9fff ,，'’.!。！]*[.!。！]"

# A list of barred words would never be complete, so each clause must be of a known harmless kind.
# "That's great" is not among them, since it could be taken to accept an offer.
_VERY = (
    "(?:(?:so|very|really|truly|terribly|awfully|quite|pretty|just|such|always|do|sincerely"
    "|greatly|completely|totally) )*"
)
_OUR_FEELING = "(?:sorry|sad|glad|happy|pleased|delighted|excited|thrilled|proud|grateful|relieved)"
_HARD = (
    "(?:sad|hard|tough|rough|awful|terrible|horrible|difficult|frustrating|annoying|stressful"
    "|scary|painful|upsetting|disappointing|unfortunate|worrying|devastating|heartbreaking)"
)
_FINE = "(?:good|great|nice|lovely|wonderful|awesome|amazing|fantastic|excellent|happy|bad|sad)"
_THEIRS = (
    "(?:time|patience|message|reply|response|thoughts|feedback|input|effort|honesty|frankness|point"
    "|position|view|concerns?|frustration|worry|feelings|loss|troubles?|situation|news|success"
    "|move|movement|step|progress|inconvenience|experience|kindness|kind words)"
)
_MATTER = (
    f"(?:that|this|it|you|(?:your|the|that) (?:{_FINE} )?{_THEIRS}"
    "|(?:how|that) you feel|what you mean|where you are coming from)"
)
_LEARNING = (
    "(?:meet you|(?:hear|know|learn|see|(?:be )?(?:talk|speak)(?:ing)? (?:to|with))"
    f"(?: about| from)?(?: {_MATTER})?)"
)
_DOING = (
    "(?:taking the time|making the time|sharing|telling me|letting me know|reaching out"
    "|getting in touch|being (?:here|so )?(?:frank|open|clear|honest|patient)?)"
    "(?: that| this)?(?: with me)?"
)
_BEFALLING = (
    "(?:that )?(?:you (?:feel (?:that|this) way|(?:are|were) (?:going through (?:that|this)"
    f"|{_VERY}(?:upset|frustrated|worried|unhappy|happy|feeling (?:that way|better)))"
    "|had to (?:go through|deal with|experience) (?:that|this))"
    "|(?:that|this|it) happened(?: to you)?)"
)
_CRY = "(?:oh(?: no| dear| man| my(?: gosh| goodness)?)?|uh oh|ah|wow|well|and|aw+|ouch|yikes|yay)"
_CLAUSE = either(
    f"(?:{_CRY} )*(?:{_CRY}|happy birthday|i can (?:only )?imagine"
    "|i know (?:exactly )?(?:how (?:you feel|that feels)|what you mean|th(?:e|at) feeling)"
    "|(?:hello|hi)(?: there)?"
    "|good (?:day|morning|afternoon|luck|for you)|welcome|understood|noted|well done"
    f"|congrat(?:s|ulations)(?: to you| on {_MATTER})?|lets (?:get started|begin)"
    f"|(?:thanks|thank you)(?: {_VERY}(?:much|kindly))?(?: for (?:{_MATTER}|{_DOING}))?"
    f"|(?:i|we) {_VERY}(?:can )?(?:understand|appreciate|hear|see|respect|value|feel for)"
    f"(?: {_MATTER})?"
    f"|(?:i (?:am|feel) |we are )?{_VERY}{_OUR_FEELING}"
    f"(?: (?:for|of) you| to {_LEARNING}| {_BEFALLING}| (?:for|about) (?:your|the) {_THEIRS})?"
    f"|i am {_VERY}sorry (?:for|about) {_MATTER}"
    f"|(?:that|it|this) (?:is|was|sounds|must be|must have been|can be) {_VERY}"
    f"(?:{_HARD}(?: for you| to hear)?|an? (?:shame|pity|bummer|relief)"
    f"|an? {_HARD} (?:situation|feeling|experience)"
    f"|{_FINE} news|kind of you|exciting)|that {_VERY}(?:sucks|stinks)"
    f"|(?:(?:that|it) is )?{_VERY}(?:{_FINE}|a pleasure) to {_LEARNING}"
    f"|(?:how|what an?) (?:{_HARD}|shame|pity|relief|exciting)(?: for you)?|(?:what )?{_FINE} news"
    f"|you must be {_VERY}(?:proud|excited|happy|thrilled|upset|worried|sad|frustrated)"
    "|i hope (?:you feel better|things (?:get better|improve)|it gets better"
    "|it goes well|(?:everything is|you are) (?:ok|alright|all right))(?: soon| for you)*)"
    "(?: today| again| too| as well)?",
    "(?:我们?)?(?:也|真的?|很|非常|十分|实在|完全|由衷)*(?:[你您]好|收到|欢迎|恭喜[你您]?|辛苦[你您]?了"
    "|(?:谢谢|感谢|多谢|感激|理解|明白|知道)(?:[你您]的?)?(?:抽出)?"
    "(?:时间|耐心|沟通|交流|回复|分享|坦诚|努力|想法|意思|心情|难处|告诉我)*"
    "|(?:高兴|荣幸|抱歉|遗憾)(?:能?[和与跟][你您](?:沟通|交流)|[见听]到(?:[你您]|这些))?)[了啊呀呢]?",
)


def is_only_courtesy(text: str, language: Language, vocabulary: Vocabulary) -> bool:
    """Whether text can go before the terms: it names none, agrees to none and promises nothing."""
    if len(text) > _LONGEST or not re.fullmatch(_SHAPE, text):
        return False
    if bool(HAN.search(text)) == (language == "en"):
        return False
    message = scan(text, vocabulary)
    clauses = filter(None, map(str.strip, re.split("[,.!]", message.outline)))
    return not message.mentions and all(re.fullmatch(_CLAUSE, each) for each in clauses)
