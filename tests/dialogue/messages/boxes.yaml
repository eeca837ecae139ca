scenario:
  unit price: {from: 1.5, to: 4.0, step: 0.05, unit: EUR}
  quantity: {from: 500, to: 10000, step: 100, integer: true}
  lead time: {from: 1, to: 8, integer: true, unit: weeks}
  printing: [plain, one colour, full colour]
offers:
  "2,35 € each for 5000 boxes": {unit price: 2.35, quantity: 5000}
  "We'll take 2,000 at 2.10": {quantity: 2000, unit price: 2.1}
  "€1.95 a piece, plain, in 3 weeks": {unit price: 1.95, printing: plain, lead time: 3}
  "two fifty each": {unit price: 2.5}
  "3k units, full color": {quantity: 3000, printing: full colour}
  "If you order 8000 I can do 1.80": {quantity: 8000, unit price: 1.8}
  "Need them in 14 days": {lead time: 2}
  "1500 boxes, 2.75 per box": {quantity: 1500, unit price: 2.75}
  "Last time we paid 2.00, now we can do 2.20": {unit price: 2.2}
  "3 euros": {unit price: 3}
  "The minimum order is 1000": {quantity: 1000}
  "One colour printing at 2.40": {printing: one colour, unit price: 2.4}
  "2.60 is too steep for 4000, try 2.30": {unit price: 2.3, quantity: 4000}
  "5000 boxes": {quantity: 5000}
chat: ["The boxes are 3 mm thick", "We have 4 warehouses", "Our PO number is 4500", "We sell 3000 jars a month"]
