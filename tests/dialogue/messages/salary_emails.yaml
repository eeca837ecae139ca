scenario: salary
context: {standing: {salary: 80000, signing bonus: 2000, holiday: 26, workplace: office}, previous: {salary: 100000}}
offers:
  "Thanks for the offer! I was hoping for something closer to 95k.": {salary: 95000}
  "I'm on 84k at the moment, so I'd need 92k to move": {salary: 92000}
  "90k base + 5k sign-on, 30 days PTO": {salary: 90000, signing bonus: 5000, holiday: 30}
  "With 8 years of experience I think €94,000 is fair": {salary: 94000}
  "I'd accept if the role is fully remote": {workplace: remote}
  "88.000 EUR and 28 vacation days": {salary: 88000, holiday: 28}
  "Can we bump the bonus from 2k to 6k?": {signing bonus: 6000}
  "ninety-three thousand and hybrid": {salary: 93000, workplace: hybrid}
  "Two more days of holiday and I'm in": {holiday: 28}
  "My other offer is 98k. I'd sign with you for 94k.": {salary: 94000}
  "salery 91k, vaccation 29": {salary: 91000, holiday: 29}
  "Being in the office full time won't work for me. Hybrid would.": {workplace: hybrid}
  "I have a 30 day notice period. Salary-wise I'm looking at 93k": {salary: 93000}
  "I get 30 days at my current job, so 28 is my minimum": {holiday: 28}
  "Make that 89k, I mistyped 98k": {salary: 89000}
  "Relocating will cost me about 4,000, so I'd like a 5,000 bonus": {signing bonus: 5000}
  "I could come down to 93,000 if I can work from home": {salary: 93000, workplace: remote}
  "Let's say 91k and a 4k signing bonus": {salary: 91000, signing bonus: 4000}
  "26 days is a bit low, could we make it 30?": {holiday: 30}
  "I asked for 100k originally, but 95k would be fine": {salary: 95000}
  "87.5k and we're done": {salary: 87500}
  "I'd want 130k": {salary: 130000}
accept: ["I'm delighted to accept the offer", "Sounds good, send over the contract"]
reject: ["80k is less than I make now, so I have to say no to that", "I can't take 80k"]
ask: ["Is the bonus paid in the first month?", "Do the 26 days include public holidays?", "How often are salaries reviewed?"]
chat: ["I could start on the 28th", "I led a team of 25 at my last company", "I have two other interviews this week"]
unclear: ["$100k", "Somewhere between 90 and 95k", "£85,000"]
hard:
  "I don't need a signing bonus, but the base has to be 96": {signing bonus: 0, salary: 96000}
  "Glassdoor shows 97k as the median for this role": {}
  "My commute is 90 minutes, so hybrid matters to me": {workplace: hybrid}
