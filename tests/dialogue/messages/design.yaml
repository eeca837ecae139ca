scenario:
  fee: {from: 2000, to: 8000, step: 100, unit: USD}
  deadline: {from: 7, to: 60, integer: true, unit: days}
  revisions: {from: 0, to: 5, integer: true}
  advance: {values: [0, 25, 50, 100], unit: "%"}
  rights: [exclusive, non-exclusive]
offers:
  "5k, three weeks, two rounds of revisions": {fee: 5000, deadline: 21, revisions: 2}
  "I can do it in a month for $4,500 with half up front": {fee: 4500, deadline: 30, advance: 50}
  "4200 and no revisions": {fee: 4200, revisions: 0}
  "25% advance, non exclusive": {advance: 25, rights: non-exclusive}
  "With 10 years of experience I charge 6000": {fee: 6000}
  "I need it in a fortnight": {deadline: 14}
  "Not exclusive, but 3,800 is fine": {fee: 3800, rights: non-exclusive}
  "Forty-five hundred and 3 revisions": {fee: 4500, revisions: 3}
  "nothing upfront, 5500 on completion": {advance: 0, fee: 5500}
  "Two weeks is impossible. Four weeks.": {deadline: 28}
  "6500 for exclusive rights": {fee: 6500, rights: exclusive}
  "50% now and 50% on delivery": {advance: 50}
  "Your 3000 won't cover my costs; 4,750 would": {fee: 4750}
  "just one revision at that price": {revisions: 1}
  "25% now, 75% on delivery, 5000 total": {advance: 25, fee: 5000}
  "give me 10 days and 4k": {deadline: 10, fee: 4000}
  "I'll do 5 pages for 4000": {fee: 4000}
  "Scratch 5000, make that 5200": {fee: 5200}
  "a couple of revisions and 45 days": {revisions: 2, deadline: 45}
chat: ["I've got 3 other clients right now", "I'll get back to you in 10 days", "My last project took 30 days", "I'm 100% sure you'll love it", "I was on holiday for two weeks"]
unclear: ["unlimited revisions", "2.5 revisions", "80 an hour", "4000-5000"]
ask: ["What does exclusive mean?", "How many revisions do you need?"]
