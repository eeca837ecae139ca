name: 新办公区家具
currency: CNY
about: |
  办公桌1.4米，E0级板材；网布办公椅带头枕；钢制文件柜。送到成都高新区并安装。
buy:
  - {item: 办公桌, quantity: 80, unit: 张, limit: 720, usual: 650, aliases: [桌子]}
  - {item: 办公椅, quantity: 100, unit: 把, limit: 420, usual: 380, aliases: [椅子]}
  - {item: 文件柜, quantity: 30, unit: 个, limit: 560, aliases: [柜子]}
terms:
  lead time: {limit: 30, per_day: 120}
  payment: {interest: 6%}
