"""The default agent among the named ones on the ANAC scenarios, and against itself."""

import sys
from dataclasses import replace

import polars as pl
from measure import GENIUS, SHARED, heading, row

import haggler
from haggler.agents.catalogue import COMPILED


def undiscounted(scenario):
    return replace(
        scenario,
        parties={name: replace(party, discount=1.0) for name, party in scenario.parties.items()},
    )


if __name__ == "__main__":
    # Another agent, such as a trained file, can be given in its place.
    field = {name: name for name in COMPILED} | {
        "haggler": sys.argv[1] if sys.argv[1:] else "haggler"
    }
    found = [
        each for year in range(2010, 2014) for each in haggler.load_all(GENIUS / f"anac/y{year}")
    ]
    later = [
        each
        for year in range(2017, 2021)
        for each in haggler.load_all(SHARED / f"data/scenarios/negmas/anac{year}")
    ]
    groups = {
        "2010 to 2013": found,
        "2010 to 2013, undiscounted": list(map(undiscounted, found)),
        "2014, nonlinear": haggler.load_all(GENIUS / "anac/y2014"),
        "2017 to 2020, two parties": [each for each in later if len(each.parties) == 2],
        "2017 to 2020, three parties": [each for each in later if len(each.parties) == 3],
    }
    heading(
        "ANAC scenarios", "Rounds", "Rank", "Advantage", "Best of the others", "Deals with itself"
    )
    for name, scenarios in groups.items():
        possible = [each for each in scenarios if each.analysis.deal_possible]
        for rounds in (10, 100, 1000):
            ranking = haggler.tournament(scenarios, field, rounds, keep=False).ranking
            own, other = (
                ranking.filter(test).row(0, named=True)
                for test in (pl.col("agent") == "haggler", pl.col("agent") != "haggler")
            )
            deals = haggler.tournament(possible, [field["haggler"]], rounds).sessions["deal"].mean()
            row(
                f"{name} ({len(scenarios)})",
                rounds,
                own["rank"],
                f"{own['advantage']:.3f}",
                f"`{other['agent']}` {other['advantage']:.3f}",
                f"{deals:.0%}",
            )
