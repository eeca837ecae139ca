scenario:
  price: {from: 200, to: 900, step: 10, unit: GBP}
context: {standing: {price: 700}, previous: {price: 400}}
offers:
  "Could you let it go for £450?": {price: 450}
  "four fifty and I'll collect on the 21st": {price: 450}
  "700 is way over my budget, 480 tops": {price: 480}
  "I saw the same one for 350 online. I'll go to 420": {price: 420}
  "Let's split the difference": {price: 550}
  "knock off 10% and we're done": {price: 630}
  "I can add another 50": {price: 450}
  "500 quid, sorry I mean 520": {price: 520}
  "It's 220 cm wide, right? I'd pay 500": {price: 500}
  "I'd accept if it was 600": {price: 600}
  "Yes to 650": {price: 650}
  "half a grand": {price: 500}
  "５５０": {price: 550}
  "I'm not paying 700. Try 575.50": {price: 575.5}
  "take 100 off": {price: 600}
  "Going from 400 up to 460": {price: 460}
  "I'll give you 50": {price: 50}
accept: ["Fine, you win", "go on then", "Alright, I'll take it", "Sold!", "You've got yourself a deal", "I can live with that", "ok deal", "Where do I sign", "yep works for me", "Agreed, thanks", "dael", "No problem, let's do it"]
reject: ["No deal", "I can't accept that", "That's not going to work", "700 is a joke", "Too rich for my blood", "I never agreed to 700", "Deal's not good enough", "You'll have to do better than that", "I don't think I can agree to that"]
ask: ["So is it a deal", "Is 700 your final price?", "Does it come with cushions?", "Would you accept less", "why 700", "Did you say 700?", "Are you a real person?"]
chat: ["I'll ask my wife if she agrees", "My flat number is 512", "I paid 650 for my last sofa", "Good morning", "I have a great deal of respect for you", "I need to sleep on it", "My neighbour sold hers for 300", "It weighs about 250 lbs I guess"]
quit: ["I'll look elsewhere, bye", "Not interested any more", "I've bought another one, thanks"]
unclear: ["500 euros", "$500", "Deal as long as it's in good condition", "Deal, but you deliver it", "I accept, subject to inspection"]
