"""Deal or No Deal with its defaults, beside the published figures.

python benchmarks/dealornodeal.py FOLDER        # trains and evaluates three seeds: half an hour
python benchmarks/dealornodeal.py FOLDER speed  # only the speed of play, with FOLDER's models

A step whose result is in FOLDER is not run again. All times are CPU time on one thread.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median
from unittest import mock

os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"

from measure import SHARED, duration, heading, row, seconds

from haggler import dealornodeal
from haggler.dealornodeal.games import distinct
from haggler.dealornodeal.rollouts import Planner

DATA = SHARED / "data/dialogue/dealornodeal"
SEEDS = range(3)
PUBLISHED = {
    "imitation": "5.4 v 5.5, 87.9%, 49.6%",
    "rl": "7.1 v 4.2",
    "rollouts": "7.3 v 5.1",
    "rl+rollouts": "8.3 v 4.2, 94.4%, 74.8%",
}


def spent():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def step(folder, seed, name, *more):
    model = folder / f"seed{seed}"
    kept = model / f"{name}.json"
    if not kept.exists():
        words = ["dealornodeal", name, "--model", model, "--seed", str(seed), "--json", *more]
        start = spent()
        result = json.loads(subprocess.check_output([sys.executable, "-m", "haggler", *words]))
        kept.write_text(json.dumps(result | {"seconds": spent() - start}))
    return json.loads(kept.read_text())


def spread(values, form=".3f"):
    values = list(values)
    return f"{fmean(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def quality(folder):
    runs = [
        {
            "train": step(folder, seed, "train", "--data", DATA),
            "reinforce": step(folder, seed, "reinforce"),
            "evaluate": step(folder, seed, "evaluate"),
        }
        for seed in SEEDS
    ]
    results = [run["evaluate"] for run in runs]
    heading("Measure", "Original", "Ours")
    for name, original in (("train", 2400), ("reinforce", ""), ("evaluate", "")):
        row(f"{name}, CPU-seconds", original, spread((run[name]["seconds"] for run in runs), ".0f"))
    originals = {
        ("imitation", "validation", "perplexity"): 5.61,
        ("imitation", "validation", "perplexity_per_token"): 5.79,
        ("imitation", "validation", "selection_perplexity"): 1.091,
        ("rl", "test", "perplexity"): 5.86,
    }
    for model, parts in results[0]["language"].items():
        for part, figures in parts.items():
            for name in figures:
                ours = spread(each["language"][model][part][name] for each in results)
                row(f"{model}, {part}, {name}", originals.get((model, part, name), ""), ours)
    shares = ["agreed", "pareto", "walked_away", "repeats", "insists", "unsaid"]
    for partner in results[0]["play"]:
        print()
        heading(f"Against {partner}", "Score", "Partner", *shares, "Published")
        for agent in dealornodeal.AGENTS:
            rows = [each["play"][partner][agent] for each in results]
            row(
                agent,
                spread((each["score"] for each in rows), ".2f"),
                f"{fmean(each['partner_score'] for each in rows):.2f}",
                *(f"{fmean(each[name] for each in rows):.1%}" for name in shares),
                PUBLISHED[agent] if partner == "imitation" else "",
            )
    print()
    heading("Last offer worth up to", "Offers", "People left", "Fitted")
    for bands in zip(*(each["walking_away"] for each in results), strict=True):
        row(*(f"{fmean(band[name] for band in bands):.3g}" for name in bands[0]))
    for section in ("people", "conversation"):
        print()
        heading(section, "Ours")
        for name in results[0][section]:
            if name != "agent":
                row(name, spread(each[section][name] for each in results))


def speed(folder):
    model = folder / "seed0"
    people, default = (dealornodeal.load(model, name, "cpu") for name in ("imitation", None))
    games = distinct([each.game for each in dealornodeal.read_corpus(DATA).test])
    games = dealornodeal.both_seats(games)
    print()
    heading("Speed", "Original", "Ours")
    many = games * 10
    taken = seconds(lambda: dealornodeal.play(people, people, many), budget=8)
    row("Self-play dialogues a second", "about 150", f"{len(many) / taken:,.0f}")
    turns, plans, replies = [], [], Planner.replies

    def timed_replies(planner):
        start = time.process_time()
        ranked = replies(planner)
        plans.append(time.process_time() - start)
        return ranked

    with mock.patch.object(Planner, "replies", timed_replies):
        for seed, game in enumerate(games[:40]):
            talk = dealornodeal.Chat(default, game, seed)
            for split in (game.counts, (*game.counts[:-1], 0), (0, *game.counts[1:])):
                start = time.process_time()
                if not talk.reply(game.claim(split)).over:
                    turns.append(time.process_time() - start)
    for name, original, times in (
        ("A rollout turn, 10 by 5", "0.1 to 0.15 s", plans),
        ("The whole chat reply around it", "", turns),
    ):
        slow = sorted(times)[len(times) * 9 // 10]
        row(name, original, f"{duration(median(times))} (nine in ten under {duration(slow)})")


if __name__ == "__main__":
    if sys.argv[2:] != ["speed"]:
        quality(Path(sys.argv[1]))
    speed(Path(sys.argv[1]))
