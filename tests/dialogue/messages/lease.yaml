scenario:
  rent: {from: 1200, to: 2400, step: 25, unit: USD a month}
  deposit: {from: 0, to: 4000, step: 100, unit: USD}
  lease: {values: [6 months, 1 year, 18 months, 2 years], aliases: [term]}
  pets: ["no", "yes"]
  parking: [none, street, garage]
  utilities: [tenant pays, shared, landlord pays]
context: {to: landlord}
offers:
  "1650/month": {rent: 1650}
  "I'd do 1,700 a month with a $1,000 deposit": {rent: 1700, deposit: 1000}
  "deposit 1500, rent 1800": {deposit: 1500, rent: 1800}
  "1800 rent and 2000 deposit": {rent: 1800, deposit: 2000}
  "a year and a half at 1750": {lease: 18 months, rent: 1750}
  "12-month lease, pets allowed, garage": {lease: 1 year, pets: "yes", parking: garage}
  "No pets, no parking, 1500": {pets: "no", parking: none, rent: 1500}
  "1900 if you pay the utilities": {rent: 1900, utilities: landlord pays}
  "I'll cover utilities myself at 1600": {utilities: tenant pays, rent: 1600}
  "Let's split the utilities": {utilities: shared}
  "I earn 6000 a month so I can afford 1800": {rent: 1800}
  "The unit at 1420 Elm St goes for 1500; I'd pay 1550 for yours": {rent: 1550}
  "It's only 650 sq ft. Sixteen hundred.": {rent: 1600}
  "My credit score is 780 and I can offer 1725": {rent: 1725}
  "I've lived there since 2019, how about 1675?": {rent: 1675}
  "seventeen fifty and two years": {rent: 1750, lease: 2 years}
  "I would need the deposit lowered to 800": {deposit: 800}
  "2 grand including the garage": {rent: 2000, parking: garage}
  "I'm paying 1400 now, could go to 1600": {rent: 1600}
  "Rent of 1850 is OK but I can't do a 3000 deposit": {rent: 1850}
  "$1,5k": {rent: 1500}
  "max 1700 tbh": {rent: 1700}
  "Would you be open to $1775 on a 24 mo term?": {rent: 1775, lease: 2 years}
  "1600 is my limit, I won't go higher": {rent: 1600}
  "I can offer 1600 but not 1800": {rent: 1600}
  "1600 dollers": {rent: 1600}
accept: ["Great, I'll sign", "That all works", "I'm good with those terms", "Okay I agree", "yup", "Sounds perfect, thank you so much"]
reject: ["2400 is insane", "The deposit is a dealbreaker", "I really can't go that high", "Too rich for my blood", "That's over my budget unfortunately", "I won't sign a 2 year lease"]
ask: ["Are pets allowed?", "Who pays utilities?", "Is the deposit refundable", "Is there a garage?", "What does the 2400 cover?"]
quit: ["I found another place", "I'm going to pass on the apartment"]
chat: ["I have a 3 year old dog", "I work on Main street", "I'm moving in 2026", "I'm leaving for work now", "I'm out of town this week"]
unclear: ["400 a week", "1000", "2600", "3 year lease", "1500 CAD"]
