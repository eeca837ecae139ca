scenario:
  day rate: {from: 400, to: 1200, step: 25, unit: GBP, aliases: [rate]}
  duration: {from: 1, to: 12, integer: true, unit: months}
  days on site: {from: 0, to: 5, integer: true, unit: days a week}
  payment: [net 7, net 14, net 30, net 45]
  ip ownership: {values: [client, contractor, joint], aliases: [ip]}
  expenses: [included, billed separately]
offers:
  "My rate is £850 a day": {day rate: 850}
  "750/day for 6 months": {day rate: 750, duration: 6}
  "I could come in two days a week": {days on site: 2}
  "£900, expenses billed separately, net 14": {day rate: 900, expenses: billed separately, payment: net 14}
  "joint IP and 800 would do it for me": {ip ownership: joint, day rate: 800}
  "I normally charge 1000, but for a 9 month engagement I'd do 825": {day rate: 825, duration: 9}
  "payment within 14 days please": {payment: net 14}
  "Net 45 is too slow; net 30 at the latest": {payment: net 30}
  "I've been doing this for 12 years. Eight hundred is the floor.": {day rate: 800}
  "We can stretch to seven-fifty": {day rate: 750}
  "Happy with 700 provided it's a 12 month contract": {day rate: 700, duration: 12}
  "How would 675 sit with you?": {day rate: 675}
  "It would have to be 950 minimum": {day rate: 950}
  "Going from 600 up to 650 is as far as we can go": {day rate: 650}
  "600 was last year's rate, it's 700 now": {day rate: 700}
  "Let me be clear: not 500. 780.": {day rate: 780}
  "3 months, 720 quid, 1 day on site": {duration: 3, day rate: 720, days on site: 1}
  "I'm after something around 875": {day rate: 875}
  "Meet me at 810?": {day rate: 810}
  "would you be ok w/ 790 + net 7": {day rate: 790, payment: net 7}
  "1.1k": {day rate: 1100}
  "The IP stays with the contractor": {ip ownership: contractor}
  "I appreciate the move to 550, but I need 800": {day rate: 800}
  "While 500 is tempting, I must insist on 820": {day rate: 820}
  "Make it six months and I'll drop to 760": {duration: 6, day rate: 760}
  "Typo! 870 not 780": {day rate: 870}
  "I'd rather do 4 months than 12": {duration: 4}
  "£825.00 per day": {day rate: 825}
  "our ceiling is 700": {day rate: 700}
  "Sorry, 800 is the best we can do": {day rate: 800}
  "Not sure about 900, maybe 850?": {day rate: 850}
  "Fine. 740. Last offer.": {day rate: 740}
  "£100": {day rate: 100}
  "18 months": {duration: 18}
accept: ["Yes, agreed", "That's a deal", "Happy to go with that", "I'll accept that, thank you", "Sounds fair. Let's do it.", "OK then", "Brilliant, that works", "Consider it done", "We have a deal.", "Yes, that's right", "Yes I confirm", "All right"]
reject: ["I can't work for that", "400 is well under market", "Sorry, no", "That won't fly", "I'm not comfortable with that", "That's a long way from where I need to be", "Not happening", "I'd lose money at 450"]
ask: ["Who owns the IP?", "Is that inside IR35?", "What's your best rate?", "Can I ask why net 45?", "Are expenses included", "Is this a bot?"]
quit: ["I think we should call it off", "I'll withdraw, best of luck", "Goodbye"]
chat: ["I have three other clients", "Apologies for the slow reply", "Let me run it past my accountant", "I worked at Google for 5 years"]
unclear: ["$900 a day", "net 60", "700-800", "2.5 months"]
