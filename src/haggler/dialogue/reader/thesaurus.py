"""Everyday words for common issues and options, so that a scenario needs few aliases.

Each row is a set of words with one meaning. Its first English and its first Chinese word are
those that a reply uses.
"""

from __future__ import annotations


def row(words: str) -> list[str]:
    return words.split("|")


def _rows(*rows: str) -> list[list[str]]:
    return list(map(row, rows))


NAMES = _rows(
    "price|unit price|cost|priced|pricing|价格|单价|价钱|报价|售价|总价|价位|价",
    "salary|base salary|base|wage|pay|compensation|薪资|工资|月薪|年薪|薪水|薪酬|底薪|时薪",
    "rent|rental|lease price|租金|房租|月租|租",
    "rate|费率|运价|单价",
    "fee|charge|费用|收费",
    "signing bonus|sign on bonus|sign on|signing|签字费|签约奖金|签约金",
    "bonus|奖金|年终奖",
    "deposit|down payment|押金|定金|订金|首付|保证金|押",
    "minimum order|moq|minimum order quantity|minimum quantity|起订量|最小起订量|起订",
    "quantity|qty|volume|order size|数量|订购量|采购量|订货量|起订量",
    "delivery|delivery time|deliver|delivered|delivering|lead time|ship|shipped|shipping|arrive"
    "|dispatch|交货期|交货|交期|交付|发货|到货|送货|送到|送达|货期|供货|发出",
    "start|start date|starting|begin|move in|join|入职|到岗|开工|入住",
    "completion|deadline|turnaround|timeline|finish|finished|complete|done in|工期|完工|完成",
    "warranty|guarantee|cover|coverage|保修|质保|保修期|质保期|保固|保",
    "payment|payment terms|pay|paid|paying|payable|settle|invoice|credit|付款方式"
    "|付款|账期|帐期|数期|结算"
    "|结账|支付|付|结",
    "holiday|vacation|annual leave|leave|pto|time off|off|假期|年假|休假|带薪假|假",
    "term|contract|contract length|duration|lease|commit|commitment|sign for|期限|合同期|合同"
    "|合约|租期|签",
    "discount|off|rebate|折扣|优惠",
    "freight|shipping|shipping cost|transport|运费|邮费|运输",
    "workplace|location|办公方式|工作地点|办公",
    "penalty|违约金|罚金|罚款",
    "installation|install|setup|assembly|assemble|安装|组装",
    "support|支持|售后",
    "training|培训",
    "parking|车位|停车",
    "pets|dog|cat|puppy|宠物|猫|狗",
    "advance|advance payment|upfront|prepayment|预付款|预付|首款",
    "revisions|edits|rewrites|修改次数|修改|改稿",
    "guests|people|persons|attendees|headcount|capacity|人数",
    "users|seats|licences|licenses|用户数|账号|席位",
    "commission|佣金|提成",
    "equity|stock|stake|股权|股份",
    "notice|notice period|通知期",
    "probation|trial period|试用期",
    "tracking|跟踪|追踪",
)
OPTIONS = _rows(
    "upfront|in advance|advance payment|prepaid|prepay|prepayment|before shipping|before delivery"
    "|with order|pay now|pay first|预付全款|预付"
    "|现款现货|全款|全额预付|全款预付|先付款|先款后货|款到发货|先打款|先付",
    "on delivery|cash on delivery|cod|upon delivery|on receipt|on arrival|货到付款|到付|货到再付"
    "|到货付款|货到后付款|货到付|货到结算|先货后款",
    "bank transfer|wire|wire transfer|transfer|转账|电汇|汇款",
    "financing|finance|loan|instalments|installments|贷款|分期|按揭",
    "remote|from home|wfh|home office|远程|居家|在家",
    "office|on site|in person|坐班|办公室|现场办公",
    "hybrid|混合",
    "monthly|every month|each month|month to month|按月|月付|每月付|每月1付",
    "quarterly|every quarter|each quarter|按季|季付|按季度|季度付",
    "annual|annually|yearly|every year|按年|年付",
    "live|real time|实时",
    "exw|ex works|工厂交货",
    "fob|free on board|离岸价",
    "ddp|delivered duty paid|完税后交货",
    "midnight|12 am|午夜",
    "pickup|pick it up|pick them up|collect it|collection|自提|自取|自己来取|自己取|自己提"
    "|自己来拿|上门取",
    "seller pays|seller|free shipping|卖方承担|卖家承担|卖方|卖家|供方承担|包邮|包运费|含运费"
    "|免运费|包运",
    "buyer pays|buyer|买方承担|买家承担|买方|买家|需方承担|不包邮|不包运费|不含运费",
    "split|shared|50/50|half each|half and half|各付一半|各半|一人一半|各一半|各出一半|平摊|均摊"
    "|对半"
    "|平分|各承担一半|一家一半|分摊",
)
ABSENT = row(
    "none|no|not included|excluded|without|not allowed|false|nil|无|没有|不含|不包|不包含|否"
    "|不需要|不要|不允许|不提供"
)
PRESENT = row("yes|included|with|allowed|true|provided|有|含|包|包含|是|需要|允许|提供")
# Ways to say "net 30".
CREDIT = (
    "net {}",
    "{} days net",
    "net {} days",
    "月结{}天",
    "月结{}",
    "{}天月结",
    "账期{}天",
    "{}天账期",
)


def heads(words: list[str]) -> list[str]:
    """A row's usual word in each language."""
    return [words[0], next(word for word in words if not word.isascii())]
