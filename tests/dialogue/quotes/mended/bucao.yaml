name: 酒店布草更換
currency: HKD
about: |
  60支全棉床單、600克浴巾、枕套，全白。送到九龍酒店收貨處。
buy:
  - {item: 床單, quantity: 900, unit: 條, limit: 105, usual: 96, aliases: [床单]}
  - {item: 浴巾, quantity: 1500, unit: 條, limit: 48, usual: 43}
  - {item: 枕套, quantity: 2400, unit: 個, limit: 18, aliases: [枕袋]}
terms:
  lead time: {limit: 45, per_day: 100}
  payment: {interest: 6%}
