scenario:
  unit price: {from: 40, to: 120, step: 1, unit: GBP}
  quantity: {from: 100, to: 1000, step: 50, integer: true, unit: chairs}
  discount: {from: 0, to: 20, step: 1, unit: "%"}
  lead time: {from: 2, to: 12, step: 1, unit: weeks}
  assembly: [included, not included]
  colour: [black, navy blue, light grey]
offers:
  "500 chairs at £72": {quantity: 500, unit price: 72}
  "£68.50 each for 400 units": {unit price: 68.5, quantity: 400}
  "300 @ 80": {quantity: 300, unit price: 80}
  "seventy-five quid a chair": {unit price: 75}
  "I want 10% off": {discount: 10}
  "Give us a 12% discount and we'll order 800": {discount: 12, quantity: 800}
  "ship within 28 days": {lead time: 4}
  "6 weeks lead time, navy, with assembly": {lead time: 6, colour: navy blue, assembly: included}
  "black, no assembly, 65 pounds": {colour: black, assembly: not included, unit price: 65}
  "Assembly not included. Price is 70.": {assembly: not included, unit price: 70}
  "We need them in a fortnight": {lead time: 2}
  "I'd like grey ones please": {colour: light grey}
  "qty 250, price 88": {quantity: 250, unit price: 88}
  "Two hundred and fifty chairs, eighty pounds apiece": {quantity: 250, unit price: 80}
  "We have 3 sites, so we would take 600": {quantity: 600}
  "IKEA sells these for 55. I'll give you 60.": {unit price: 60}
  "No discount, but I can do £79": {discount: 0, unit price: 79}
  "1k chairs for 52 each": {quantity: 1000, unit price: 52}
  "increase the quantity from 200 to 350": {quantity: 350}
  "ok 74 and thats final": {unit price: 74}
  "I wouldn't pay more than £66": {unit price: 66}
  "I'm not paying 110, I'm paying 70": {unit price: 70}
  "Why not 77?": {unit price: 77}
  "Fine, as long as assembly is included": {assembly: included}
  "69 works if you deliver in 3 wks": {unit price: 69, lead time: 3}
  "打八五折": {discount: 15}
  "I don't think 95 is realistic, I was hoping for 75": {unit price: 75}
  "25% off": {discount: 25}
  "2000 chairs": {quantity: 2000}
  "20 weeks": {lead time: 20}
  "£30": {unit price: 30}
accept: ["sold!", "sure", "That's acceptable", "Go ahead and book it", "Yes, we'll take them", "Looks good to me", "happy with that", "yes please"]
reject: ["Way too pricey", "12 weeks is far too slow", "I won't accept that", "Unacceptable.", "you must be joking", "We don't want black"]
ask: ["Is assembly included?", "What colours do you have", "how much for 500?", "can I get a discount", "Is 120 really your best price?", "Should I accept?"]
quit: ["Never mind, we'll buy elsewhere", "Cancel", "ok bye"]
chat: ["We're a school with 900 pupils", "Nice weather today", "I'll deal with the paperwork myself", "The old chairs lasted 12 years", "My colleague said yes to lunch"]
unclear: ["$70", "70 euros each for 500 chairs"]
