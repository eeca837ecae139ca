scenario:
  seat price: {from: 15, to: 45, step: 0.5, unit: USD per month, aliases: [price]}
  seats: {from: 50, to: 500, step: 10, integer: true, aliases: [users, licences, licenses]}
  contract: {values: [1, 2, 3], unit: years}
  setup fee: {from: 0, to: 5000, step: 250, unit: USD, aliases: [onboarding]}
  support: [basic, business hours, "24/7"]
  billing: [monthly, quarterly, annual]
offers:
  "$28 per user per month for 200 users": {seat price: 28, seats: 200}
  "28/mo, 200 seats, 2 yrs": {seat price: 28, seats: 200, contract: 2}
  "We'd sign for 36 months at $22.50 a seat": {contract: 3, seat price: 22.5}
  "waive the setup fee and we're good": {setup fee: 0}
  "Onboarding at 1.5k, billed annually": {setup fee: 1500, billing: annual}
  "We need 24/7 support": {support: "24/7"}
  "Basic support is enough if the price is 19": {support: basic, seat price: 19}
  "twenty-four ninety-nine per seat": {seat price: 24.99}
  "Let's start with 120 licences, paid quarterly": {seats: 120, billing: quarterly}
  "We pay $18 with our current vendor. We could go to $21.": {seat price: 21}
  "Our company has 3,000 staff but only 300 users need it": {seats: 300}
  "I can offer $30 plus a $2,000 setup fee": {seat price: 30, setup fee: 2000}
  "one year only, not three": {contract: 1}
  "Annual billing is a dealbreaker; monthly please": {billing: monthly}
  "Dear Sam,\n\nThank you for your proposal of $42 per seat. We would like to counter at $31 per seat on a two-year term.\n\nRegards,\nAlex (ext. 204)": {seat price: 31, contract: 2}
  "- price: $26\n- seats: 250\n- contract: 2 years": {seat price: 26, seats: 250, contract: 2}
  "1) 25 dollars 2) 150 seats 3) annual billing": {seat price: 25, seats: 150, billing: annual}
  "Everything else is fine but the setup fee has to be 500": {setup fee: 500}
  "I'm ok with 3 years provided that support is 24/7": {contract: 3, support: "24/7"}
  "Your competitor is at $20 with no setup fee. Can you match $20?": {seat price: 20}
  "Make it 27 and I'll sign": {seat price: 27}
  "no setup fee, business hours support": {setup fee: 0, support: business hours}
  "32, and that includes onboarding at no cost": {seat price: 32, setup fee: 0}
  "sorry typo, 250 seats not 350": {seats: 250}
  "Agreed on everything except billing, which should be quarterly": {billing: quarterly}
  "> My offer: $40\nToo high. $29.": {seat price: 29}
  "600 seats": {seats: 600}
  "4 years": {contract: 4}
accept: ["Approved, please send the paperwork.", "We're happy to proceed", "All good, let's sign.", "That is acceptable to us.", "Yes, confirmed", "great, we have an agreement", "I agree to the above"]
reject: ["$45 is a non-starter", "We won't commit to 3 years", "Unfortunately we cannot accept these terms", "That setup fee is outrageous", "This doesn't meet our needs", "We are still too far apart"]
ask: ["Does that include 24/7 support?", "What happens after 2 years?", "Is billing monthly or annual?", "Could you confirm the price is $40?", "How many seats is that for?", "Are you an AI?"]
quit: ["We have decided not to proceed.", "Please consider this negotiation closed. Goodbye."]
chat: ["We have a board meeting on March 15", "Our fiscal year ends in 2 months", "I will forward this to legal", "Thanks, I understand your position", "We hold monthly reviews with all vendors"]
unclear: ["€25 per seat", "$300 per year", "150.5 seats", "I accept subject to legal review"]
