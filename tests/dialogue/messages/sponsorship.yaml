scenario:
  fee: {from: 1000, to: 10000, step: 250, unit: EUR}
  posts: {from: 1, to: 10, integer: true}
  exclusivity: {values: [0, 30, 60, 90], unit: days}
  usage rights: [organic only, paid ads, unlimited]
  commission: {from: 0, to: 25, unit: "%"}
offers:
  "my fee for 3 posts is €4,500": {fee: 4500, posts: 3}
  "5k + 10% commission": {fee: 5000, commission: 10}
  "I have 250k followers so I don't do anything under 6000": {fee: 6000}
  "two posts, no exclusivity, 3.500 euros": {posts: 2, exclusivity: 0, fee: 3500}
  "paid ads would bring it to 7k": {usage rights: paid ads, fee: 7000}
  "could do a month of exclusivity": {exclusivity: 30}
  "Our budget for this campaign is 3,000": {fee: 3000}
  "hmm 2000 is pretty low tbh, was thinking 4000": {fee: 4000}
  "Let's do five posts for six grand": {posts: 5, fee: 6000}
  "I'd want commission at 15 percent": {commission: 15}
  "Could you raise your offer to 3,750?": {fee: 3750}
  "I got 5000 from the last brand, but 4500 is ok for you guys": {fee: 4500}
  "90 days is a lot. 60?": {exclusivity: 60}
  "yes if it's organic only": {usage rights: organic only}
  "4250 and not a euro less": {fee: 4250}
  "Fewer posts — say 2 — and I can do 3000": {posts: 2, fee: 3000}
  "We'd be comfortable at 3,250": {fee: 3250}
  "How about we land on 4.2k": {fee: 4200}
  "I'm willing to compromise at 4800": {fee: 4800}
  "So sorry, that should have been 5,500": {fee: 5500}
  "comission 12%, fee 4000": {commission: 12, fee: 4000}
  "unlimited usage rights for 9000": {usage rights: unlimited, fee: 9000}
  "I really need 5200 to make this worthwhile": {fee: 5200}
  "Does 3,900 work for you?": {fee: 3900}
  "费用四千欧，佣金百分之八": {fee: 4000, commission: 8}
  "500": {fee: 500}
  "40% commission": {commission: 40}
  "45 days exclusivity": {exclusivity: 45}
accept: ["yesss deal", "Amazing, I'm in!", "ok let's do this", "That works perfectly", "I accept :)", "Sounds great to me!", "Sure thing, agreed"]
reject: ["that's way below my rate", "sorry that's a no from me", "Unlimited is off the table", "I can't do that many posts", "too low"]
ask: ["what's the deadline", "Is the fee per post?", "how flexible are you", "is this a real person??", "Can you tell me more about the brand"]
quit: ["I'll pass on this one", "not interested, thanks"]
chat: ["omg hi!", "My last video got 2 million views", "I need to ask my agent", "Love the product"]
unclear: ["$5000", "4-5k"]
