scenario:
  annual fee: {from: 10000, to: 40000, step: 500, unit: GBP}
  users: {from: 20, to: 200, step: 5, integer: true}
  term: {values: [12, 24, 36], unit: months}
  training: {from: 0, to: 10, integer: true, unit: days}
  support: [standard, priority, dedicated]
offers:
  "Finance has signed off on £22k a year for 80 users": {annual fee: 22000, users: 80}
  "We'd commit to three years if you can do 19.5k": {term: 36, annual fee: 19500}
  "List is £32,000; with the discount it comes to £27,000": {annual fee: 27000}
  "We don't need dedicated support, priority is plenty": {support: priority}
  "Can you include 4 days of training?": {training: 4}
  "Our current contract ends in 12 months. We'd like a 24 month term.": {term: 24}
  "100 seats, 2 years, twenty-five grand": {users: 100, term: 24, annual fee: 25000}
  "Actually make it 60 users, 75 was too many": {users: 60}
  "Deal, as long as priority suport is included": {support: priority}
  "Scrap the training and bring it down to 18,000": {training: 0, annual fee: 18000}
  "We have 150 people in 3 offices, and need 90 licences": {users: 90}
  "Renewal at £24,500 (up from £21,000)": {annual fee: 24500}
  "Our standard rate is 30k but I can do 26k for you": {annual fee: 26000}
  "Price is a priority for us. 20k max.": {annual fee: 20000}
  "If you sign in the next 5 days I can do £23,000": {annual fee: 23000}
  "We could stretch to £21,500 on a two year deal": {annual fee: 21500, term: 24}
  "Let's begin with 45 seats and standard support": {users: 45, support: standard}
  "You quoted 28k, our budget is 23k": {annual fee: 23000}
  "Happy to add 3 training days at no cost": {training: 3}
  "We guarantee 99.9% uptime and the fee is £29,000": {annual fee: 29000}
  "12 months only, we can't commit to 36": {term: 12}
  "120 users at eighteen thousand": {users: 120, annual fee: 18000}
  "For 150 users we'd be looking at £31,000": {users: 150, annual fee: 31000}
  "We'll sign for 24 months provided you include dedicated support": {term: 24, support: dedicated}
  "Two days of training should be enough": {training: 2}
  "20k is what's been approved": {annual fee: 20000}
  "We're growing from 50 to 70 users": {users: 70}
  "We need 500 users": {users: 500}
  "An 18 month term": {term: 18}
accept: ["Perfect, we're happy with that", "Agreed. Thanks for your help."]
reject: ["36 months is too long a commitment for us", "£35k is a non-starter"]
ask: ["What does priority support cover?", "How many users does that include?", "Is VAT included in the £24,000?"]
chat: ["The trial ends in 10 days", "We've been a customer for 2 years", "Can't talk now, call me in 30", "Legal needs 5 days to review", "Only 40 users logged in last month", "Our board meets in 3 days"]
unclear: ["$25,000 per year"]
hard:
  "Setup takes 5 days. The price would be 24,000.": {annual fee: 24000}
