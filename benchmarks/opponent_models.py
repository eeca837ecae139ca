"""How well each opponent model learns the true profiles of the ANAC scenarios."""

import numpy as np
from measure import GENIUS, heading, row

import haggler
from haggler.play.accuracy import model_accuracy

OPPONENTS = ["boulware", "conceder", "hardheaded", "ponpoko", "atlas3"]
AGENTS = {
    "none": "time+none",
    "frequency": "time+frequency",
    "bayesian": "time+bayesian",
    "learned": "haggler",
}

if __name__ == "__main__":
    found = [
        each for year in range(2010, 2014) for each in haggler.load_all(GENIUS / f"anac/y{year}")
    ]
    seated = [
        scenario.select(list(scenario.parties)[::order]) for scenario in found for order in (1, -1)
    ]
    seated = [
        scenario
        for scenario in seated
        if len(list(scenario.parties.values())[1].bidding_profile.utilities)
    ]
    print(f"{len(found)} scenarios, in both roles\n")
    heading("Model", *(f"`{opponent}`" for opponent in OPPONENTS))
    for name, agent in AGENTS.items():
        means = [
            np.mean([model_accuracy(each, agent, opponent) for each in seated])
            for opponent in OPPONENTS
        ]
        row(f"`{name}`", *(f"{mean:.2f}" for mean in means))
