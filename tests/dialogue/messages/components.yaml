scenario:
  unit price: {from: 2, to: 6, step: 0.05, unit: USD}
  quantity: {from: 1000, to: 20000, step: 500, integer: true, unit: pieces}
  lead time: {from: 2, to: 12, integer: true, unit: weeks}
  deposit: {from: 0, to: 50, step: 5, unit: "%"}
  shipping: [EXW, FOB, DDP]
offers:
  "Good news, my manager approved 3.90 with FOB": {unit price: 3.9, shipping: FOB}
  "Our list price is $4.50, lead time 6 weeks": {unit price: 4.5, lead time: 6}
  "Our list price is $4.50, but we can do 4.10": {unit price: 4.1}
  "Our list price is $4.50. For you, 4.10": {unit price: 4.1}
  "Our list price is 4.50 so 4.20 is a good deal": {unit price: 4.2}
  "Your list price is 4.50 and I can pay 3.90": {unit price: 3.9}
  "We shipped 3,000 pieces in May at 3.20, now it's 3.60": {unit price: 3.6}
  "Can't do 3 weeks. 5 is realistic.": {lead time: 5}
  "3.75 each. My number is 020 7946 0005": {unit price: 3.75}
  "Pls quote 3.40/pc for 10k pcs": {unit price: 3.4, quantity: 10000}
  "Re PO 4500: we can confirm $3.85 each": {unit price: 3.85}
  "MOQ is 5,000 and lead time 8 wks": {quantity: 5000, lead time: 8}
  "30% down, balance before shipment": {deposit: 30}
  "Copper is up 15% this year, so the best we can do is $4.20": {unit price: 4.2}
  "We ordered 8,000 last year and would take 12,000 this time": {quantity: 12000}
  "FOB rather than DDP, at 3.60": {shipping: FOB, unit price: 3.6}
  "Ten weeks is too long, we need them in six": {lead time: 6}
  "OK provided the deposit is only 20%": {deposit: 20}
  "For part no. 7500 our price is 4.15 USD": {unit price: 4.15}
  "fifteen thousand units at three dollars fifty": {quantity: 15000, unit price: 3.5}
  "qty 6000, leadtime 4 weeks, no deposit": {quantity: 6000, lead time: 4, deposit: 0}
  "Correction: 7,500 pcs (not 5,700)": {quantity: 7500}
  "Our defect rate is under 5%. Price stays at $4.50.": {unit price: 4.5}
  "The 12V version is $3.95 apiece": {unit price: 3.95}
  "Instead of 40% upfront could we do 25%?": {deposit: 25}
  "At 15,000 pcs we can come down to $3.30": {quantity: 15000, unit price: 3.3}
  "Lead time is currently 10 weeks": {lead time: 10}
  "Need 4k units by week 12, target $3.10": {quantity: 4000, unit price: 3.1}
  "Tariffs add 25%, so DDP would be $4.80": {shipping: DDP, unit price: 4.8}
  "We have 3,000 in stock. Price is $4.05.": {unit price: 4.05}
  "50% deposit is too much, 30% is our max": {deposit: 30}
  "Please revise the qty to 9,000": {quantity: 9000}
  "$3.75 ex works": {unit price: 3.75, shipping: EXW}
  "Agreed, provided you deliver within 5 weeks": {lead time: 5}
  "We can offer USD 3.55/pc FOB, 6 weeks": {unit price: 3.55, shipping: FOB, lead time: 6}
  "Could you do 3.25 if we double the order to 16,000?": {unit price: 3.25, quantity: 16000}
  "Deposit 20%, not 30%": {deposit: 20}
  "First order would be 2,500 units": {quantity: 2500}
  "Last PO was at $3.40, new price $3.65": {unit price: 3.65}
  "We only need 300 pieces": {quantity: 300}
  "$9.50 each": {unit price: 9.5}
accept: ["Confirmed, PO to follow", "That works, I'll raise the PO today"]
reject: ["$5.20 is way over our target", "12 weeks won't work for our schedule"]
ask: ["What's your MOQ?", "Is that FOB?", "Does $4 include packaging?", "Can you send the datasheet?"]
chat: ["We make 20,000 pieces a day", "The last batch was 3 weeks late", "10% of the last shipment was damaged"]
unclear: ["3,20 € per piece", "RMB 25 each"]
hard:
  "Production starts in 2 weeks, total lead time is 9 weeks": {lead time: 9}
  "Our factory is closed for 2 weeks over New Year": {}
  "Samples went out 3 weeks ago": {}
  "Tolerance is 5%, price 3.90": {unit price: 3.9}
  "Sea freight takes 4 weeks on top. Our price is $3.70.": {unit price: 3.7}
