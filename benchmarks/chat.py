"""How long a warm reply takes. No peer reads and answers text offline, so the mark is 10 ms."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable

import haggler
from haggler.scenarios import Scenario

TARGET_MS = 10

ENGLISH = [
    "Hi, are you a bot?",
    "I could do 1,380 with delivery in 30 days, a one-year warranty and payment upfront",
    "You offered 950, and that's far too low. How about thirteen hundred?",
    "What is the most that you can pay?",
    "Let's split the difference",
    "Deal",
]
CHINESE = [
    "你好",
    "四千二，三十天交货，预付全款",
    "你们报的3540太低了，最少4100",
    "運費一人一半行不行",
    "各让一步",
    "成交",
]
EMOTIONAL = [
    "Hi! We just won a big contract",
    "This is ridiculous. 1,380, and stop wasting my time",
    "1,350, you idiot",
    "Please, I'll lose my job. 1,300?",
    "求求你了，1280",
    "Fine, deal",
]


def offers_in(scenario: Scenario) -> list[str]:
    other = list(scenario.parties.values())[1]
    return [scenario.describe(other.outcome_at(other.best * aim)) for aim in (1, 0.95, 0.9)]


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def replies(scenario: Scenario, messages: list[str]) -> list[float]:
    times = []
    for seed in range(41):
        talk = haggler.Conversation(scenario, seed=seed)
        talk.open()
        times += [timed(talk.reply, message) for message in messages]
    return times[len(messages) :]


def resumes(scenario: Scenario, count: int) -> list[float]:
    talk = haggler.Conversation(scenario, rounds=2 * count)
    for place in range(count):
        talk.propose({"price": 1400 - 100 * place / count})
    return [timed(lambda: talk.restore(scenario, talk.snapshot())) for _ in range(201)][1:]


def main() -> None:
    laptops, wide = haggler.load("laptops"), haggler.generate(issues=40, opposition=0.9)
    letter = "We have supplied offices for years, and I think that you will like the range. " * 12
    works = {
        "Reply, English": replies(laptops, ENGLISH),
        "Reply, Chinese": replies(haggler.load("steel"), CHINESE),
        "Reply, with feeling": replies(laptops, EMOTIONAL),
        "Reply to 1,000 characters": replies(laptops, [letter + "I can do 1,300."]),
        "Reply, 40 issues": replies(wide, offers_in(wide)),
        "Snapshot and restore, after 10 offers": resumes(laptops, 10),
        "Snapshot and restore, after 100 offers": resumes(laptops, 100),
    }
    print("| Work | Median, ms | 99th percentile, ms | Target, ms |\n|---|---|---|---|")
    for work, times in works.items():
        slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
        print(f"| {work} | {statistics.median(times):.2f} | {slow:.2f} | under {TARGET_MS} |")


if __name__ == "__main__":
    main()
