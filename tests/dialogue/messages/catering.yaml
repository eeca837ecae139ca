scenario:
  price: {from: 20, to: 60, step: 1, unit: EUR per guest}
  guests: {from: 40, to: 200, step: 10, integer: true}
  deposit: {from: 0, to: 50, step: 5, unit: "%"}
  menu: [buffet, three-course, canapés]
  drinks: [none, wine only, open bar]
  cancellation: {values: [7, 14, 30], unit: days, aliases: [notice]}
context:
  standing: {price: 50, guests: 100, deposit: 40, menu: buffet, drinks: none, cancellation: 30}
  previous: {price: 30, deposit: 10}
offers:
  "35 a head for 120 guests": {price: 35, guests: 120}
  "€42 pp with open bar": {price: 42, drinks: open bar}
  "Could we do 38,50 € per person?": {price: 38.5}
  "We'll be 80 people": {guests: 80}
  "Let's meet in the middle": {price: 40}
  "can we split the difference on the deposit": {deposit: 25}
  "10% off and it's a deal": {price: 45}
  "Knock off 5 euros": {price: 45}
  "I can go up by 3": {price: 33}
  "I'll add another 4 euros": {price: 34}
  "Could you come down 8?": {price: 42}
  "3 course menu at 44": {menu: three-course, price: 44}
  "canapes rather than the buffet": {menu: canapés}
  "I'd put down a 20% deposit, two weeks' notice": {deposit: 20, cancellation: 14}
  "no deposit please": {deposit: 0}
  "The wedding is on June 21 and we can spend 36 per guest": {price: 36}
  "Our last caterer charged 28, I'd go to 34 for you": {price: 34}
  "50 is nuts. 35.": {price: 35}
  "I said 30, not 40": {price: 30}
  "forty euros, not a cent more": {price: 40}
  "I'm not able to go above 37": {price: 37}
  "We'd take the buffet at 39 as long as wine is included": {menu: buffet, price: 39, drinks: wine only}
  "Scratch that, 150 guests": {guests: 150}
  "yes but with a 25% deposit": {deposit: 25}
  "Sounds good, except I need open bar": {drinks: open bar}
  "41 would be acceptable": {price: 41}
  "Were you to offer 40, I'd accept": {price: 40}
  "It would be great if you could do 43": {price: 43}
  "I can't see us paying over 40": {price: 40}
  "36 isn't unreasonable, is it?": {price: 36}
  "My mother-in-law thinks 45 is too much, so let's say 40": {price: 40}
  "i cud do thirty-seven": {price: 37}
  "Hmm. 50? How about 42 instead": {price: 42}
  "no, 38": {price: 38}
  "no 38 max": {price: 38}
  "60% deposit": {deposit: 60}
  "300 guests": {guests: 300}
  "21 days notice": {cancellation: 21}
accept: ["OK, fine, let's go with your offer", "Yes that's fine", "I'll go with that", "Alright, I accept those terms.", "Perfect, thank you!", "We'll take it", "Count us in", "That seems reasonable, I accept", "deal deal deal", "Yes, let's proceed", "Fine by me", "I guess that's ok", "Accepted with thanks", "Sure, why not", "Agreed, and thank you for your patience"]
reject: ["I don't accept", "That's not a deal", "No deal, sorry", "I can't say yes to that", "It's not ok", "That doesn't sound good", "I wouldn't call that fair", "We are not agreed", "40% up front is way too much", "I'm not going to split the difference", "never", "I'd love to accept but it's too expensive"]
ask: ["Is that a deal?", "Should I say yes?", "What if I accept?", "ok so is that final", "Does that work for you", "Would you say that's fair?", "And if I agree, what happens next?", "Is the buffet vegetarian?", "How much is the deposit again", "do we have a deal"]
quit: ["Sorry, we'll have to walk away.", "We've booked someone else", "No thanks, goodbye", "This isn't going anywhere. I'm done."]
chat: ["Good to hear from you", "I'll let you know if we accept", "My partner has to agree first", "Sounds interesting", "It's a big deal for us", "Yes, it's my daughter's wedding", "I understand", "Okay, let me check with my fiancé", "We have 2 vegetarians", "I accept that you have costs"]
unclear: ["$40 a head", "Deal, as long as there is cake", "between 35 and 40"]
