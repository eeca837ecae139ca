scenario:
  price: {from: 1500, to: 5000, step: 50, unit: USD}
  delivery: [included, not included]
  tuning: {from: 0, to: 3, integer: true}
context: {standing: {price: 4200, delivery: not included, tuning: 0}, previous: {price: 2500}}
offers:
  "Would you consider 3,000?": {price: 3000}
  "I could go up to twenty-eight hundred": {price: 2800}
  "3.2k with delivery included": {price: 3200, delivery: included}
  "4200 is more than I have. I can offer 3100": {price: 3100}
  "How about we meet halfway": {price: 3350}
  "Take 15% off and I'll buy it today": {price: 3570}
  "3500 and two tunings": {price: 3500, tuning: 2}
  "It's from 1985 and has 88 keys, so 2900": {price: 2900}
  "Deal if you include delivery": {delivery: included}
  "2750, oops, 2850": {price: 2850}
  "I'll pay 3300, no delivery needed": {price: 3300, delivery: not included}
  "My max is $3,400": {price: 3400}
  "I can do 300 more": {price: 2800}
  "three grand, cash": {price: 3000}
  "The shop down the road wants 3900 for one. I'll give you 3250": {price: 3250}
  "Is 3600 okay with you?": {price: 3600}
  "ill do 3050": {price: 3050}
  "Honestly 3,150 is all I've got": {price: 3150}
  "How about 900": {price: 900}
accept: ["Okay, it's a deal", "Yes, I'll buy it", "Fine, I agree", "Alright, that works for me", "I'll take it, thanks!", "Deal. Thank you very much", "Sounds fair to me", "OK, let's do it then", "I accept your price", "Yes please, that's perfect"]
reject: ["That's too expensive for me", "No thanks, not at that price", "I can't afford 4200", "Still too high", "No way", "That's well out of my range"]
ask: ["When was it last tuned?", "Is delivery included?", "Can you go any lower?", "Is it still available?", "Is 4200 firm?", "What's the brand?"]
chat: ["Hi there", "My daughter is 9 and just started lessons", "We live on the 3rd floor", "Let me talk to my husband", "It looks beautiful", "We sold our old one for 1800"]
quit: ["Never mind, I'll pass. Bye", "I'm no longer interested"]
unclear: ["3000 euros", "3000 or 3200", "Deal, provided my tuner checks it first"]
