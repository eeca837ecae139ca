scenario:
  price: {from: 9000, to: 18000, step: 50, unit: USD}
  warranty: {values: [0, 3, 6, 12], unit: months}
  tires: [new, as is]
  payment: [cash, financing, bank transfer]
context: {standing: {price: 16000, warranty: 3, tires: as is, payment: cash}, previous: {price: 12000}}
offers:
  "13 grand cash": {price: 13000, payment: cash}
  "It has 15,000 miles on it so 13,500": {price: 13500}
  "Deal if you put on new tires": {tires: new}
  "No warranty needed if you do 12,800": {warranty: 0, price: 12800}
  "I can't pay cash, it would have to be financing": {payment: financing}
  "meet in the middle with a one-year warranty": {price: 14000, warranty: 12}
  "5% off and it's a deal": {price: 15200}
  "I'll wire you 14k": {price: 14000, payment: bank transfer}
  "Yes, but with 6 months warranty": {warranty: 6}
  "I'll come up by 500": {price: 12500}
  "I'd like to finance it at 14,250": {price: 14250, payment: financing}
  "I'm new to this, but how about 13000?": {price: 13000}
  "1000 less": {price: 15000}
accept: ["I accept your offer", "Let's shake on it", "Sounds good, write it up", "That'll do"]
reject: ["Yeah right, as if", "I would accept but it's too expensive", "Not at that price", "Yes I know, but it's still too high"]
chat: ["Yes, I have a licence", "I agree it's a nice van", "ok let me check with my bank", "I accept that you have costs", "Perfect weather for a test drive"]
unclear: ["twelve five with new tires", "I'll give you 12", "Deal. And you pay the registration.", "Agreed. I also want the roof rack", "I accept credit cards", "I confirm receipt of your message", "Go ahead and lower it", "Go ahead, I'm listening", "确认收到", "我同意你的看法", "我们接受微信支付", "同意降价我就买", "Send me the contract to read", "Deal at half price", "I'll take it for free", "I'll take it for a bit less", "成交，包邮", "Let's close the gap"]
