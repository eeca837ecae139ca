scenario:
  hourly rate: {from: 20, to: 90, step: 1, unit: USD}
  hours per week: {from: 1, to: 10, integer: true}
  location: [online, student's home, library]
  cancellation notice: {values: [12, 24, 48], unit: hours}
offers:
  "$45/hr for 4 hours a week": {hourly rate: 45, hours per week: 4}
  "fifty an hour, online": {hourly rate: 50, location: online}
  "My son is 14 and I can pay 35": {hourly rate: 35}
  "I'd want 48 hours notice": {cancellation notice: 48}
  "40 at the library": {hourly rate: 40, location: library}
  "three hours weekly at 42.50": {hours per week: 3, hourly rate: 42.5}
  "Not online. At the library for 55": {location: library, hourly rate: 55}
  "one day's notice to cancel": {cancellation notice: 24}
  "He scored 62 on his last test. Would you do 38?": {hourly rate: 38}
  "I teach grade 9, my rate is 60": {hourly rate: 60}
  "6 hours a week if you drop to 36": {hours per week: 6, hourly rate: 36}
chat: ["I have 25 students", "She is in year 8", "The exam is on May 20", "I live 30 miles away", "He got 45 out of 100", "I turned 40 last week"]
