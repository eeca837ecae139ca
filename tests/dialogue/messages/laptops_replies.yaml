scenario: laptops
context: {standing: {price: 1050, delivery: 14, warranty: 2 years, payment: net 60}, previous: {price: 1300, delivery: 30}}
offers:
  "We could come down to 1,240 per unit provided you settle within 30 days": {price: 1240, payment: net 30}
  "Our costs went up 8% this year, so 1,275 is the best I can manage": {price: 1275}
  "Make it three weeks and I'll drop to 1200": {delivery: 21, price: 1200}
  "1180, 21 days, 12 months warranty, paid in advance": {price: 1180, delivery: 21, warranty: 1 year, payment: upfront}
  "I can't ship in 14 days, 21 is the earliest": {delivery: 21}
  "Two years of warranty is fine but I need 1250": {warranty: 2 years, price: 1250}
  "How does twelve twenty sound": {price: 1220}
  "For 50 units I could do $1,199.99 each": {price: 1199.99}
  "My boss won't let me go under 1,230": {price: 1230}
  "Forget the 1300, new price is 1260": {price: 1260}
  "Net 60 kills our cash flow. Net 30 and 1190.": {payment: net 30, price: 1190}
  "drop the warranty and its 1100": {warranty: none, price: 1100}
  "I'll knock 40 off my price": {price: 1260}
  "we'd be willing to accept 1.2k w/ 1yr waranty": {price: 1200, warranty: 1 year}
  "You're at 1050, I'm at 1300, so how about 1175": {price: 1175}
  "Anything below 1200 loses us money, so 1200": {price: 1200}
  "1,150 isn't something I can do but 1,210 is": {price: 1210}
  "Final answer: 1225.": {price: 1225}
  "Let me sweeten it: 3 year warranty at 1290": {warranty: 3 years, price: 1290}
  "Dell charges 1400 for these; ours are 1280": {price: 1280}
  "一千二，货到三十天付款": {price: 1200, payment: net 30}
  "Everything's fine except delivery, which has to be 30 days": {delivery: 30}
  "You pay 1200, we deliver in a week": {price: 1200, delivery: 7}
  "I'd need a month for delivery": {delivery: 30}
  "1250 is what I meant, not 1150": {price: 1250}
accept: ["Deal, pleasure doing business with you", "Alright, we have a deal. I'll send the invoice today.", "Yes, those terms are acceptable to us", "Okay, I agree to all of that", "Great, let's finalize it", "You drive a hard bargain, but okay", "I'm okay with this", "That's a yes from me", "Fine. Have it your way.", "We can work with that", "I accept the offer as stated", "Good enough, let's close", "Sure, I'll take that deal", "Agreed! Thanks for being flexible", "I think that's fair. Deal.", "Yes, I'm happy with these terms", "Sounds good, let's move forward", "OK I'll go for it", "All agreed", "I accept this deal", "Let's make a deal on those terms", "ok accepted, ty"]
reject: ["That's nowhere near enough", "We're miles apart", "1050 wouldn't even cover the parts", "Sorry, that doesn't work on our end", "Come on, be fair", "I'm going to have to say no", "No.", "Those terms are unworkable"]
ask: ["How soon do you need them", "Would 14 days be business days?", "What happens if we're late?", "You'd pay in 60 days, correct?", "Could you remind me of your offer", "So you accept?"]
chat: ["We shipped 1,200 laptops last month", "Our warehouse is 30 minutes from you", "We've had 2 years of record sales", "Our factory closes for 14 days in February", "Another buyer paid 1350 yesterday", "I have a meeting in 30", "Our 3 year plan is to expand"]
quit: ["We're going to withdraw from this negotiation", "I think we should stop here", "This is a waste of time, I'm leaving", "No deal. Goodbye."]
unclear: ["1200 CAD", "somewhere between 1150 and 1250", "net 90", "5 year warranty", "8000 yuan each"]
