"""Negotiations, tournaments and frontiers beside NegMAS, in CPU time, at 100 rounds."""

import os
import runpy
import tempfile
import time
from pathlib import Path

import numpy as np
from measure import (
    DOMAINS,
    ROUNDS,
    command,
    duration,
    for_negmas,
    heading,
    negmas_negotiation,
    negmas_seconds,
    row,
    seconds,
    versus,
)

import haggler
from haggler.agents.lookup import resolve
from haggler.bridges.negmas import to_negmas
from haggler.play.batch import Fixtures, play_batch
from haggler.play.games import enrol
from haggler.scenarios import assorted

MY_AGENT = runpy.run_path(Path(__file__).parents[1] / "examples/my_agent.py")["MyAgent"]
CLASSICS = ["boulware", "linear", "conceder"]


def batched(folder, agent, count=1000):
    scenario, roster = haggler.load(folder), enrol([resolve(agent)])
    fixtures = Fixtures(
        np.tile([0, 1], (count, 1)),
        np.zeros((count, 2), int),
        np.full(count, ROUNDS),
        np.arange(count),
    )
    return seconds(lambda: play_batch(scenario.arena, roster, fixtures)) / count


def single(folder, agents):
    return seconds(
        lambda fresh: haggler.negotiate(fresh, agents, ROUNDS), lambda: haggler.load(folder), 0.2
    )


def tournament(scenarios, agents, repeats, workers=1, clock=time.process_time):
    """The time for each negotiation, with tables and both frames built."""
    sizes = []

    def play(fresh):
        results = haggler.tournament(fresh, agents, ROUNDS, repeats, workers=workers)
        sizes.append(len(results.sessions) + 0 * len(results.ranking))

    return seconds(play, scenarios, clock=clock) / sizes[0]


def domains():
    peer = {name: negmas_seconds(folder) for name, folder in DOMAINS.items()}
    heading("Work", *DOMAINS, "Target")
    row("Outcomes", *(f"{haggler.load(folder).size:,}" for folder in DOMAINS.values()), "")
    row("NegMAS, one negotiation", *map(duration, peer.values()), "")
    works = {
        ("Batched, `boulware`", "1,000×"): lambda f: batched(f, "boulware"),
        ("Batched, frequency model on both sides", "200×"): lambda f: batched(f, "time+frequency"),
        ("Batched, `haggler` on both sides", ""): lambda f: batched(f, "haggler", 200),
        ("Tournament of `boulware`, 10,000 negotiations", "1,000×"): lambda f: tournament(
            lambda: haggler.load(f), ["boulware"], 5000
        ),
        ("One call on a fresh scenario, `boulware`", "10×"): lambda f: single(f, "boulware"),
        ("The same, `haggler`", "10×"): lambda f: single(f, "haggler"),
        ("The same, a Python agent against `boulware`", "10×"): lambda f: single(
            f, [MY_AGENT, "boulware"]
        ),
    }
    for (name, target), work in works.items():
        row(
            name,
            *(versus(work(folder), peer[domain]) for domain, folder in DOMAINS.items()),
            target,
        )
    frontiers = [
        versus(
            seconds(
                lambda fresh: fresh.analysis.frontier,
                lambda folder=folder: haggler.load(folder),
                0.05,
            ),
            seconds(negmas_frontier, lambda folder=folder: for_negmas(folder)),
        )
        for folder in DOMAINS.values()
    ]
    row("Pareto frontier, against NegMAS's", *frontiers, "50× on the last two")


def negmas_frontier(scenario):
    from negmas.preferences import pareto_frontier

    return pareto_frontier(scenario.ufuns, issues=scenario.outcome_space.issues)


def whole_runs():
    heading("Work", "Result", "Target")
    peer = (
        seconds(
            lambda fresh: list(map(negmas_negotiation, fresh)),
            lambda: list(map(to_negmas, assorted(40))),
        )
        / 40
    )
    for name, agents in (("3 time-based agents", CLASSICS), ("all named agents", None)):
        row(
            f"200 small scenarios, one repeat, {name}",
            versus(tournament(lambda: assorted(200), agents, 1), peer),
            "",
        )
    one, two = (
        tournament(lambda: assorted(20), CLASSICS, 1000, workers, time.perf_counter)
        for workers in (1, 2)
    )
    row("Two workers against one, wall time", f"{one / two:.2f}×", "1.7×")
    with tempfile.TemporaryDirectory() as folder:
        options = ["--agents", ",".join(CLASSICS), "--repeats", 555_556, "--out", f"{folder}/out"]
        taken, peak = command("-m", "haggler", "tournament", "laptops", *options)
        row("Ten million negotiations to disk, 20 rounds", f"{duration(taken)}, {peak} MB", "1 GB")
        cold, _ = command(
            "-m",
            "haggler",
            "negotiate",
            "laptops",
            environment=os.environ | {"NUMBA_CACHE_DIR": folder},
        )
        row("`haggler negotiate laptops`, first run", duration(cold), "20 s")
    ours = min(command("-m", "haggler", "negotiate", "laptops")[0] for _ in range(5))
    theirs = min(command("-c", "from negmas.sao import SAOMechanism")[0] for _ in range(5))
    row("The same, warm, against importing NegMAS", versus(ours, theirs), "1×")
    taken, peak = command("-m", "haggler", "negotiate", DOMAINS["Energy"])
    row("`haggler negotiate` on Energy", f"{duration(taken)}, {peak} MB", "400 MB")
    fifty = DOMAINS["Energy"].parents[1] / "y2014/50issues"
    row(
        "`haggler negotiate` on 50 issues",
        duration(min(command("-m", "haggler", "negotiate", fifty)[0] for _ in range(2))),
        "seconds",
    )
    row(
        "`haggler rehearse laptops`",
        duration(min(command("-m", "haggler", "rehearse", "laptops")[0] for _ in range(2))),
        "5 s",
    )


if __name__ == "__main__":
    domains()
    print()
    whole_runs()
