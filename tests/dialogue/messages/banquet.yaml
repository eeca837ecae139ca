scenario:
  price per head: {from: 30, to: 90, step: 1, unit: EUR}
  guests: {from: 50, to: 200, step: 5, integer: true}
  courses: {values: [2, 3, 4, 5]}
  deposit: {from: 10, to: 50, step: 5, unit: percent}
  drinks: [none, wine only, open bar]
offers:
  "We're expecting 120 people and can spend €55 pp": {guests: 120, price per head: 55}
  "three courses with open bar for 72 a head": {courses: 3, drinks: open bar, price per head: 72}
  "It's for my mum's 60th, budget is 48 per person": {price per head: 48}
  "Headcount has dropped from 140 to 110": {guests: 110}
  "Skip the open bar, just wine": {drinks: wine only}
  "The room holds 180 but we'll be 95 guests": {guests: 95}
  "Dinner at 5 pm on 30 June, 4 courses, 65 euros each": {courses: 4, price per head: 65}
  "Fine, if you lower the deposit to 15%": {deposit: 15}
  "sixty-two per guest, no drinks": {price per head: 62, drinks: none}
  "85 guests, sorry I mean 80": {guests: 80}
  "Another caterer quoted 50, can you do 52 per head?": {price per head: 52}
  "58 per head, and that includes 20% VAT": {price per head: 58}
  "For 130 guests I can do €61 a head": {guests: 130, price per head: 61}
  "4 courses rather than 5 please": {courses: 4}
  "We'd pay 30% now to hold the date": {deposit: 30}
  "75 is over budget, could you do 66?": {price per head: 66}
  "Final numbers: 105 people, wine only": {guests: 105, drinks: wine only}
  "Tables seat 10, and it's 70 per person": {price per head: 70}
  "90 guests, 3 courses, 54 per head": {guests: 90, courses: 3, price per head: 54}
  "An open bar would bring it to €78 per person": {drinks: open bar, price per head: 78}
  "Could the deposit be 20 percent instead of 40?": {deposit: 20}
  "We invited 160 but expect 140 guests": {guests: 140}
  "There will be 400 guests": {guests: 400}
accept: ["Lovely, please book us in"]
reject: ["Eighty a head is more than we can afford", "That's far too expensive for us"]
ask: ["When is the deposit due?", "Is the open bar unlimited?", "Do you cater for vegans?"]
chat: ["We did a wedding for 150 guests last weekend", "Let me check with my partner", "The venue is 40 minutes from town", "The ceremony finishes at 4"]
unclear: ["£45 a head"]
hard:
  "We ask for a quarter as a deposit": {deposit: 25}
  "100 guests, 10 of them vegetarian": {guests: 100}
