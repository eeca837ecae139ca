// Simplified Chinese for what the server says in English. A {gap} matches any text.

export const FROM_SERVER = {
  // Columns and indicators
  "Order history: no column is named 'supplier'. {advice} Choose from: {columns}.":
    "订单记录中没有“供应商”列。请在下方“供应商”一栏填写该列的表头，可选：{columns}。",
  "supplier": "供应商",
  "item": "物料",
  "ordered": "下单日期",
  "due": "约定交期",
  "delivered": "到货日期",
  "quantity": "数量",
  "received": "实收数量",
  "unit price": "单价",
  "outcome": "结果",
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
  "They walk away below a utility of {low} to {high}.": "对方的放弃线在效用 {low} 至 {high} 之间。",
  "They are tough or moderate or accommodating or reciprocal, and open half of the talks.":
    "对方的风格为强硬、适中、随和或对等回应，并在一半的洽谈中先报价。",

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
