scenario: laptops
context: {standing: {price: 1000, delivery: 14, warranty: 2 years, payment: net 30}, previous: {price: 1300}}
offers:
  "Hi Tom, spoke to my manager and we can get to $1,240 each.": {price: 1240}
  "1180 w/ 1 yr warranty, ships in 3 wks": {price: 1180, warranty: 1 year, delivery: 21}
  "I quoted 1,300 on Monday but can now offer 1,260": {price: 1260}
  "Your 1,000 doesn't even cover our cost. 1,220 is where I need to be.": {price: 1220}
  "For an order of 40 units the price would be 1,210": {price: 1210}
  "Deal, if we can push delivery out to 30 days": {delivery: 30}
  "sorry typo, that should read 1250 not 1350": {price: 1250}
  "We can't ship in 14 days, 21 is the earliest": {delivery: 21}
  "eleven hundred and ninety, paid up front": {price: 1190, payment: upfront}
  "waranty 3 yrs, prcie 1290": {warranty: 3 years, price: 1290}
  "Happy to knock $50 off my last quote": {price: 1250}
  "Let's meet halfway on price": {price: 1150}
  "These retail at 1,399, so 1,230 is a real bargain": {price: 1230}
  "Net 60 is not something we offer. Net 30 at 1,200.": {payment: net 30, price: 1200}
  "We've been in business for 30 years and never sold under 1,100. My offer is 1,270.": {price: 1270}
  "Quote valid for 7 days: USD 1,280 per unit": {price: 1280}
  "Could you live with a one-year warranty at 1,120?": {warranty: 1 year, price: 1120}
  "I'll need payment within 30 days of delivery": {payment: net 30}
  "Morning Sara, best I can manage is 1,215 with a 2 year warranty": {price: 1215, warranty: 2 years}
  "Chip prices rose 12% so I have to hold at 1,290": {price: 1290}
  "The 14-inch model with 16GB is $1,260": {price: 1260}
  "not 21 days, 30": {delivery: 30}
  "OK on price if you pay in advance": {payment: upfront}
  "We shipped 900 of these last quarter. For you, 1,240.": {price: 1240}
  "1,170 but warranty drops to 12 months": {price: 1170, warranty: 1 year}
  "I said 1,300 before; let's call it 1,255": {price: 1255}
  "Offer stands for 14 days: 1,225 per laptop": {price: 1225}
  "can do 1.25k, net30": {price: 1250, payment: net 30}
  "Thanks for your patience. Revised quote: $1,235, delivery in 21 days.": {price: 1235, delivery: 21}
  "If you take 45 day delivery I can get it down to 1,160": {delivery: 45, price: 1160}
  "1000 is a no from me, but 1200 I could do": {price: 1200}
  "We can extend the warrenty to three years": {warranty: 3 years}
  "I meant 1,280, apologies": {price: 1280}
  "With 50 laptops on the order I'd go to twelve ten": {price: 1210}
  "Deal if it's paid upfront": {payment: upfront}
  "Dell would charge you 1,380. We're at 1,270.": {price: 1270}
  "We need 1,650 per laptop": {price: 1650}
accept: ["Great, let's go ahead on those terms", "Ok that's fine with us, thanks", "Alright, we have a deal"]
reject: ["1,000 is below our cost, sorry", "We can't make 14 days", "Sorry, two years of warranty isn't possible"]
ask: ["Does the 1,000 include shipping?", "Why do you need them in 14 days?", "Is net 30 counted from the invoice date?", "Is 1,000 really the most you can pay?"]
chat: ["I'll get back to you within 7 days", "Our last customer paid 1,350 for these", "I'm out of office for two weeks", "Our warehouse reopens in 7 days", "I'll check stock and come back to you"]
unclear: ["£1,100 per unit", "CAD 1,300 each", "1100 euros", "Would 950 GBP work?"]
hard:
  "Going from 1300 down to 1240, and I'll throw in the third year of warranty": {price: 1240, warranty: 3 years}
  "1,190 and you'll have them next week": {price: 1190}
