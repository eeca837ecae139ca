scenario:
  price: {from: 3000, to: 9000, step: 100, unit: AUD}
  start: {values: [1, 2, 4, 8], unit: weeks}
  materials: [standard, premium]
  guarantee: [1 year, 5 years, 10 years]
  deposit: {from: 0, to: 50, step: 5, unit: "%"}
offers:
  "I can do the roof for $6,400": {price: 6400}
  "5.8k with premium materials": {price: 5800, materials: premium}
  "Could start in a fortnight, 20% deposit": {start: 2, deposit: 20}
  "Seven thousand even, ten year guarantee": {price: 7000, guarantee: 10 years}
  "Mate, 3000 wouldn't cover the tiles. 6500 is as low as I go.": {price: 6500}
  "The other bloke quoted 5200 but I'd give you 5500": {price: 5500}
  "what about 6k and a 5-yr warranty": {price: 6000, guarantee: 5 years}
  "It's a 140 square metre roof so I'd want 7,200": {price: 7200}
  "I'll need 30 percent down": {deposit: 30}
  "standard is fine, 4900": {materials: standard, price: 4900}
  "Deal if you can start next month, say 4 weeks": {start: 4}
  "I'm prepared to pay AUD 5,750": {price: 5750}
  "6200 — final": {price: 6200}
  "Sorry I meant 6300 not 3600": {price: 6300}
  "forty-eight hundred": {price: 4800}
  "We could live with an 8 week wait for 4500": {start: 8, price: 4500}
  "No deposit and I'll pay 6000": {deposit: 0, price: 6000}
  "Let's call it 5,900 all in": {price: 5900}
  "Can't go past 5600 I'm afraid": {price: 5600}
  "gaurantee 10 years, prce 6800": {guarantee: 10 years, price: 6800}
  "How's 6100 sound": {price: 6100}
  "Premium or nothing. 7500.": {materials: premium, price: 7500}
  "I'd be looking at roughly 6,600 for that job": {price: 6600}
  "六千五，两周后开工": {price: 6500, start: 2}
  "定金两成，保修五年": {deposit: 20, guarantee: 5 years}
  "12000": {price: 12000}
  "75% deposit": {deposit: 75}
accept: ["Righto, deal", "Yeah that'll do", "Sounds good mate", "I'll go ahead with that", "Yes let's do it", "Okay, I accept the quote", "Great, book it in", "没问题，就这么定了"]
reject: ["Nah too dear", "That's daylight robbery", "I'm not agreeing to that", "9000 is far more than I expected", "Can't do it", "这个不行"]
ask: ["Does that include GST?", "When can you start", "What's the difference between standard and premium?", "Is the 10 year guarantee transferable?", "You ok with that?", "保修几年？"]
quit: ["I'll get someone else, cheers", "Not going ahead, thanks anyway", "Bye now"]
chat: ["The house was built in 1975", "It's been leaking for 2 weeks", "G'day", "I'll talk to my wife", "Thanks for coming out"]
unclear: ["€5000", "3 year guarantee", "5000 or 5500"]
