name: 员工食堂一月粮油副食
currency: CNY
about: |
  大米、面粉每袋25公斤；大豆油每桶20升；其余按公斤或瓶计。送到武汉光谷园区食堂。
buy:
  - {item: 大米, quantity: 200, unit: 袋, limit: 135, usual: 124}
  - {item: 面粉, quantity: 80, unit: 袋, limit: 105, usual: 96}
  - {item: 大豆油, quantity: 60, unit: 桶, limit: 205, usual: 188, aliases: [豆油]}
  - {item: 鸡蛋, quantity: 900, unit: 公斤, limit: 10.50}
  - {item: 冻鸡腿, quantity: 1200, unit: 公斤, limit: 14, aliases: [鸡腿]}
  - {item: 白糖, quantity: 300, unit: 公斤, limit: 7.60}
  - {item: 生抽, quantity: 240, unit: 瓶, limit: 15, aliases: [酱油]}
  - {item: 陈醋, quantity: 120, unit: 瓶, limit: 8.50, aliases: [醋]}
terms:
  lead time: {limit: 10, per_day: 50}
  payment: {interest: 6%}
