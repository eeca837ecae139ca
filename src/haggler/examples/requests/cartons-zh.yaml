name: 春季纸箱采购
company: 示例商贸有限公司
currency: CNY
about: |
  纸箱为五层瓦楞，400 x 300 x 250 毫米，无印刷。
  胶带为透明胶带，48 毫米 x 100 米。
  送货至我司苏州仓库。
buy:
  - {item: 纸箱, quantity: 5000, unit: 个, limit: 4.20, usual: 3.95, aliases: [箱子]}
  - {item: 胶带, quantity: 200, unit: 卷, limit: 6.50}
terms:
  交期: {limit: 20, per_day: 50}
  账期: {interest: 6%}
budget: 21500
