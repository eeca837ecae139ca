scenario:
  price: {from: 4.0, to: 9.0, step: 0.05, unit: USD per kg}
  volume: {from: 1, to: 20, integer: true, unit: tonnes}
  shipping: [FOB, CIF, DDP]
  delivery: {values: [30, 45, 60, 90], unit: days}
  payment: {values: [upfront, letter of credit, net 30], value_aliases: {letter of credit: [LC, L/C, 信用证]}}
offers:
  "We can offer $6.20/kg FOB": {price: 6.2, shipping: FOB}
  "10 tonnes at 5.85": {volume: 10, price: 5.85}
  "5,75 USD per kg, CIF, L/C": {price: 5.75, shipping: CIF, payment: letter of credit}
  "six dollars a kilo for 12 tons": {price: 6, volume: 12}
  "8000 kg, delivered in two months": {volume: 8, delivery: 60}
  "Futures are at 4.10 today, so 5.20 is generous": {price: 5.2}
  "We cannot do DDP. CIF is possible.": {shipping: CIF}
  "If you prepay we could look at 5.50": {payment: upfront, price: 5.5}
  "Kindly revise your price to 6.05": {price: 6.05}
  "Our counter: 5.95, 45 days, net 30": {price: 5.95, delivery: 45, payment: net 30}
  "We would like to lower the volume to 5 tonnes": {volume: 5}
  "six fifty": {price: 6.5}
  "Your 8.50 is not workable for us. We propose 6.40.": {price: 6.4}
  "Accepted, on condition that shipment is within 45 days": {delivery: 45}
  "Is 6.10 acceptable to you?": {price: 6.1}
  "We have bought from you for 6 years and hope for 5.90": {price: 5.9}
  "Please read 6.30 instead of 6.03": {price: 6.3}
  "best we can do is 7": {price: 7}
  "We must have letter of credit": {payment: letter of credit}
  "I'd go 6.15 if you take 15 tonnes": {price: 6.15, volume: 15}
  "Nothing above 6, sorry": {price: 6}
  "let's say 5.8 and fob": {price: 5.8, shipping: FOB}
  "每公斤6.2美元，十吨，信用证付款": {price: 6.2, volume: 10, payment: letter of credit}
  "五块八一公斤": {price: 5.8}
  "45天交货没问题，价格要6.5": {delivery: 45, price: 6.5}
  "八块太高了，六块吧": {price: 6}
  "Could you meet us at 6.25 per kilo?": {price: 6.25}
  "After talking to my boss I can go to 6.35": {price: 6.35}
  "We were hoping to pay about 5.60": {price: 5.6}
  "90 days is too late, we need it in 60": {delivery: 60}
  "50 tonnes": {volume: 50}
  "75 days": {delivery: 75}
accept: ["We confirm the order on these terms.", "OK, we accept", "Agreed, thank you", "That is fine with us", "Yes, deal", "Good, let's proceed", "同意，请发合同", "I can accept this"]
reject: ["We regret that we cannot accept", "Your price is too high", "This is not workable", "No, sorry", "价格太高了", "FOB does not work for us"]
ask: ["Is the price FOB or CIF?", "What is your minimum order?", "Can you send samples?", "Do you agree?", "交货期是多久？", "Is that 9 per kg?"]
quit: ["We will source elsewhere. Goodbye.", "We are no longer interested"]
chat: ["Dear Sir, I hope you are well", "The harvest was 20% smaller this year", "We are a roaster with 12 shops", "I will discuss with my team", "谢谢您的回复"]
unclear: ["€6 per kg", "2.80 per lb", "6.00 to 6.50"]
