"""The turns of phrase that show what a writer does with a figure.

They match a message's outline, in which § stands for each figure or option.
"""

from __future__ import annotations

import re


def either(english: str, chinese: str = "") -> str:
    """Whole English words, or Chinese ones anywhere."""
    words = rf"(?<![a-z])(?:{english})(?:(?<![a-z])|(?![a-z]))"
    return f"(?:{words}|{chinese})" if chinese else f"(?:{words})"


def cue(english: str, chinese: str = "") -> re.Pattern[str]:
    return re.compile(either(english, chinese))


_VERBS = (
    "do|go|accept|take|pay|offer|agree|afford|give|sell|buy|make|want|need|manage|meet|settle|come"
    "|deliver|ship|provide|include|work|swing|spend|commit|sign|stretch|part|let|consider|like|get"
    "|paying|taking|doing|going|selling|offering|accepting|giving|working|asking|looking"
)
_HELPING = (
    "i|we|am|are|be|able|willing|prepared|ready|to|really|possibly|think|sure|that|can|could|would"
    "|will|even|just|quite|it|you|them|for|with|at|on|ok|happy|fine|interested|in|comfortable|way"
)
_HIGHER_OR_LOWER = (
    "below|under|above|over|past|beyond|(?:any |a penny |a cent |a dollar )?"
    "(?:less|lower|more|higher|later|longer|sooner|shorter|faster|earlier|better|fewer) than"
)
_BEYOND_ZH = "低于|高于|少于|多于|超过|晚于|早于|短于|长于|低过|高过|超出"
_ABOUT = r"(?: (?:a|an|the|about|around|like|only|just|at|to|for|of|in|with|is|be))*"

_REFUSING = either(
    r"(?:(?<!why )(?<!if )(?<!why do )(?<!or )not(?! (?:bad|mind|you|we|only|a problem|to worry))"
    r"|never(?! mind)|nobody(?: is)?|no way|no chance|no to|unable|refuse|reject|decline|instead of"
    r"|rather than|(?<=§ )than|neither|nor|forget|impossible|(?:anything but|except"
    r"|other than)(?= (?:the |for )?§)|pass on|doubt|hate|lose money|losing money|(?:crazy|mad|nuts"
    r"|stupid|a fool) to)"
    rf"(?: (?:{_HELPING}|{_VERBS}))*",
    r"(?:不(?:能|可能|会|想|愿意?|打算|接受|同意|考虑|是|去|做|卖)|(?<![只需])不需?要|不用(?=§了)"
    r"|没有?办?法|无法|很难|难以|拒绝|[做给出付卖接受办降让]+不[到了起]|别说|而非)(?:给你?|接受"
    r"|同意|做到?|出|按|卖|付|答应|降到|再)*",
)
_QUOTING = either(
    r"you (?:have |had |just |already |originally |first |were |are |keep |did )*"
    r"(?:said|say(?! to)|saying|offered|offering|quoted|quoting|asked|asking|mentioned|proposed"
    r"|proposing"
    r"|suggested|suggesting|wanted|listed|agreed|promised|told|wrote|named|came|moved|started"
    r"|opened)"
    rf"(?: (?:{_HELPING}|{_VERBS}))*|(?<!do )(?<!if )you (?:want|are at|were at|offer(?! me))"
    r"|(?:the|that|this) (?:offer|quote) of"
    r"|(?<!match )(?<!meet )(?<!hit )your(?: (?:last |first |own |current |new |latest )?(?:offer"
    r"|price|ask|asking|quote|bid|proposal)(?: price)?(?: is| was)?| (?=§))",
    r"(?:你们?|您们?|贵[司方]|你方)(?:刚才|刚刚|之前|上次|已经?|不是|这边|那边)*"
    r"(?:说|报(?!个)|提(?![供前高])|开|答应|同意[过了]|[给出]的|要的(?![#¤])"
    r"|的(?:报价|出价|价格|方案|条件)?(?=[是为 ]*§))[的了过]?"
    r"(?:报价|出价|价格|方案|条件)?",
)
_HISTORY = either(
    r"(?:i|we) (?:have |had |already |originally |first |just |only )*"
    r"(?:paid|bought|offered|quoted|spent|took|ordered|(?:mis)?typed|wrote|delivered|shipped"
    r"|charged|invoiced|billed|sent(?= you §| §)"
    r"|(?<!have )(?<!only )got(?! to)|listed|started|sold|had|invested|earn|currently \w+"
    r"|(?:am|are) (?:currently \w+|(?:paying|making|earning|getting)(?= § (?:\w+ ){0,2}(?:now"
    r"|today|at the moment|currently))))(?: (?:it|them|this|for|at))*"
    r"|(?:my|our|a|his|her) \w+ (?:\w+ )?(?:sold|bought|paid|got|spent|took|charged|rented)"
    r"|(?:i|we) (?:have |had )?(?:lived|rented|stayed|driven|served|taught|employed|supplied)"
    r"|(?<!if it )(?<!if that )(?<!if the price )(?<!if this )"
    r"(?:was|were)(?! (?:(?:you|i|we) to|thinking|hoping|looking|wondering|going|planning|aiming"
    r"|expecting|after|to|willing|able))"
    r"|originally|previously|earlier(?! than)|used to(?: \w+)?|normally(?: \w+)?|usually(?: \w+)?"
    r"|typically(?: \w+)?"
    r"|last (?:time|year|month|order)(?: (?:i|we|you|it) \w+)?|retails?|msrp"
    r"|(?!(?<=\bour )list price is)(?<!on your )(?<!on the )list(?:ed|ing)?(?: price)?(?: is| at"
    r"| for)?|(?:market|going|regular|normal|usual|standard|original|old|previous|current"
    r"|sticker) (?:price|rate|value|salary|offer|job|employer|supplier)(?: \w+)?|(?:goes|going"
    r"|(?:these|those|ones|them|item) (?:sell|selling|go)) for|told (?:me|us)|sells|charges|pays"
    r"|(?<!it )(?<!that )(?:offers|quotes|quoted)|worth|valued|(?<!for )brand new"
    r"|new ones?(?: \w+)?|(?:my|our) (?:own )?costs?(?: is| are)?|costs? (?:me|us)|(?:competitors?"
    r"|competition|rivals?|others|elsewhere|someone|somebody|another (?!§)\w+|other (?!than|terms|§"
    r"|line|item|size|half)\w+|they(?! (?:are(?! at| \w+ing)|come|cost|run|ship"
    r"|will (?:be|cost|ship)|would be|can be|work out"
    r"|(?:would |will )?(?:land|arrive|leave|reach)))"
    r"|he|she)(?: (?:else|is|are|has|have|had|will|would|can|who|that"
    r"|already|just|willing|to|me|us))*(?: (?:offer|quot|charg|sell|ask|pay|giv|want|do)\w*)?"
    r"|(?:an?|competing|better) (?:offer|quote)s? (?:of|for|at|from)(?= §? ?.*(?:from|elsewhere"
    r"|already))|have (?:an? |another )?(?:offer|quote)s?|similar|comparable|compared|seen|saw"
    r"|found|you (?:paid|bought|were paying)|take home|(?:earlier|previous|last) (?:offer"
    r"|quote)(?= \(| of)|(?<!range )(?<!§ )from(?= (?:net )?§)|(?:already|currently) (?:on|at)"
    r"|same (?:one|thing|model|\w+) (?:on|at|in|is|for)\b(?! (?:me|you))|versus|vs",
    r"(?:别家|别人|别的|其他|其它|同行|隔壁|人家|另1?一?家|有人|有家|竞争对手|对手|网上|官网|官方"
    r"|淘宝|京东|店里|才卖|新.{1,2}也才|市场|市面"
    r"|外面|行情|上次|上回|上周|上个?月|昨天|前天|前[几两些]天|上一?批|去年|以前"
    r"|之前|原来|原先|原本|本来|原价|标价|挂牌|成本|进价|进货|平时|一般|通常|目前的"
    r"|(?:现在|目前)(?:拿|挣|赚|的工资|的薪资)|买的时候|[就才只]值|花了"
    r"|刚才说?|从(?=§))"
    r"(?:[^§,但我]{0,6}(?:报价?|给我?|卖|出|只要|开|要|能做))?",
)
_OFFERING = either(
    r"how about|what about|what if|how (?:does|do|would|is)|what do you (?:say|think)|why not|lets"
    r"|say|call it"
    r"|(?:i|we) (?:(?!not|never)\w+ ){0,2}?(?:can|could|will|would|shall|might|want|need|prefer"
    r"|like|propose|suggest|require|expect|ask|insist|meant?|get|take)"
    r"|(?:can|could|would|will|do|shall) (?:not )?(?:you|we|i)|if|provided|as long as|on condition"
    r"|unless|in exchange|in return"
    r"|willing|prepared|ready to|happy (?:to|with)|able to|open to|(?:ok|fine|good) with|thinking"
    r"|hoping|hope for|looking (?:for|at|to)|aiming|asking"
    r"|approved|authori[sz]ed|signed off(?: on)?"
    r"|offer|offering|counter|counteroffer|propos(?:e|al)|bid|quote|make (?:it|that)"
    r"|go (?:with|for|to|up|down)|come (?:up|down)"
    r"|(?:comes|works out) (?:to|at)"
    r"|get (?:me|us|it) to|meet|match|settle|accept|agree|take|give|do(?= §)|pay|sell|deal"
    r"|final|best|lowest|highest|max"
    r"|maximum|minimum|min|at (?:most|least)|up to"
    r"|bottom line|budget|limit|firm|stick|stay|keep|must|has to|have to|needs? to"
    r"|should (?:be|have been)|want"
    r"|need|expect|prefer|please|maybe|perhaps"
    r"|yours|instead|now|actually|throw in|include|including|add|change|switch"
    r"|(?:my|our) (?:price|number|rate|terms|figure|ask|target|cap|expectation|position)|ceiling"
    r"|floor|for you"
    r"|(?:drop|lower|raise|reduce|increase|bump|cut|bring|move|extend|push)\w*",
    r"要不|不如|那就|就按|按|最多|最少|最低|最高|最快|最迟|最晚|至少|顶多|起码|底价|一口价|实价"
    r"|可以|能否|可否|能|愿意|希望|想要?|需要|要求?|必须|得"
    r"|只|出|给|报价?|卖|接受|同意|建议|提议|改[成为到]?|换成|调到|[降涨加让提减压做]到|如果|要是"
    r"|除非|前提|条件|预算|期望|现在|这次|就|定",
)
_STATING = either(
    "(?:for|have|got|only|around|it is)(?= §)|interested in|(?:would|will|going to) be"
)
STANCE = re.compile(
    f"(?P<refusing>{_REFUSING})|(?P<quoting>{_QUOTING})|(?P<history>{_HISTORY})"
    f"|(?P<offering>{_OFFERING})"
    f"|(?P<stating>{_STATING})"
)
TURNING = cue("but|however|though|although|so|still|anyway", "但|不过|可是|所以")

# Whatever else a verdict covers before it comes, as in "§ with § delivery is too slow".
_ALONGSIDE = r"(?:(?: (?!i |we |you |if )[a-z]+){0,3} ?§)"
_SUBJECT = r"(?: (?!not |no |i |we |if |or )[a-z]+){0,4}?"
_BAD = (
    r"(?:too|a (?:bit|little|tad)|bit|kind of|kinda|pretty|rather|quite|very|so(?! far)|awfully) "
    r"(?:too )?(?:much|little|high|low|steep|expensive|pricey|cheap|long(?! as)|short|slow|soon"
    r"|fast|late|tight|far|early|small|many|few|big)|(?:is|are|seems?|sounds?) (?:still |just "
    r"|really )?(?:high|low|steep|expensive|out|tough|hard|difficult|a (?:stretch|problem|lot|no))"
    r"|(?:has|have) (?:\w+ )?(?:lapsed|expired|gone)|no longer|leaves nothing"
    r"|(?:got|was|been|is) (?:(?:shot|turned) down|knocked back|rejected|refused|declined|vetoed)"
    r"|(?:i|we) (?:would"
    r"|will) (?:be )?los\w+|in error|by mistake|(?:is|are|does|do|will|would|can"
    r"|could) (?:\w+ )?not(?! (?:say fairer|go (?:any )?lower|do better|be beat\w*|bad|un[a-z]+able"
    r"|a problem|an issue|negotiable|too|include))|not (?:good|great|possible|enough|ok|acceptable"
    r"|going|doable|happening)|no (?:way|good|go|chance|thanks)|impossible|unacceptable|unrealistic"
    r"|unreasonable|ridiculous|absurd|insulting|an insult|crazy|nuts|insane|laughable|silly"
    r"|excessive|a rip-? ?off|a joke|outrageous|non-? ?starter|deal ?breaker|out of (?:the question"
    r"|my|our)|off the table|robbery|lowball|leaves (?:me|us) no|barely|kills?|hurts?|would (?:kill"
    r"|hurt|ruin|sink|bankrupt|break|wipe|put (?:me|us) (?:out|under|in the red))|unworkable|(?:is"
    r"|are) (?:\w+ )?(?:below|under|above|over|beyond|more than|less than|higher than|lower than)"
)
_BAD_ZH = (
    r"太|有点|有些|超.?预算|偏[高低贵长短]|过[高低长短于]|(?<!差不"
    r"|是最|能再)[高低贵少多]了(?!点?的)|不行|不可能"
    r"|不可以|不合适|不合理|不够|不现实|不划算|不考虑|不接受|不同意|不卖|不做|不要|不干"
    r"|不能(?!再|[少多低高])|[^,§]不[了到起来下出上](?!的)|没法|没办法|无法|亏|免谈|离谱|开玩笑"
    r"|那是.{0,8}的价|很难|困难|够呛|来不及|没戏|不太"
)
REFUSED_AFTER = re.compile(
    rf"(?P<more>{_ALONGSIDE}{{1,4}})??(?:{_SUBJECT} (?:{_BAD})(?![a-z])"
    rf"| ?[^§,a-z]{{0,8}}?(?:{_BAD_ZH}))"
)
REFUSED_NEXT = re.compile(
    r"[?!, ]+(?:no way|no chance|are you (?:kidding|joking|serious|crazy|nuts)|you must be"
    r"|you (?:have )?got to be|seriously|really\?|come on"
    rf"|(?:(?:that|this|it|which) )?(?:is )?(?:\w+ ){{0,2}}?(?:{_BAD})(?![a-z])(?![^.,!?]*§)"
    r"|(?:i|we) can not (?:do|accept|afford) (?:that|it)|no\W*$"
    r"|[这那你也是在]*(?:太[贵高低少慢久长]|开什么?玩笑|不可能|抢钱|不行|疯了|逗我|离谱)"
    r"|(?:[这那]个?|我[们方司]?|是|实在|真的?|恐怕|肯定)*(?:(?:不能?|[无没]法|难以)(?:接受|同意|答应)"
    r"|接受不了|[做办]不到)的?(?=[,.! ]|$))"
)
OFFERED_AFTER = re.compile(
    rf"{_SUBJECT} (?:works?|ok|fine|good|great|fair|doable|acceptable|possible|reasonable|perfect"
    r"|suits?|matters|sound(?! like)|a steal|it is|then|now|instead|not (?:bad|unreasonable)"
    r"|justified|realistic|feasible|achievable|manageable|generous|competitive|tops|max|bargain"
    r"|is (?:plenty|enough|sufficient|where)|firm|final|cash(?! ?flow)|obo|flat|even|please|deal"
    r"|(?:is|would be) (?:my|our|the|as|what|all|a must|more like|better|ideal|best)|would (?:let"
    r"|be|do|help|get)|(?:i|we) (?:can|could|will|would)|and (?:it is|they are|we|you|i|not a"
    r"|no more|no less)|or (?:i|we|no|nothing)|take it)(?![a-z])| (?:if|provided|as long as)\b"
    r"| ?[^§,a-z]{0,5}?(?:怎么样|怎样|咋样|如何|行|可以|可否|好吗|成交|成吗|吧|的话|没问题|能接受"
    r"|就|卖吗|是我|是底|是最|最低|给你|顶天|封顶|到顶|拿走|卖你|不能再)"
)
BEYOND = re.compile(rf"(?:(?<![a-z])(?:{_HIGHER_OR_LOWER}){_ABOUT}|{_BEYOND_ZH}) ?$")
BEYOND_AFTER = re.compile(r" ?以[下上]")
NEGATIVE = cue("not|no|never|nothing|neither|nor", "不|没|无法|别")
BARE_NO = re.compile(
    r"(?:(?<![a-z])(?:no|without|non|(?:skip|scrap|drop|remove|lose)(?: the)?)[ -]|不|非)$"
)
UNLESS = cue("unless|without(?= §)", "除非")

_SUITS = (
    "ok|fine|alright|all right|acceptable|possible|doable|fair|reasonable|work|works|workable"
    "|sound|sounds|suit"
    "|good|enough|better|agreeable|feasible|willing|able|open|interested|chance|any ?way|a way"
    "|room|you think|an option|something you|help|do it|happy"
)
PROPOSING = cue(
    r"how about|what about|what if|how (?:does|do|would|is) §|what (?:do|would) you (?:say|think)"
    rf"|how (?:do|would) you feel|why (?:do )?not|{_SUITS}",
    r"怎么样|怎样|咋样|如何|行吗|好吗|可以|可否|能否|能|接受|同意|卖吗|成吗|合适",
)
INQUIRING = re.compile(
    r"(?:(?:and|but|so|also|well|ok|then|wait|sorry|hi|hey|just) )*"
    r"(?:(?:why|what|(?:which|who)(?=.*\?)|when|where|how)(?![a-z])(?! (?:i|we) (?:can|could|need"
    r"|want|would))"
    r"|(?:is|are|does|did|(?:was|were)(?! (?:(?:you|i|we) to|\w+ing)\b)|has|am|have(?= you)"
    r"|do(?= (?:the|these|those|your|all|both|§) .*\?)"
    r"|do(?= (?:not )?(?:you|i|we|they) (?!want|accept|take|agree|do)))(?![a-z])"
    r"(?= (?!(?:too|way|not|a|an|all|what|about|to|so|no|my|our|still|just|very|really)\b)[a-z§]"
    r"| not (?:it|that|you)|.*\?)"
    r"|(?:can|could|would|will) you (?:please )?(?:tell|explain|confirm|clarify|repeat|remind"
    r"|justify|break)|(?:will|would) (?:it|that|the|§) (?:include|cover|come)"
    r"|(?:please )?(?:tell me|explain|clarify|remind me)|you mean"
    r"|(?:can|could|may) (?:i|we) (?:ask|know|check)(?! for)|i "
    r"(?:wonder|was wondering|want to know|would like to know) (?!if you (?:could|would|can)))"
    r"|.*(?:为什么|为啥|凭什么|谁|怎么(?!样)|什么|啥|多少(?!有|得)|多久|多长"
    r"|(?<![十好])几[天个年周时点]|哪"
    r"|§ ?是.*\?|是否|是.+还是|还是.*\?|是指|[你您]是说|对吗|对吧|包[含括].*吗|含.*吗|[是有].*吗)"
)

CORRECTING = cue(
    "sorry|i mean|i meant|make (?:that|it)|actually|no|wait|oops|correction|rather|scratch that"
    "|typo|on second thoughts?"
    "|or even|even|ok|fine|but|instead|now|alright|say|call it|lets|final|so|[-=]+>|→",
    "不对|说错|打错|写错|改|应该是|我是说|更正|抱歉|不好意思|算了|还是|等等|哦|啊不|不是?,|但|不过"
    "|那就|最[多少低高]",
)
RESTATING = cue("i meant?|make that|correction|scratch that", "说错|打错|写错|我是说|更正")
CONDITIONAL = re.compile(
    "(?P<plain>"
    + either(
        r"if|unless|assuming|based on|depend(?:s|ing|ent) (?:up)?on|pending|in (?:exchange"
        r"|return) for|only when|when you (?:buy|order|take|commit|sign)",
        r"如果|要是|假如|若|除非|的话|只要(?![ §¤])",
    )
    + ")|"
    + either(
        r"(?<!be )(?<!is )(?<!are )(?<!have )(?<!you )provid(?:ed|ing)(?= (?:that|you|we|i|the|it"
        r"|your|my|our|there|payment|all|§))|(?:as|so) long as|on (?:the )?condition"
        r"|conditional (?:up)?on|contingent (?:up)?on|subject to|with the proviso"
        r"|as a condition of",
        r"前提是?|条件是|才(?:算数?|行|能|可以|有效|生效|作数)",
    )
)
LATER_ON = cue(
    r"after (?:that|which|then)|thereafter|(?:going|goes|will go|will be going|rises?"
    r"|reverts?) (?:back )?(?:up )?(?:to|up)(?= §.* (?:on|in|from|next) )|reverts?"
    r"|goes back (?:up )?to|next (?:year|month|time)",
    r"之后[就要会]|过了|年后|节后|下个?月|明年|[恢回]复?到?原价",
)
OR_SO = re.compile(r"多(?![少谢给])|来[块元]|出头|[ -]?(?:something|odd)\b")
CHOOSING = re.compile(r" ?(?:-|~|/|to|or|and|到|至|或者?|还是|, or) ?")

# A figure after or before one of these counts something else.
ASIDE_BEFORE = re.compile(
    either(
        r"(?:(?:number|code|score|address) is|since|year|built in|made in"
        r"|bought (?:it )?in|back in|founded in|model|version|number"
        r"|no\.|ref|reference|id|po|order no|invoice|sku|room|suite"
        r"|page|item|step|round|option|clause|section|ticket|zip|ext|extension|route|highway|age"
        r"|aged|iso|windows|iphone|size|(?:call|text|reach|phone) (?:me|us)(?: at| on)?"
        r"|(?:see you|be there|come by|meet up|meeting|talk|call)(?: \w+)? (?:at|around|by|in)"
        r"|(?:get back|reply|respond|answer|decide|know|back)(?: \w+){0,3} (?:in|within)"
        r"|(?:valid|stands)(?: \w+)?|(?:starts|begins) in|expires?(?: \w+)?"
        r"|(?:(?<!should have )been|worked|owned|used|had|waited"
        r"|waiting|known)"
        r"(?: \w+){0,4}|(?:the|these) (?:last|past|next|first|top)|experience(?: of)?"
        r"|(?:(?<!price )(?<!offer )(?:is|are|went|gone) (?:up|down)|rose|risen|fell|fallen)"
        r"(?: by)?"
        r"|(?:team|family|group|staff|company) of|(?:there (?:are|is)|(?:it|which) has)"
        r"(?: about| over| only)?)",
        r"电话|手机|微信|编号|订单号?|单号|型号|工号|成立|做了|干了|用了|等了|合作了?|从业|工作了"
        r"|经验|有效期?|考虑|过去|最近|(?:我们?|公司|厂里?)有",
    )
    + r"[ :是]*$"
)
ASIDE_AFTER = re.compile(
    r"[ -]?(?:"
    + either(
        r"old|ago|(?:is|would be|was) (?:about |just |roughly )?(?:my|our) (?:own )?cost"
        r"|(?:of )?(?:\w+ )?experience|in (?:the |this )?(?:business|industry|field|market|trade"
        r"|job|game)|to (?:think|decide|consider|check)|away|sure|certain|agree|right|honest"
        r"|serious|am|pm|a\.m|p\.m|o'?clock|sq|sqft|square|ft|foot|feet|inch|cm|gb|tb|mb|ghz|hz|mph"
        r"|mpg|hp|cc|watt|bed|model|edition|version|bedroom|bath|bathroom|br|star|speed|door|people"
        r"|person|staff|[a-z]+ (?:st|street|ave|avenue|rd|road)|children|men|women|more (?:things?"
        r"|questions?)|of (?:them|whom|us)(?! (?:at|for))|in stock|vat|gst|(?:sales )?tax(?! incl)"
        r"|inflation|margin|gratuity|service charge|other|different|out of|cotton|original|genuine"
        r"|new(?= ?$)",
        r"岁|前(?!提)|的?(?:工作|行业|相关)?经验|的?历史|的?老|点钟?(?!击)|分钟|人|家|次|楼|层|平"
        r"|寸|客户|员工|问题|事|孩子|朋友|的?(?:增值)?税(?![前后])|[之以]?内?有效"
        r"|[之以]?[后内]?再?(?:给你|给您)?(?:答复|回复|联系|回电|回话|打电话)",
    )
    + ")"
)
# "Setup takes §" and "检修§" give the measure of something that they name.
OWN_TOPIC = re.compile(
    r"(?<![a-z])(?!(?:it|that|this|they|there|which|we|you|best|offer|do)\b)[a-z]+ "
    r"(?:is|are|takes?|lasts?)(?: about| around| only)? $"
    r"|[^\x00-\x7f]{3}(?<![是要在按到就得给为成用了能少多快迟晚低高概约以的等需须限共话那])$"
)
PLURAL_NOUN = re.compile(
    r" (?:(?!(?:and|for|with|is|if|or|in|to|at|on|as|of|plus|no|a|the|my|our|your|it|that|but|per"
    r"|then|more|less)\b)[a-z]+ )?"
    r"(?!(?:\w*(?:ss|us|is)|as|was|has|does|yes|its|thanks|works|sounds|seems|looks|gets|makes"
    r"|includes|covers|suits|fits|tops|lets|yours|ours"
    r"|means|feels|gives|takes|leaves|stands|stays|remains|keeps|puts|buys|closes|seals|comes"
    r"|helps|goes|perhaps|cheers|regards|thoughts|guys|folks|terms|always|anyways)\b)[a-z]+s\b"
)

LESS = cue(
    r"off|less|lower|cheaper|discount|down|drop|reduce|reduction|cut|knock|shave|minus|decrease"
    r"|lose|sooner|faster|earlier|fewer|shorter|rebate|below|under",
    r"便宜|降|减|少|优惠|让利?|下调|下浮|下|低|提前|缩短",
)
MORE = cue(
    r"more|higher|up|add|raise|increase|extra|additional|another|bump|on top|later|longer|extend"
    r"|above|over",
    r"加|添|涨|多|提高|上调|上浮|高|延长|推迟",
)
CHANGE_BEFORE = re.compile(
    r"(?:(?<![a-z])(?:by|knock|shave|(?<=could )lose|(?<=can )lose|cut|drop|add|minus"
    r"|(?<!or )(?<!no )(?<!for )less|another|extra|additional|(?:come|go|move|going|it|that"
    r"|price) (?:down|up)|(?:discount|reduction|increase|raise|rebate|cut) of|(?:take|knock|shave"
    r"|come) off|(?:reduce|lower|raise|increase|drop|bump)(?: it| that| (?:the|my|your"
    r"|our) \w+)?)(?: an?| about| just| only| your| our| the usual| a further)?"
    r"|(?<![最至顶不])(?:便宜|降价?|减|少|优惠|让利?|下调|下浮|加价?|添|(?<=再)下|涨价?|多|提高"
    r"|上调|上浮|提前|缩短|延长|推迟|增加)(?:你|您|个|给你|给|出|收|付)*) ?$"
)
CHANGE_AFTER = re.compile(
    r" ?(?:off|less|lower|cheaper|(?:(?!with |after |including |no )[a-z]+ )?discount|reduction"
    r"|more|higher|extra|on top|increase|raise|bump|additional|fewer|sooner|faster|earlier|later"
    r"|longer|down(?= on (?:my|our|the last|last)| from)|(?:price )?(?:cut|increase|rise|reduction)"
    r"|below|under|above|over)(?![a-z:])(?!(?<=under) §|(?<=over) §|(?<=above) §"
    r"|(?<=below) §)(?! (?:for|a|per|each) ?(?:week|month|year|day))|的?(?:折扣|优惠)"
)
HALFWAY = cue(
    r"split(?:ting)? (?:the diff(?:erence)?|it(?= down| ?\?| ?$))"
    r"|meet(?:ing)? (?:\w+ )?(?:in the middle|half ?-?way)|half ?-?way|down the middle|midpoint"
    r"|go halves",
    r"折个?中|[各都](?:让|退)(?:一步|一半|§)|取个?中间|中间[价值数]"
    r"|差价(?:§|一人一半|对半|平分|各)",
)
