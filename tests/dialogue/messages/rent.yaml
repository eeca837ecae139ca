scenario:
  rent: {from: 1200, to: 2200, step: 25, unit: EUR}
  deposit: {from: 1, to: 3, integer: true, unit: months}
  lease: {values: [6, 12, 18, 24], unit: months}
  pets: [allowed, not allowed]
  parking: [included, not included]
offers:
  "1.650,00 € with two months deposit": {rent: 1650, deposit: 2}
  "1500 a month for a two year lease": {rent: 1500, lease: 24}
  "I'd sign for a year at 1,550": {rent: 1550, lease: 12}
  "sixteen hundred if I can bring my dog": {rent: 1600, pets: allowed}
  "1.7k, no pets, parking included": {rent: 1700, pets: not allowed, parking: included}
  "I don't need parking, so 1450": {rent: 1450, parking: not included}
  "One month's deposit and 18 months lease": {deposit: 1, lease: 18}
  "I earn 2,100 net so I can afford 1,400": {rent: 1400}
  "My current rent is 1300. I could go to 1475": {rent: 1475}
  "depsoit 2 months, rnet 1600": {deposit: 2, rent: 1600}
  "a year and a half at 1525": {lease: 18, rent: 1525}
  "Make the lease 12 months instead of 24": {lease: 12}
  "1500 without parking": {rent: 1500, parking: not included}
  "Pets are a must. 1600": {rent: 1600, pets: allowed}
  "We are 2 adults with 1 child and offer 1580": {rent: 1580}
  "3 months deposit is too much, I can do 1": {deposit: 1}
  "throw in the parking spot and I'll pay 1700": {rent: 1700, parking: included}
  "Rent 1500, deposit 2, lease 12, pets yes, parking no": {rent: 1500, deposit: 2, lease: 12, pets: allowed, parking: not included}
  "Half a year at 1800": {lease: 6, rent: 1800}
  "租金一千六，押金两个月": {rent: 1600, deposit: 2}
  "9 month lease": {lease: 9}
ask: ["Are pets allowed?", "Is parking included?", "How long is the lease?", "Can I move in on 1 March?"]
chat: ["I've lived in my flat for 12 months", "The building is from 1950", "I start my new job in 2 months"]
reject: ["A 24 month lease is out of the question", "2000 a month is insane"]
unclear: ["400 a week", "£1500"]
