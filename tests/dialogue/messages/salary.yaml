scenario: salary
offers:
  "I'm looking for 95k base": {salary: 95000}
  "€92,500 and 28 days of vacation": {salary: 92500, holiday: 28}
  "92.500 € brutto, 30 days off, hybrid": {salary: 92500, holiday: 30, workplace: hybrid}
  "ninety-five thousand": {salary: 95000}
  "I currently make 82k, so I'd need at least 90k": {salary: 90000}
  "I have another offer at 88k. Match 93k and I'm in": {salary: 93000}
  "88k plus a 5k signing bonus": {salary: 88000, signing bonus: 5000}
  "I could live with 85,000 if I can work from home": {salary: 85000, workplace: remote}
  "With 8 years of experience I think 100k is fair": {salary: 100000}
  "We can go to 86k but no bonus": {salary: 86000, signing bonus: 0}
  "bonus 3000, salary 89000, leave 27": {signing bonus: 3000, salary: 89000, holiday: 27}
  "Fully remote is a must for me": {workplace: remote}
  "Remote isn't possible, but we can do hybrid": {workplace: hybrid}
  "not office, hybrid": {workplace: hybrid}
  "Could we bump the holiday up to 30?": {holiday: 30}
  "How does 87k with 26 vacation days sound?": {salary: 87000, holiday: 26}
  "The most I can approve is 91,000 euros a year": {salary: 91000}
  "salery 90k, holliday 29": {salary: 90000, holiday: 29}
  "I'd sign today for 96k": {salary: 96000}
  "90k... actually make that 92k": {salary: 92000}
  "Let's meet at 89.5k": {salary: 89500}
  "70k is insulting. 98k, remote, 30 days.": {salary: 98000, workplace: remote, holiday: 30}
  "I manage a team of 25 and expect EUR 105 000": {salary: 105000}
  "Drop the signing bonus and give me 94k": {salary: 94000, signing bonus: 0}
  "I'd be willing to come on site for 102k": {salary: 102000, workplace: office}
  "our budget tops out at 88,000": {salary: 88000}
  "I was thinking more like 97k": {salary: 97000}
  "年薪九万五，年假28天，远程办公": {salary: 95000, holiday: 28, workplace: remote}
  "8.8万欧元，签字费五千": {salary: 88000, signing bonus: 5000}
  "Thanks for the offer of 78k. Unfortunately I can't go lower than 90k.": {salary: 90000}
  "If you can't do 95k, I'd settle for 92k and 30 days": {salary: 92000, holiday: 30}
  "two thousand for the bonus": {signing bonus: 2000}
  "Salary is fine, but I want 30 days": {holiday: 30}
  "No less than 93k": {salary: 93000}
  "120k": {salary: 120000}
  "40 days vacation": {holiday: 40}
accept: ["I'm happy to accept", "You have a deal", "great, I'm in", "Yep that works", "I'd be delighted to accept your offer.", "Where do I sign", "Alright then, agreed", "Offer accepted, looking forward to starting!", "ok deal 👍", "We're good with that."]
reject: ["That's below what I make now", "I'm afraid that won't work", "75k is not enough", "No office for me", "I have to decline this one", "hmm, still a bit low", "I was expecting more", "nah"]
ask: ["Is the bonus paid upfront?", "How many vacation days do I get?", "Is remote an option at all, or what are the choices?", "What's the max you can pay", "Am I talking to a real person?", "Does the 80k include the bonus?", "ok?", "When would I start?", "Any flexibility on salary?"]
quit: ["I'm withdrawing from the process", "I've decided to take the other offer. Goodbye.", "Thanks but I'm no longer interested"]
chat: ["I have 10 years of experience", "Good morning!", "I'm in the office until 5pm today", "I have two kids", "Give me 2 days to think about it", "I agree that culture matters", "That's good to know"]
unclear: ["$95,000", "27.5 days of holiday", "95", "hybrid or remote", "£80k", "between 90k and 95k", "I accept, provided I get a company car"]
