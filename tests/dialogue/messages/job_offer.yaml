scenario:
  salary: {from: 60000, to: 110000, step: 1000, unit: USD}
  vacation: {from: 10, to: 30, integer: true, unit: days}
  remote days: {from: 0, to: 5, integer: true}
  title: [Engineer, Senior Engineer, Lead Engineer]
  relocation: ["yes", "no"]
context: {standing: {salary: 75000, vacation: 15, remote days: 1, title: Engineer, relocation: "no"}, previous: {salary: 100000}}
offers:
  "I was hoping for something closer to 90k": {salary: 90000}
  "I make 82k now, so I'd need 92k to move": {salary: 92000}
  "88,000 with 20 days off": {salary: 88000, vacation: 20}
  "Senior title and 85k": {title: Senior Engineer, salary: 85000}
  "3 remote days and I'm in": {remote days: 3}
  "I'd take 80k if you cover relocation": {salary: 80000, relocation: "yes"}
  "With 8 years in the field, ninety five thousand seems fair": {salary: 95000}
  "Could we bump it by 10%?": {salary: 82500}
  "I can give up relocation for 25 vacation days": {relocation: "no", vacation: 25}
  "I have another offer at 98k, but I'd join you for 93k": {salary: 93000}
  "Two days a week remote, 87.5k": {remote days: 2, salary: 87500}
  "75k is below market. 90k.": {salary: 90000}
  "Lead Engineer, please": {title: Lead Engineer}
  "An extra 5 days of vacation would do it": {vacation: 20}
  "I managed a team of 12 and expect 96000": {salary: 96000}
  "I don't care about the title, just get me to 89k": {salary: 89000}
  "Glassdoor shows 105k for this role. I'm asking 94k": {salary: 94000}
  "85k base, 18 days PTO": {salary: 85000, vacation: 18}
  "I won't go lower than 86k": {salary: 86000}
  "年薪九万，年假二十天": {salary: 90000, vacation: 20}
  "150k": {salary: 150000}
accept: ["I'm pleased to accept the offer", "Yes, I'd love to accept", "That sounds great, I accept!", "Okay, I'm on board", "Thank you, I accept the position", "We have a deal, thank you so much", "Sign me up", "That works. Thanks for your help", "Yes, that would be fine", "I'll take the job", "Alright, I can accept that offer", "It's a deal, I look forward to joining the team"]
reject: ["That's lower than I expected", "I couldn't live on that", "I'm afraid I have to decline that offer", "That won't do"]
ask: ["Is there a bonus?", "Does the 15 days include public holidays?", "Is 75k the top of the band?", "Any flexibility on remote?"]
chat: ["I'm currently a Senior Engineer at Acme", "I need 2 days to think it over", "I have 3 interviews this week", "I took 20 days off last year", "Thanks for the offer"]
unclear: ["90k euros", "85k or 90k"]
