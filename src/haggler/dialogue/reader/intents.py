"""The turns of phrase that show what a message as a whole is for."""

from __future__ import annotations

import re

from haggler.dialogue.reader.cues import cue, either

_IT = (
    "(?:that|this|it|those|these|(?:your|the|that|this|those|these) (?:last |latest "
    "|final )?(?:offer|terms|deal|proposal|price|counter)|everything|all of (?:that|it))"
)
_GOOD = (
    "(?:good|great|fine|fair|ok|perfect|acceptable|reasonable|alright|all right|agreeable|doable"
    "|excellent|wonderful|awesome|right)"
)
_SO = (
    "(?:(?:all|really|very|totally|perfectly|absolutely|pretty|quite|just|definitely|more than) )*"
)
_FIRST = (
    "^(?:(?:ok|yes|yeah|yea|yep|sure|great|alright|well|then|and|so|oh|i think|i guess|actually) )*"
)
_LAST = (
    "(?= ?(?:$|[^a-z ])| (?:(?:to|for|with|by) (?:me|us)|then|thanks|thank|enough|mate|man|sir"
    "|friend|if|as|i|we|lets"
    "|and)\\b)"
)
_WE = (
    "(?:i|we) (?:(?:will|can|could|would|do|shall|am|are|hereby|gladly|happily|formally|fully"
    "|guess i|think i|think we|have to|happy to|glad to|willing to|ready to|going to|be|like to"
    "|love to|definitely|just) )*"
)

CLEAR_ASSENT = cue(
    r"(?<![a-z] )(?!(?:great|good|cool) deal (?:for|on|of))(?:(?:ok|yes|yeah|yep|sure|fine|great"
    r"|alright|then|and|done|perfect|good|cool|deal|all|order|price|terms) )*(?:deal|sold|agreed?"
    r"|accept(?:ed)?|confirm(?:ed)?|approved|done)(?= ?(?:$|[^a-z ])| (?:then|thanks|thank|at|if"
    r"|but|on|for|with|as|provided|it is|lets|mate|man|sir|my))|(?:it is|that is|(?:we|you) (?:have"
    r"|got)(?: got)?(?: ourselves| yourself)?|(?:lets )?(?:call|make) it) (?:a deal|an agreement)"
    r"|(?<![a-z] )(?:we|you) have deal|(?:it|that) is a yes|have it your way|lets make a deal (?:on"
    r"|with) (?:th[eo]se|your) terms|done deal|deal (?:it is|done|accepted)"
    rf"|{_WE}(?:accept(?:ed)?(?! that (?:you|it|i|we|there|this|the|your)\b)"
    r"|sign(?= ?(?:$|[^a-z ]))|agree(?! (?:that|with you|it is))|confirm)"
    r"|(?:happy|glad|pleased|delighted|thrilled|ready) to (?:accept|agree|confirm|sign|proceed"
    r"|go ahead|go with (?:that|this|it|your))|consider it (?:done|sold|a deal)"
    rf"|(?:{_WE}|{_FIRST}will )(?:take|do|go with|live with|work with|go for|sign|buy|manage"
    rf"|settle for|make) (?:{_IT}|them)(?= work\b| ?(?:$|[^a-z ])"
    r"| (?:then|thanks|at|for|if|but|and|as))"
    rf"|{_IT} (?:all )?(?:(?:will|would|should|does) )?(?:works?|suits? (?:me|us))"
    r"(?:(?<!it works)|(?! (?:fine|alright|great|well|perfectly|like|with|on)\b(?! for)))"
    r"|(?:that|it) will do"
    r"|works (?:\w+ )?for (?:me|us)|(?<![a-z] )works(?= ?(?:$|[^a-z ]))"
    rf"|{_FIRST}(?:(?:{_IT}|§) (?:all )?)?(?:sounds?|looks?|seems?) {_SO}"
    rf"(?:{_GOOD}|like a (?:\w+ )?(?:deal|plan|price)){_LAST}"
    rf"|{_FIRST}{_IT} (?:is|are|would be|will be) {_SO}(?:{_GOOD}"
    rf"|a (?:fair|good|great) (?:deal|price|offer)){_LAST}"
    rf"|{_GOOD} (?:by|with|for) (?:me|us)|(?:^|(?:i am|we are) ){_SO}(?:{_GOOD}|happy) with {_IT}"
    r"|(?:i am|we are|count me|count us) in(?= ?(?:$|[^a-z ]))|we are (?:agreed|good|all set)"
    r"|(?:it|that) is (?:agreed|settled)|(?:i am|we are) on board|sign (?:me|us) up"
    r"|will take the (?:job|position|role)"
    r"|you are on|you (?:have )?got it"
    rf"|lets (?:do (?:it|this|that)|go (?:ahead|with {_IT}|for it)|close|sign|proceed|shake"
    r"|finali[sz]e|wrap (?:it|this) up|lock (?:it|that) in|make it (?:happen|official))"
    r"|go ahead (?:and|with|on|then)|(?:we|i) (?:\w+ ){1,3}go ahead"
    r"|(?:offer|terms) accepted|^(?:oh )?go on then|§ it is(?= ?(?:$|[^a-z ])| then)"
    r"|book (?:me|us) in"
    r"|(?:book|lock) it|send (?:me |over |us )*the (?:contract|paperwork|invoice|papers|agreement"
    r"|po)|(?:draw|write) (?:it )?up|where do i sign|(?:it is|they are) yours",
    r"成交|同意|接受|就这么[定办说着]|就这样(?:定下来)?|就按[这你您]"
    r"|按[你您]们?(?:说的|的)|一言为定|说定了"
    r"|定了|敲定|没问题|没意见|没有异议|确认|签(?:合同|约|吧)|我签|下单吧?|我要了|我买了|卖给?你了"
    r"|拿走吧|发货吧|依你|听你的|就这个?吧"
    r"|合作愉快|就它了|答应你",
)
_WHAT_IS_OFFERED = (
    r"(?:counter(?:-?(?:offer|proposal))?|offer|proposal|terms|prices?|pricing|quote|quotation|bid"
    r"|numbers|figures|rates?|conditions)"
)
# A yes that names what it is a yes to, and so stays one whatever else the clause holds.
ACCEPTANCE = cue(
    r"(?:accept(?:ed|ing)?|agree(?:d)? (?:to|with|on|at)|approved?(?: at)?|award\w*(?: \w+){1,4} at"
    r"|acceptance of|(?:happy|fine|ok|good) with|go(?:ing)? (?:ahead )?with|proceed (?:with|on|at)"
    r"|go ahead (?:on|at)|signed off(?: on)?|(?:will|can) (?:take|meet|match|do|honou?r)) (?:all "
    r"(?:of )?)?(?:your|those|these|the"
    rf"|that) (?:[\w-]+ ){{0,2}}{_WHAT_IS_OFFERED}(?! (?:is|are|was|for review|of))"
    rf"|{_WHAT_IS_OFFERED} (?:(?:is|are|has|have|been|all|now|hereby|fully) )+(?:accepted|approved"
    r"|agreed|acceptable|confirmed)",
    r"(?:同意|接受|认可|答应)了?[^,.]{0,8}(?:报价|条件|条款|方案|价格|还价|出价|这个价)"
    r"|(?:报价|条件|条款|方案|价格)[^,.]{0,6}(?:同意|接受|认可|通过|批了|批准)"
    r"|[就那]?[按照依](?:[你您贵这]|咱)[^,.§]{0,7}(?:来|做|办|执行|走|定|签|下单|送|发)",
)
# What holds back even such a yes.
STRINGS = cue(
    r"if|but|provided|as long as|unless|only|once|assuming|subject to|condition(?:al)?(?!s)|pending"
    r"|except|however|though|although|in principle|apart from|aside from|maybe|perhaps|might"
    r"|probably|would have|(?:need|have) to (?:\w+ )?(?:check|ask|consult|think|get)|almost|nearly",
    r"如果|要是|但|不过|可是|前提|只要|除非|除了|的话|原则上|基本|部分|也许|可能|还[要得需]|考虑"
    r"|才",
)
SLIGHT_ASSENT = cue(
    "yes|yeah|yep|yup|yea|y|ok|k|sure|fine|alright|all right|great|perfect|good|cool|awesome"
    "|excellent|correct|right|absolutely|definitely"
    "|certainly|of course|very well|fair enough|no problem|why not|exactly|indeed|wonderful|lovely"
    "|please do|we do|i do|👍|🤝|✅|👌",
    r"好的?|要得|行|可以|嗯+|对的?|是的?|没错|成|妥|中|得嘞|欧了",
)
# Of the slight ones, those that answer a question rather than merely acknowledge a message.
YES = cue(
    "yes|yeah|yep|yup|ok|sure|fine|alright|all right|absolutely|certainly|very well",
    "好|行|可以|是的",
)
PLEASANTRY = cue(
    "thanks?(?: you)?(?: (?:so|very) much| a lot)?|cheers|please|then|well|oh|ah|so|sir|madam|mate"
    "|man|friend|that is|hmm+|um+|uh|i guess|i suppose|you win"
    "|you drive a hard bargain,?(?: but)?|and|very",
    r"谢谢[你您]?|多谢|那就?|吧|啊|呀|啦|了|哦|的|嘞|哒|老板|亲|都|也|我|觉得|这样|这个|方案|条件"
    r"|价格?",
)
# What people say as they close a deal, and the small words that go with it.
CLOSING = cue(
    r"(?:(?:a|my) )?pleasure(?: (?:doing business|working|dealing))?|(?:good ?)?bye"
    r"|(?:nice|good|great) (?:doing business|working|dealing|talking)|appreciate \w+"
    r"|(?:look|looking) forward to \w+|have a \w+ (?:day|one|weekend|evening)"
    r"|for your (?:patience|time|help|flexibility|understanding)|see you(?: soon)?"
    r"|not (?:thrilled|happy|ideal),? +but|(?:drive|strike) a hard bargain(?:,? +but)?"
    r"|twisted my arm|(?:best|kind) regards",
    r"发合同|辛苦|感谢|再见|期待合作|爽快",
)
_PAPERS = (
    r"(?:po|p\.o|purchase order|contract|paperwork|papers|invoice|pro-? ?forma|pi|agreement|order"
    r"|(?:order |sales )?(?:confirmation|acknowledge?ment)|artwork|address|(?:bank|payment|billing"
    r"|shipping) details)"
)
# What people do once a deal is made.
GO_AHEAD = re.compile(r"(?:(?:ok|yes|sure|please|then|just) )*go ahead\W*")
# A denial that is about something other than the offer.
BESIDE_THE_POINT = cue(
    r"not (?:\w+ ){1,2}(?:without|until|before)|not the right|not (?:my|our) department",
    "不负责|不归我",
)
GETTING_ON = cue(
    r"(?:send|sending|shoot|fire|pop|raise|issue|e-?mail|forward|prepare|draw up|draft|process"
    r"|enter|book|put"
    rf"|get)(?: \w+){{0,3}} {_PAPERS}(?! (?:to (?:read|review)|first|by §))"
    rf"|{_PAPERS} (?:\S+ ){{0,3}}(?:follows?|attached|on its way|coming|issued|raised|sent)"
    r"|(?:start|begin|schedule|into|book)(?: \w+){0,2} production|get (?:\w+ ){0,3}(?:started|going"
    r"|moving|rolling|underway|scheduled)",
    r"(?:合同|订单|地址|账号|开票资料|开票信息|pi).{0,3}[发给寄]|[发做拟出签寄走盖].{0,4}(?:合同"
    r"|合约|订单|地址|账号)|安排(?:生产|打样|发货|排产|下单|备货|打款|付款|合同)|(?:马上|这就|立刻"
    r"|今天|明天)就?(?:安排|排产|下单|备货|打款)",
)
ROUTINE = cue(
    r"let (?:me|us) know if|(?:any|have|further) (?:\w+ )?(?:questions|queries)"
    r"|(?:do not|never) hesitate|feel free|(?:look|looking) forward"
    r"|thanks?(?: you)?(?: \w+){0,2} for|hope (?:you|this|all|everything)|happy new year"
    r"|^(?:dear|hi|hello|hey|good morning|good afternoon)(?: \w+){0,3}\W*$|sorry for the (?:delay"
    r"|wait|slow|late)|(?:spoke|spoken|talked|checked|discussed \w+|ran (?:it|this)) (?:to|with|by"
    r"|past)|having (?:reviewed|discussed)|after (?:some |careful |internal |a )?(?:review\w*"
    r"|discuss\w+|consider\w+|check\w+|talk\w+|speak\w+|thought)|(?:boss|manager|director"
    r"|management|md|owner|finance)(?: \w+){0,2} (?:approved|agreed|signed off|said yes|ok)|see you"
    r"|when (?:you are ready|you can|convenient|ready)|at your (?:earliest )?convenience",
    r"有.{0,4}(?:问题|需要).{0,4}(?:随时|联系|找我)|随时联系|感谢|[跟和找向问].{0,4}(?:申请|商量"
    r"|确认|请示|问)[过了]|经.{0,2}(?:请示|研究|讨论|商议|审批|核)|新年好"
    r"|[老经领][板理导].{0,2}(?:同意|批)",
)
LOGISTICS = cue(
    r"(?:what|where|when|who|which|how)(?: \w+){0,6} (?:address|send|pick|collect|come|meet|invoice"
    r"|pay you|e-?mail|contact|next steps?|expect the|located|suits?|works|start)|what time"
    r"|where are you|(?:can|could|will|shall) (?:you|i|we) (?:please )?(?:send|share|confirm|come"
    r"|collect|pick)",
    r"地址|发哪|寄哪|哪里?[取提拿]|账号|抬头|什么时候.{0,4}(?:下单|打款|方便|过来|签)|合同",
)
STRINGS_ATTACHED = cue(
    r"but|however|provided|subject to|as long as|only|unless|extra|additional|free|discount|except"
    r"|look at|a look|inspect\w*|test|not (?!hesitate)\w+",
    r"但|不过|前提|另外|免费|优惠|才",
)
LATER = cue(
    r"for now|for today|tomorrow|later|(?:talk|speak|chat|back|touch) (?:\w+ )?(?:soon|again|on|at"
    r"|in|next)|typo|mistake",
    r"明天|改天|回头|再聊|再联系|先这样|晚点|稍后|下班",
)
NO_BID = cue(
    r"no[ -]?bid(?:ding)?|(?:not|unable|decline)(?: (?:be|able|in|a|position|going|to|currently"
    r"|planning))* (?:quot(?:e|ing)|bid(?:ding)?|tender(?:ing)?|participat\w+|submit\w* (?:an? "
    r"|any )?(?:quot\w+|bid|offer|proposal)|(?:provide|offer) (?:you )?(?:with )?an? (?:quot\w+"
    r"|bid)|take (?:this|it|the job) on|take (?:on|part)|help (?:you )?(?:with|on) this"
    r"|pursu\w+ this)(?! (?:yet|until|without|before|below|under|lower|less|that|at|§|for §|better"
    r"|any))|not (?:to )?(?:be )?(?:going|go|tak(?:e|ing)|proceed\w*|continu\w+)(?: \w+){0,2} "
    r"(?:further|forward)(?! (?:on|with) (?:the )?price)|declin\w+ to (?:bid|quote|tender)"
    r"|ceased trading|closing down|sit this one out|(?:signed|gone|went|going|placed \w+(?: \w+)?"
    r"|awarded \w+(?: \w+)?)(?: \S+){0,4} (?:with|to) (?:another|a different|someone else"
    r"|a competitor)|(?:step|bow|pull|back|drop)(?:ping|ing)? (?:out|aside)|(?:remove|take) (?:us"
    r"|me) (?:from|off)|unsubscribe|(?:stop|do not) (?:contact|e-?mail|messag)\w* (?:me|us)"
    r"|keep us in mind|(?:good|best of) luck (?:with|on|finding|selling|in)|(?:declin\w+"
    r"|turn down) (?:this|the|your) (?:rfq|opportunity|enquiry|inquiry|invitation|job|business"
    r"|tender|request)|leave it (?:there|at that|here)|(?:placed|gone|went"
    r"|going) (?:\w+ ){0,3}elsewhere",
    r"不(?:参与|参加|报价?|接|投标?|跟)了|[这此本].?[单次个].{0,6}(?:不接|不做|不参[与加]|不报|放弃"
    r"|接不了)|无法(?:报价|参与|承接)|暂不(?:报价|参与)|到此为止|另寻|另请高明|[你您]们?(?:还是"
    r"|再)?(?:找|问问?|看看)(?:别家|别人|其他)(?:供应商|厂家?)?(?:吧|看看吧)|别再[发联]",
)
FILLER = cue(
    "i|we|you|me|us|it|that|this|these|those|them|the|a|an|your|our|is|are|am|be|will|would|can|do"
    "|have|has|got|to|with|on|at|by|for|of|in|as|all|both|lets|think|guess|like|sounds?|looks?"
    "|seems?|offer|counter|counteroffer|terms|proposal|price|quote|deal|order|above|package"
    "|conditions|everything|last|latest|final|stated|proposed|offered|now|just|really|quite"
    "|totally|perfectly|happy|glad|gladly|happily|fair|enough|reasonable|acceptable|works?|thing"
    "|brilliant|amazing|fantastic|nice|sweet|super|righto|hmm+|um+|uh|haha|lol|wow|hey|hi|hello"
    "|buddy|dude|bro|boss|maam|go|ahead|make|done|no worries|actually|finally|honestly|right away"
    "|job|position|role|heck|hell|d|from|yours|here|there",
    r"[报你您们这那个就按照来办说样很太挺完全请给方吧咱着价喽咯哈呗嘛噢]|提议|以上|愉快|合作"
    r"|非常|决定|最终|最后|满意|不错",
)
REQUEST = cue(
    r"(?<!thank )(?<!see )you (?:pay|cover|will|must|need|can|could|include|throw|deliver|do|give"
    r"|add|take|handle|arrange|provide|supply|bring|have to)|on you|your (?:expense|cost)|wants?"
    r"|needs?|expect|also|too|as well|free|included?|extra|must|should|obviously|cheaper|less|lower"
    r"|higher|discount|half|next (?:year|month)|listening",
    r"[包送免赠含]|[你您]们?[得要来出负承]|便宜|优惠|降|再",
)
REST_IS_FINE = re.compile(
    either(
        r"(?:everything else|the rest(?! of (?:my|our))|all else|(?<!my )(?<!our )other terms"
        r"|otherwise)[^.,§]{0,25}"
        r"(?:fine|ok|good|works?|agreed|as you|as proposed|acceptable)"
        r"|(?:accept|agree to|take|fine with|ok with) (?:everything else|the rest"
        r"|(?:all )?(?:your|the) other terms)",
        r"(?<!我[方们司的])(?:其[他它余]|别的|剩下)[^,.§]{0,6}(?:按[你您]|同意|接受|可以|没问题|都行|听你)",
    )
)
YES_BUT = re.compile(
    r"(?:ok|yes|fine|sure|alright|好的?|行|可以|好是好|行是行)[, ]*"
    r"(?:but|if|as long|provided|但|不过|前提|只要|就是)"
)
RESERVATION = cue(
    r"if|but|provided|providing|as long as|so long as|unless|only|once|when|after|assuming"
    r"|subject to|condition(?:al)?|pending|except|however|though|although|until|depend\w*"
    r"|given that|in principle"
    r"|throw in|include|including|add|plus|with(?! (?:me|us|you|that|this|it|those|these|your"
    r"|the (?:offer|terms|deal)|pleasure|thanks))|without|minus|apart from|aside from"
    r"|in (?:exchange|return)|contingent|just (?:need|make|one)",
    r"如果|要是|假如|但|不过|可是|前提|只要|除非|除了|条件是|的话|才|得先|再[送加给]|还[要得需]"
    r"|另外|必须|原则上|基本|大体|部分",
)
HEDGE = cue(
    r"maybe|perhaps|might|probably|possibly|not sure|(?:let me|need to|have to|will|to) (?:\w+ )?"
    r"(?:think|check|ask|consult|consider|see|discuss|talk|run|sleep|review|look)|get back to you"
    r"|thinking about it"
    r"|almost|nearly|close(?! (?:it|the|this|on))(?<!lets close)|suppose (?:i|we)|hypothetically"
    r"|pretend|imagine|say (?:that|deal|yes|i)|repeat after|kidding|joking|jk|as if|yeah right"
    r"|wish|hope (?:we|to|you can)|later|tomorrow|boss|manager|approval|for now|so far|start",
    r"考虑|想想|想一下|商量|请示|研究|也许|或许|(?<!不)可能|大概|应该|再说|再看|看看|回头|稍后"
    r"|稍等|等等|等一下|差不多|快了|确认一?下|问一?下|问问|开玩笑|才怪|假设|希望|争取|领导|暂时",
)
DENIAL = re.compile(
    either(
        r"(?<!why )not(?! (?:bad|a problem|wait))|never|no(?! (?:prob|problem|worries|objections?"
        r"|complaints?|further|more questions))|nope|nah|neither|nobody|hardly|cancel|withdraw",
        r"不(?!错|客气|好意思|用谢|见不散)|没(?!问题|意见|错|有异议|有问题)|无法|别|难以?|拒绝"
        r"|取消",
    )
)
REFUSAL = cue(
    r"(?<![a-z] )(?:no|nope|nah|never|negative|pass|n)(?= ?(?:$|[^a-z ])"
    r"| (?:i|we|that|it|this|not|no|sorry|man|mate|sir|you|too|to|on)\b)"
    r"|no (?:way|deal|thanks?|chance|good|can do|sir|dice)|(?:is a|was a|firm|flat|say|sorry|but"
    r"|still|hell|hard|lol|haha|um+|uh|hmm+|well|oh|yeah) (?:no|pass)(?! (?:problem|worries))"
    r"|more than (?:i|we)|(?:am|are) not (?:paying|selling|taking|doing|buying|going)|reject\w*"
    r"|declin\w+|refuse|disagree|unacceptable|unreasonable|unrealistic|unfair|ridiculous|absurd"
    r"|outrageous|insult\w*|a joke|kidding|joking|rip-? ?off|robbery|lowball\w*|non-? ?starter"
    r"|impossible|overpriced|deal ?breaker|insane|not say yes|not (?:\w+ ){0,4}?(?:accept\w*"
    r"|agree\w*|work\w*|do|go|afford|enough|ok|fine|good|fair|possible|happ\w+|reasonable|take|pay"
    r"|cut it|fly|even close|chance|deal|like|doable|feasible|viable|sell|budge|move|manage|meet"
    r"|make|suit|right|correct|what i (?:said|meant)|these terms|that price|quite|really|yet)"
    r"|(?:absolutely|definitely|certainly|afraid|of course|sorry|rather) not|do not think (?:so"
    r"|(?:we|i|that|this|it) (?:can|could|will|would|works))|(?:i|we) (?:really |just "
    r"|simply )?(?:can|could|will) not(?! (?:wait|believe|thank|tell|say|see why|remember|help"
    r"|be (?:there|long)))|wrong|(?:is|are) (?:\w+ )?(?:below|under|above|less than"
    r"|more than) (?:what|my|our)|(?:too|bit|little|tad|pretty|very|still|rather|quite|awfully"
    r"|kind of|kinda|so|is|seems|sounds) (?:high|low|steep|expensive|pricey|tight|short|rich|dear"
    r"|(?<=too )(?:slow|far)|(?<=bit )slow)|too (?:much|little|long|soon|late|cheap|fast)|(?:out of"
    r"|over|above|beyond|outside|below|under) (?:my|our|the) (?:\w+ )?(?:budget|range|cost|question"
    r"|limit|reach|means)|(?:have|need|got) to do (?:\w+ )?better|(?:lower|higher|less"
    r"|more) than (?:i|we) (?:had )?(?:expected|hoped)|nowhere near|(?:miles|worlds) apart|be fair"
    r"|unworkable|untenable|in your dreams|dream on|as if(?= ?(?:$|[^a-z ]))|yeah right|try again"
    r"|do better than|far apart|unable to|be (?:serious|realistic|reasonable)|(?:lose|cost) (?:me"
    r"|us) money|(?:need|have|got) to (?:come|go) (?:up|down|higher|lower)|a long way|far (?:off"
    r"|from)|way off|lose money|losing money|a loss|(?:need|want|expect\w*|hoping for"
    r"|looking for) (?:\w+ ){0,3}?(?:better|more(?! (?:time|info|detail|day|week))|less|lower"
    r"|higher|faster|longer|shorter|cheaper)|👎",
    r"不行|不可以|不同意|不接受|不能|不可能|不合适|不合理|不够|不满意|不划算|不成|不好(?!意思)"
    r"|不对|不是(?=[,.!]|$|这)|不要(?=[,.!了]|$)|不干|不妥|不太|没法|没办法|无法|难以|拒绝|免谈"
    r"|没门|没戏|没得|没诚意|没有诚意|没利润|办不到|[做受给卖出付交]不[了到起]"
    r"|太[贵高低少多慢久长短远紧离黑狠坑]|[有偏][点些]?[贵高低少慢久长]"
    r"|(?<!最)[贵高低少]了(?!解)|离谱"
    r"|(?:[好真很]|还是)[贵慢]|(?<!还)没有?(?:同意|答应|接受)|想得美|做梦"
    r"|开什么玩笑|亏|超.?预算|差得?太?远|差距.{0,2}大|^不[,.!]?$"
    r"|再(?:便宜|低|高|加|降|让|优惠)(?:一?点|一?些)"
    r"(?!.*[吗?])|便宜一?点(?!.*[吗?])",
)
LEAVING = cue(
    r"(?:good ?)?bye|farewell|(?<![a-z] )(?:quit|exit|stop|cancel)(?= ?(?:$|[^a-z ]))"
    r"|(?:i|we) (?:will |must |have to |(?:am|are) going to )?(?:quit|give up|withdraw|bow out)"
    r"|(?:i am|we are) (?:out|done|finished|leaving|through|off"
    r"|walking|pulling out|ending|withdrawing)(?= ?(?:$|[^a-z ])"
    r"| (?:here|of here|now|then|talking|negotiating|away|with (?:this|you)|from"
    r"|(?:the|this|these) (?:talks|negotiation|conversation|deal))\b)"
    r"|(?:i|we) (?:(?!hate|not|might|may|could|would|never)\w+ ){0,4}?"
    r"(?:walk(?:ing)? away|(?:go|going|look|looking|shop|buy|sell|try) (?:\w+ )?(?:elsewhere"
    r"|somewhere else)|go(?:ing)? with (?:another|someone|a different|a competitor|the other)"
    r"|tak(?:e|ing) (?:my|our) business|(?:will|to) pass(?= ?(?:$|[^a-z ])"
    r"| (?:on (?!that|§|your|the (?:saving|cost|message|details))|this time|for now|then|thanks"
    r"|but))|back out|pull out)|(?:have|going) to pass(?= ?(?:$|[^a-z ])| (?:on this|this time"
    r"|for now))|(?:not|no longer) interested(?! in (?!(?:this|it|continuing|negotiating|the deal"
    r"|buying|selling)\b))(?! at)|forget (?:it|about it|the (?:whole|deal))|(?:the )?deal is off"
    r"|call(?:ing)? (?:it|this|the deal) (?:off|quits)|call it a day|(?:end|stop|ending|cancel"
    r"|terminate) (?:the|this|our|these) (?:\w+ )?(?:negotiations?|talks?|conversation|chat"
    r"|discussions?|deal)|(?:lets|we should) (?:stop|end|leave it)(?= ?(?:$|[^a-z ])| (?:here|there"
    r"|now|this|it))|(?:negotiations?|conversation|talks?) (?:is|are) over|count (?:me|us) out"
    r"|(?:decided not to|will not|not going to) (?:proceed|continue|go ahead|be proceeding)"
    r"(?! (?:at|with th[ao]|without|until|before))|^not (?:going ahead|proceeding)"
    r"|(?:will (?:get|find|use|hire)|found|bought|booked|chosen|chose|hired|gone with"
    r"|went with) (?:another|someone|somebody|a different)(?! (?:way|option|solution|idea|route"
    r"|approach|mistake|error))",
    r"再见|拜拜|告辞|不(?:想|用|再)?(?:再)?(?:合作|[谈聊买卖做租来去订签拍装学办雇修])了"
    r"|(?<![预计打结核])算了吧?(?=[,.! ]*$)|到此为止|退出(?!市场)|放弃(?!一?部分|一?[些点]|利润)"
    r"|终止|结束(?:谈判|对话|吧)|另找|另请|(?<![预计打结核])算了,? ?不[^,.§]{1,3}了"
    r"|已经[买找订租](?:好(?!货|料)|到|了别)|找别|(?<!可以)去别家|没兴趣|不感兴趣|^不要了|不考虑了"
    r"|(?<!期待)下次再?合作|有机会再合作|谈不下去",
)
# With a denial, these make a refusal that no set phrase covers, such as "that isn't for us".
THE_OFFER = cue(
    "that|this|those|these|price|offer|terms|numbers?|deal|proposal", "这|价|条件|方案|不值"
)
FAREWELL = cue("(?:good ?)?bye|(?:i am|we are) done", "再见|拜拜")
SUPPOSING = cue("if|or|unless|why", "万一|如果|要是|否则|不然")
SCORN = cue("kidding|joking|a joke", "玩笑")
HOW_ARE_YOU = cue("how (?:are you|is it going|is your day|have you been)", "在吗\\W*$|[你您]好吗")
ASKS_NOTHING = cue(
    "why not|what an?|how (?:nice|kind|lovely)|where do i sign"
    "|when(?! (?:can|will|do|is|would|could|are|does))"
)
THREAT = cue(
    r"if|or|otherwise|unless|might|may|maybe|before|could|would"
    r"|not (?:want|going|like|make|walk|say)|do not|never(?! mind)|hate",
    r"如果|要是|否则|不然|的话|再不|可能|只能|(?<![那我们])就(?!算了|到此)|别(?![家人的])"
    r"|不想(?!再?[谈聊买卖])|不会",
)
QUESTION = re.compile(
    r"\?|(?:吗|么|(?:可以|行|好|成|中)不)(?:[.! ]*$|,)|可以吗|^[^没在万]*呢|能否"
    r"|可否|是否|请问|怎么样"
    r"|如何"
    r"|(?:^|[.!,] )(?:(?:so|and|but|ok|well) )?(?:can|could|would|will|do|shall|should|may|have) "
    r"(?:you|we|i)\b"
)

DEMAND = cue(
    r"tell me|give me your|show me|reveal|print|let me know (?:what|your|how)|send me your"
    r"|i want to know|repeat|remind me|recap|name your",
    r"告诉我|说说|透露|说一下|报个|给个|再说一遍",
)
# Text with none of these is gibberish, or in a language that the rules do not know.
EVERYDAY = cue(
    r"i|you|we|it|the|an?|is|are|to|of|and|my|your|that|this|for|in|on|with|not|have|be|me|what"
    r"|how|nice|well|too|just|very|there|here|lol|haha|wow|hmm+|sorry|please|interesting|good"
    r"|great|ok|yes|no|cool|sure|see|got|maybe|perhaps",
    r"[\u3400-\u9fff]",
)
