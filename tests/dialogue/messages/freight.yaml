scenario: freight
offers:
  "2.10 per km": {rate: 2.1}
  "2,15 €/km": {rate: 2.15}
  "€1.95, 25 loads a week, 24 months": {rate: 1.95, loads: 25, term: 24}
  "two euros a km on a one-year contract": {rate: 2, term: 12}
  "We can do 2.2 if you commit to 3 years": {rate: 2.2, term: 36}
  "penalty capped at 3%": {late penalty: 3}
  "5 percent late penalty and live tracking": {late penalty: 5, tracking: live}
  "no penalty, no tracking": {late penalty: 0, tracking: none}
  "daily reports instead of live tracking": {tracking: daily report}
  "Diesel is up 12% this year, so I need 2.35": {rate: 2.35}
  "We run 40 trucks and can take 30 loads": {loads: 30}
  "volume 20, length 12": {loads: 20, term: 12}
  "35 a week at 2.05": {loads: 35, rate: 2.05}
  "two ten": {rate: 2.1}
  "half a year, real-time tracking": {term: 6, tracking: live}
  "1.60 doesn't even cover my costs. 2.30.": {rate: 2.3}
  "Last year we paid 1.85 and we'd like to stay near that: 1.90": {rate: 1.9}
  "I'd accept a 2% penalty in exchange for 36 months": {late penalty: 2, term: 36}
  "rate=2.24; loads=15; term=24; penalty=4; tracking=live": {rate: 2.24, loads: 15, term: 24, late penalty: 4, tracking: live}
  "Lower the penalty to 4% and we have a deal": {late penalty: 4}
  "Our on-time rate is 98%, so 2.25 is justified": {rate: 2.25}
  "2.18 EUR/km, final offer": {rate: 2.18}
  "how about twenty loads per week": {loads: 20}
  "18 months": {term: 18}
  "15% penalty": {late penalty: 15}
  "3.10": {rate: 3.1}
accept: ["Confirmed.", "OK let's go ahead", "Works for us.", "We agree to these terms", "Done.", "Fair enough, we accept"]
reject: ["10% penalty is out of the question", "We can't run at that rate", "Not good enough.", "36 months is too long for us"]
ask: ["Is that per km?", "what tracking do you need", "Is the penalty per day?", "How long is the term?", "Could you explain the 10% penalty?"]
quit: ["We're going with another carrier.", "Let's end the negotiation here"]
chat: ["We have been hauling since 1998", "Our depot is 20 km from yours", "Sorry for the delay"]
unclear: ["$2.10 per km", "3.20 per mile", "2.10 per mile", "12.5 loads"]
