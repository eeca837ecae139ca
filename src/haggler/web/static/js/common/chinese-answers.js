// Simplified Chinese for what the server says in English. A {gap} matches any text.

export const FROM_SERVER = {
  // Columns and indicators
  "Order history": "订单记录",
  "Ratings": "评分表",
  "Votes": "表决记录",
  "Awarded deals": "已成交订单",
  "supplier": "供应商",
  "item": "物料",
  "ordered": "下单日期",
  "due": "约定交期",
  "delivered": "到货日期",
  "quantity": "数量",
  "received": "实收数量",
  "unit price": "单价",
  "outcome": "结果",
  "variant": "规格型号",
  "line": "行号",
  "order": "订单号",
  "late": "延迟",
  "lead time": "交货天数",
  "outstanding": "未到数量",
  "returned": "退货数量",
  "unit": "单位",
  "pack size": "包装规格",
  "price per": "价格基数",
  "pricing unit": "计价单位",
  "discount": "折扣率",
  "currency": "币种",
  "value": "金额",
  "status": "状态",
  "cancelled": "作废标记",
  "type": "单据类型",
  "reputation": "声誉",
  "supply capability": "供应能力",
  "cooperation history": "合作历史",
  "on time": "准时率",
  "price": "价格",
  "fill rate": "到货率",
  "speed": "交货速度",
  "success rate": "成功率",
  "past deals": "合作次数",
  "quality": "质量",
  "trust": "信任",
  "credibility": "信誉",
  "recognition": "认可度",
  "satisfaction": "满意度",
  "esteem": "声望",
  "after-sales": "售后",
  "return": "退货",
  "cooperation satisfaction": "合作满意度",
  "halo": "第一印象",

  // Evidence
  "{share} punctual over {count} {lines}": "{count} 行订单中 {share} 准时",
  "{share} received over {count} {lines}": "{count} 行订单中 {share} 到货",
  "{share} good over {count} {lines}": "{count} 行订单中 {share} 结果良好",
  "{what} level with other suppliers over {count} {lines}": "{count} 行订单，与其他供应商持平",
  "charges {gap} above other suppliers over {count} {lines}":
    "{count} 行订单，价格比其他供应商高 {gap}",
  "charges {gap} below other suppliers over {count} {lines}":
    "{count} 行订单，价格比其他供应商低 {gap}",
  "lead times {gap} above other suppliers over {count} {lines}":
    "{count} 行订单，交货周期比其他供应商长 {gap}",
  "lead times {gap} below other suppliers over {count} {lines}":
    "{count} 行订单，交货周期比其他供应商短 {gap}",
  "order sizes {gap} above other suppliers over {count} {lines}":
    "{count} 行订单，订单量比其他供应商大 {gap}",
  "order sizes {gap} below other suppliers over {count} {lines}":
    "{count} 行订单，订单量比其他供应商小 {gap}",
  "{count}, net of those that went wrong": "{count} 次（已扣除出问题的订单）",

  // Notes on a file
  "{file}: {count} row{have} nothing delivered ({rows}): overdue as of {day}, the file's latest date. `as_of` gives another.":
    "有 {count} 行截至 {day}（文件中最晚的日期）仍未到货，按逾期计。可在`as_of`中另定日期。",
  "{file}: {count} row{have} nothing delivered ({rows}): overdue as of {day}.":
    "有 {count} 行截至 {day} 仍未到货，按逾期计。",
  "{file}: {count} row{have} a delivery still to come ({rows}): neither late nor short.":
    "有 {count} 行尚未到期，不算延误或短交。",
  "{file}: {count} row{have} a cancelled line ({rows}): left out.":
    "有 {count} 行已取消或作废，未计入。",
  "{file}: {count} row{have} the same cells as an earlier row ({rows}): counted once.":
    "有 {count} 行与前面的行完全相同，只计一次。",
  "{file}: {count} row{have} more of an earlier row's line ({rows}): counted with it.":
    "有 {count} 行是同一订单行的分批到货，已合并计算。",
  "{file}: {count} row{have} a return or a credit note ({rows}): set against the order, not a deal.":
    "有 {count} 行是退货或红字单据，已冲减原订单。",
  "{file}: {count} row{have} the sum of other rows ({rows}): left out.":
    "有 {count} 行是其他行的合计，未计入。",
  "{file}: left out totals, footers or repeated headings ({rows}).":
    "合计行、页脚和重复的表头未计入。",
  "{file}: read the sheets {sheets} as one. `sheet` picks one.":
    "工作表 {sheets} 已合并读取。可在`sheet`中只选一张。",
  "Awarded deals: added the deals recorded here ({count}).": "已计入在此成交的 {count} 笔订单。",
  "Prices are converted at {rates}.": "价格按 {rates} 换算。",
  "Prices are in {currencies}, and are compared only within each. {advice}":
    "价格涉及多个币种，只在同一币种内比较。",
  "A member has one vote on each case, and the latest stands. Left out {count} ({rows}).":
    "每位委员对每个对象只有一票，以最后一票为准，另有 {count} 票未计入。",
  "Rows with no decision or no support have no say: {count} ({rows}).":
    "有 {count} 行弃权或未表决，不计入结果。",

  // Deals
  "It was ordered on {day}, so this date cannot be before that.":
    "下单日期是 {day}，此日期不能早于它。",
  "That day has not come yet. Record the delivery once it has arrived.":
    "这一天还没有到。请在到货后再记录。",

  // Votes
  "approve": "同意",
  "reject": "反对",
  "at least {value}": "不低于 {value}",
  "at most {value}": "不高于 {value}",

  // Requests
  "{what} is {typed}. Give one number, such as {example}.":
    "无法识别 {typed}。请填写一个数字。",
  "{what} is {typed}, but the currency is {currency}. Give a plain number of {again}.":
    "{typed} 与币种 {currency} 不符。请只填写数字。",
  "{what} is {typed}. Give it in days, such as 28 or 4 weeks.":
    "无法识别 {typed}。请填写天数，如 28。",
  "{what} is {typed}. Give a yearly rate, such as 8%.":
    "无法识别 {typed}。请填写年利率，如 8%。",
  "The {what} of {item} must be above 0.": "此项必须大于 0。",
  "{what} could be {small} or {large}. Write one of those.":
    "无法确定是 {small} 还是 {large}，请写明。",
  "{what} is far from its limit. Give both for one unit.":
    "此价格与底线相差过大。请都按单价填写。",
  "The target of {item}, {target}, is past its limit of {limit}. {advice}":
    "“{item}”的目标 {target} 超出了底线 {limit}。",
  "The name {name} is already taken. Make the names differ.":
    "名称 {name} 已被使用，请加以区分。",
  "The budget is {budget}, but at their limits the lines come to {total}. {advice}":
    "预算为 {budget}，而按底线合计为 {total}。预算请按整单填写，底线请按单价填写。",
  "{word} does not name one currency. Give its code, such as USD or CNY.":
    "无法确定 {word} 是哪种货币。请填写代码，如 CNY 或 USD。",
  "{file}: no column is headed 'item'. The headings are {headings}. {advice}":
    "表格中没有“品名”列。现有表头：{headings}。",

  // Rehearsals
  "The range of {issue} ends at your limit, and suppliers see the range. Widen it to keep the limit private.":
    "“{issue}”的范围正好止于您的底线，而供应商能看到范围。请放宽范围，以免暴露底线。",
  "With no limit and no walk-away, the agent may end up agreeing to the worst terms in your ranges. Set at least one.":
    "您既没有设置底线，也没有设置放弃线，代理最终可能接受范围内对您最不利的条件。请至少设置一项。",
  "No deal is within your limits and as good as walking away. Loosen one of them.":
    "没有任何交易既符合您的底线，又不低于放弃线。请放宽其中一项。",
  "All the weights are 0, so nothing matters. Give one a weight above 0.":
    "所有议题的重要程度都是 0，请至少调高一项。",
  "Every value of {issue} is worth the same. Make them differ.":
    "“{issue}”各选项的评分相同，请加以区分。",
  "from {value}": "{value} 起",
  "They want the opposite of what you want, more or less keenly.":
    "对方的偏好与您相反，强弱程度不一。",
  "Their weights vary widely, around halfway from yours to equal.":
    "对方的权重差异很大，大致介于您的权重与平均权重之间。",
  "As a rule, {most} have a hard limit on {issue}, and {some} on each other issue. It rules out their worst values, up to {share} of them.":
    "一般而言，{most} 的对方在“{issue}”上有底线，{some} 在其他各议题上有底线。底线最多排除对其最不利的 {share} 的取值。",
  "Their floor is about {margin} below the usual price, give or take {spread}.":
    "对方的底价约比常规价低 {margin}，上下浮动 {spread}。",
  "Their floor is about {margin} above the usual price, give or take {spread}.":
    "对方的最高出价约比常规价高 {margin}，上下浮动 {spread}。",
  "Where you give no usual price, it is taken as {room} under your limit.":
    "未填常规价时，按比您的限价低 {room} 计。",
  "Where you give no usual price, it is taken as {room} over your limit.":
    "未填常规价时，按比您的底价高 {room} 计。",
  "The other terms cost them from a third to three times what they are worth to you.":
    "其他条款给对方带来的成本，是其对您价值的三分之一到三倍。",
  "Like people, they may run out of patience, take offence, hold firm or bluff.":
    "对方和真人一样，可能失去耐心、感到被冒犯、坚持不让或虚张声势。",
  "They walk away below a utility of {low} to {high}.": "对方的放弃线在效用 {low} 至 {high} 之间。",
  "They are tough or moderate or accommodating or reciprocal.":
    "对方的风格为强硬、适中、随和或对等回应。",

  // Rooms
  "These terms are past your limit on {issues}. Offer others.":
    "这些条款超出了您的底线：{issues}。请修改。",
  "These terms are worth less to you than walking away. Offer others.":
    "这些条款对您的价值低于放弃线。请修改。",
  "An offer needs every term. Give {terms} too.": "报价须包含全部条款，请补充：{terms}。",
  "Another room has a better deal waiting. Decline that one first.":
    "另一间洽谈室有更优的交易待定，请先处理那一笔。",
  "Their offer expired on {date}. Ask them to renew it.":
    "对方的报价已于 {date} 过期，请对方重新报价。",
  "This offer expired on {date}. Decline it, to ask for another.":
    "该报价已于 {date} 过期。请选择“不批准”，让对方重新报价。",
  "That question is not waiting for an answer.": "这个问题已经答复过了。",
  "The final round has already been called.": "已经征求过最终报价。",
  "Take the room over before writing in it.": "请先接管洽谈室再发言。",
  "A message or a file has at most {count} characters.":
    "每条消息或每个文件最多 {count} 个字符。",
  "{file}: {cause}. Send the quote as text, an .eml file, a spreadsheet, or a PDF with text in it.":
    "无法读取 {file}。请上传文本、.eml 邮件、表格或带文字的 PDF。",
  "{file}: {page} is a scan{advice}":
    "{file} 是扫描件，没有可读取的文字。请上传表格或带文字的 PDF。",

  // Examples
  "Office laptops": "办公笔记本电脑",
  "Job offer": "录用条件",
  "Freight contract": "货运合同",
  "Summer festival": "夏季音乐节",
  "buyer": "买方",
  "seller": "卖方",
  "candidate": "求职者",
  "employer": "雇主",
  "shipper": "托运人",
  "carrier": "承运人",
  "organiser": "主办方",
  "council": "市议会",
  "residents": "居民",
  "The agent speaks for {party}. The other parties were left out.":
    "代理代表{party}，其他参与方已略去。",
  "no preference": "无偏好",
  "near {value}": "接近 {value}",
};
