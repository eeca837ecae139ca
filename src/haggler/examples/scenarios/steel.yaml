# 建筑公司向钢厂采购螺纹钢。
name: 钢材采购
rounds: 20
issues:
  单价: {from: 3500, to: 4300, step: 20, unit: 元, aliases: [价格, 每吨]}
  交货期: {values: [7, 15, 30, 45], unit: 天, aliases: [交货, 交期]}
  付款方式: {values: [预付全款, 货到付款, 月结30天, 月结60天], aliases: [付款]}
  运费: [买方承担, 各付一半, 卖方承担]
parties:
  买方:
    wants:
      单价: {weight: 5, prefer: low, limit: 4100}
      交货期: {weight: 3, prefer: low, limit: 30}
      付款方式: {weight: 1, prefer: [月结60天, 月结30天, 货到付款, 预付全款]}
      运费: {weight: 1, prefer: [卖方承担, 各付一半, 买方承担]}
    walk_away: 0.35
  卖方:
    wants:
      单价: {weight: 5, prefer: high, limit: 3640}
      交货期: {weight: 1, prefer: high}
      付款方式: {weight: 3, prefer: [预付全款, 货到付款, 月结30天, 月结60天]}
      运费: {weight: 1, prefer: [买方承担, 各付一半, 卖方承担]}
    walk_away: 0.3
