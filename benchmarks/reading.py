"""How well and how fast `read_offer` reads people's messages.

Given folders, it scores the labelled messages in each one's messages.jsonl. A row has a `message`,
its `scenario` (a file in the folder, or a shipped example), the right `act` and `terms`, and may
have `conditions`, `valid_until`, `before` and `standing`. With `--speed` it times the reader.

Otherwise it scores three public corpora in ../shared. Dialogues at even places were used to
develop the rules. Those at odd places are held out. The right answers come from what the people
then submitted in a form, or from CaSiNo's own labels. With `--show development`, it lists misses.
"""

from __future__ import annotations

import argparse
import functools
import json
import math
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import haggler
from haggler.chinese import HAN
from haggler.dialogue.reading import Reading
from haggler.scenarios import Issue, Party, Scenario

DATA = Path(__file__).parents[2] / "shared" / "data" / "dialogue"
PARTS = ("development", "held out")

NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
NUMBER_WORD = re.compile(
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|hundred|thousand|grand)\b",
    re.I,
)
NO_TERMS: dict[str, Any] = {}


class Case(NamedTuple):
    kind: str
    text: str
    scenario: Scenario
    terms: dict[str, Any]
    context: dict[str, Any] = NO_TERMS


def scenario_of(*issues: Issue) -> Scenario:
    return Scenario.of("corpus", [Party.unknown("listener", issues)])


def numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in NUMBER.findall(text)]


def craigslist(dialogue: dict[str, Any]) -> Iterator[Case]:
    """The first message to hold the price that was then agreed offers it. Before any figure is
    named, a message offers and accepts nothing."""
    listed = dialogue["scenario"]["kbs"][0]["item"]["Price"]
    scenario = scenario_of(Issue("price", low=listed // 5, high=listed * 2, unit="USD"))
    events = dialogue["events"]
    for event in events:
        if (
            event["action"] != "message"
            or numbers_in(event["data"])
            or NUMBER_WORD.search(event["data"])
        ):
            break
        if len(event["data"].split()) > 3:
            yield Case("no terms", event["data"], scenario, NO_TERMS)
    price = (dialogue["outcome"].get("offer") or {}).get("price")
    if (
        dialogue["outcome"]["reward"]
        and price
        and price != listed
        and listed // 5 <= price <= listed * 2
    ):
        for event in events:
            if event["action"] != "message":
                break
            if price in numbers_in(event["data"]):
                yield Case("offer", event["data"], scenario, {"price": price})
                break


JOB = scenario_of(
    Issue("Salary", low=20, high=50, integer=True, unit="USD per hour"),
    Issue("Weekly holiday", low=2, high=6, integer=True, unit="days"),
    Issue("Position", ("Engineer", "Manager", "Designer", "Sales")),
    Issue("Workplace", ("Tokyo", "Seoul", "Beijing", "Sydney")),
    Issue("Company", ("Google", "Amazon", "Facebook", "Apple")),
)


def job_interview(dialogue: dict[str, Any]) -> Iterator[Case]:
    """A message offers the values that it holds if all of them are in the next submitted offer."""
    offers = sorted(dialogue["solutions"], key=lambda offer: offer["created_at"])
    for comment in dialogue["comments"]:
        text = comment["body"]
        submitted = next(
            (each["body"] for each in offers if each["created_at"] > comment["created_at"]), {}
        )
        held = [
            value
            for issue in JOB.issues
            for value in issue.values
            if re.search(rf"\b{value}s?\b", text, re.I)
        ]
        held += numbers_in(text)
        if (
            held
            and all(value in submitted.values() for value in held)
            and not NUMBER_WORD.search(text)
        ):
            yield Case(
                "offer",
                text,
                JOB,
                {name: value for name, value in submitted.items() if value in held},
            )


ITEMS = {"Food": (), "Water": (), "Firewood": ("wood",)}
CAMP = scenario_of(
    *(
        Issue(name, low=0, high=3, integer=True, unit="for listener", aliases=aliases)
        for name, aliases in ITEMS.items()
    )
)
COUNTED = r"\b(?:\d|one|two|three|all|no|zero)\b(?: \w+){{0,3}}? \w*{}"


def casino(dialogue: dict[str, Any]) -> Iterator[Case]:
    """The last message to count all three items offers the split that is submitted, if no figure
    comes between them. Messages that people labelled as small talk alone hold no terms,
    unless they name an item or use a word of agreement."""
    for text, labels in dialogue["annotations"]:
        if (
            labels == "small-talk"
            and not re.search(r"deal|agree|accept|sounds|works|food|water|wood", text, re.I)
            and len(text.split()) > 3
        ):
            yield Case("no terms", text, CAMP, NO_TERMS, {"to": "listener"})
    log = dialogue["chat_logs"]
    end = next((place for place, line in enumerate(log) if line["text"] == "Submit-Deal"), 0)
    if not end or log[end + 1]["text"] != "Accept-Deal":
        return
    for line in reversed(log[max(end - 3, 0) : end]):
        text = line["text"]
        if all(re.search(COUNTED.format(item), text, re.I) for item in ("food", "water", "wood")):
            share = log[end]["task_data"][
                "issue2theyget" if line["id"] == log[end]["id"] else "issue2youget"
            ]
            yield Case(
                "offer",
                text,
                CAMP,
                {name: int(count) for name, count in share.items()},
                {"to": "listener"},
            )
        if numbers_in(text) or NUMBER_WORD.search(text):
            return


CORPORA = {
    "Craigslist": ("craigslist/dev.json", craigslist),
    "JobInterview": ("jobinterview/ji.test.json", job_interview),
    "CaSiNo": ("casino/casino_train.json", casino),
}


def verdict(case: Case) -> tuple[str, Any]:
    """A message is "wrong" if it is read as an acceptance or with a term that it does not offer."""
    reading = haggler.read_offer(case.text, case.scenario, **case.context)
    if reading.act not in ("offer", "accept"):
        return "missed" if case.terms else "exact", reading
    if case.terms and reading.terms == case.terms:
        return "exact", reading
    return (
        "missed" if reading.terms and reading.terms.items() < case.terms.items() else "wrong",
        reading,
    )


@functools.cache
def scenario_named(folder: Path, name: str) -> Scenario:
    if name == "a price alone":
        return scenario_of(Issue("price", low=0.5, high=2e6))
    return haggler.load(folder / name if (folder / name).exists() else name)


def same(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """Prices that come of a division are labelled to four figures or so."""
    return one.keys() == other.keys() and all(
        math.isclose(value, other[name], rel_tol=5e-4)
        if isinstance(value, int | float) and isinstance(other[name], int | float)
        else value == other[name]
        for name, value in one.items()
    )


def judge(row: dict[str, Any], reading: Reading) -> str:
    """A reading is "exact" if its act, terms, conditions and expiry are all as labelled.

    It is "wrong" if it is an acceptance or an offer that was not made: one with a term that the
    message does not give, or without a condition that it has. Any other is "missed".
    """
    terms = reading.terms if reading.act == "offer" else {}
    dropped = row.get("conditions") and not reading.conditions
    if reading.act == "accept" and row["act"] != "accept":
        return "wrong"
    if reading.act == "offer":
        given = {name: row["terms"][name] for name in terms if name in row["terms"]}
        if row["act"] != "offer" or dropped or not same(terms, given):
            return "wrong"
    exact = reading.act == row["act"] and same(terms, row["terms"] if row["act"] == "offer" else {})
    if exact and row["act"] == "offer":
        expiry = reading.valid_until and reading.valid_until.isoformat()
        exact = bool(reading.conditions) == bool(row.get("conditions", reading.conditions))
        exact = exact and expiry == row.get("valid_until", expiry)
    return "exact" if exact else "missed"


def score_folder(folder: Path, today: date, show: bool) -> None:
    rows = list(map(json.loads, (folder / "messages.jsonl").read_text("utf-8").splitlines()))
    scenarios = {name: scenario_named(folder, name) for name in {row["scenario"] for row in rows}}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        scenario, before = scenarios[row["scenario"]], row.get("before")
        if isinstance(before, str):
            before = haggler.read_offer(before, scenario, today=today).terms
        reading = haggler.read_offer(
            row["message"], scenario, row.get("standing"), before, today=today
        )
        result = judge(row, reading)
        language = "Chinese" if HAN.search(row["message"]) else "English"
        for group in ("all", language, "offers" if row["act"] == "offer" else "other acts"):
            tallies[group][result] += 1
        if show and result != "exact":
            found = reading.terms or reading.doubts, reading.conditions, reading.valid_until
            label = {key: value for key, value in row.items() if key != "message" and value}
            print(f"{result}: {row['message']!r}\n  is {label}\n  read {reading.act}", *found)
    print(
        f"| {folder.name} | Count | Exact | Asked about or missed | Wrong |\n|---|---|---|---|---|"
    )
    for group, tally in sorted(tallies.items(), key=lambda each: each[0].lower()):
        print(f"| {group} | {tally.total()} | {shares(tally)} |")


def shares(tally: Counter[str]) -> str:
    results = ("exact", "missed", "wrong")
    return " | ".join(f"{tally[result] / tally.total():.1%}" for result in results)


def request_of(lines: int) -> Scenario:
    goods = [
        {"item": f"M{3 + n % 20} x {10 + 5 * (n // 20)} hex bolt", "quantity": 500, "limit": 2}
        for n in range(lines)
    ]
    terms = {"lead time": {"limit": 28, "per_day": 15}, "payment": {"interest": "8%"}}
    return haggler.loads(json.dumps({"currency": "USD", "buy": goods, "terms": terms}))


def time_reading() -> None:
    def quote(lines: int, row: str, heading: str = "") -> tuple[str, Scenario, int]:
        request = request_of(lines)
        items = [issue.name for issue in request.issues[:lines]]
        rows = [
            row.format(n=n + 1, item=item, price=1 + n % 97 / 100) for n, item in enumerate(items)
        ]
        ending = "Lead time is 3 weeks, net 30. Prices exclude VAT. Valid for 14 days."
        return (
            "\n".join(["Hello, here is our quote:", heading, *rows, "", ending]),
            request,
            lines + 2,
        )

    listed = "{n}. {item} - 500 pcs @ ${price:.2f}"
    spoken = "For the {item} we can do ${price:.2f} each."
    cases = {
        "A short message": ("We can do $1.19 each plus VAT, 3 weeks, net 30.", request_of(1), 3),
        "A short message in Chinese": (
            "1.19美元一个，不含税，半个月交货，月结30天",
            request_of(1),
            3,
        ),
        "A list of 200 lines": quote(200, listed),
        "A table of 200 lines": quote(200, "{item}\t500\t{price:.2f}", "Item\tQty\tUnit price"),
        "A table of 200 lines, with discounts, lead times and notes": quote(
            200,
            "{item}\t500\t{price:.2f}\t5%\t21\tplus freight if sent by air",
            "Item\tQty\tList price\tDiscount\tLead time (days)\tNotes",
        ),
        "200 sentences, one for each line": quote(200, spoken),
        "A list of 1,000 lines": quote(1000, listed),
        "3,990 copies of U+FDFA": ("\ufdfa" * 3990, request_of(1), 0),
        "400 copies of U+FDFA": ("\ufdfa" * 400, request_of(1), 0),
    }
    print("| Message | Median CPU time |\n|---|---|")
    for name, (text, scenario, count) in cases.items():
        times = []
        for _ in range(12):
            started = time.process_time()
            reading = haggler.read_offer(text, scenario)
            times.append(time.process_time() - started)
        assert len(reading.terms) == count, (name, reading.act, reading.doubts)
        print(f"| {name} | {1000 * statistics.median(times):.1f} ms |")


def score_corpora(shown: str | None) -> None:
    tallies: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for corpus, (path, derive) in CORPORA.items():
        for place, dialogue in enumerate(json.loads((DATA / path).read_text("utf-8"))):
            part = PARTS[place % 2]
            for case in derive(dialogue) if shown in (None, part) else ():
                result, reading = verdict(case)
                tallies[part, corpus, case.kind][result] += 1
                tallies[part, "all", ""][result] += 1
                if shown and result != "exact":
                    print(f"{result}: {case.text!r} {case.terms}: {reading.act} {reading.terms}")
    print("| Part | Corpus | Messages | Count | Exact | Asked about or incomplete | Wrong |")
    print("|---|---|---|---|---|---|---|")
    for row, tally in sorted(tallies.items()):
        print(f"| {' | '.join(row)} | {tally.total()} | {shares(tally)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--today", type=date.fromisoformat, default=date(2027, 1, 4))
    parser.add_argument("--misses", action="store_true", help="list the misses in the folders")
    parser.add_argument("--show", choices=PARTS)
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        score_folder(folder, arguments.today, arguments.misses)
    if arguments.speed:
        time_reading()
    elif not arguments.folders:
        score_corpora(arguments.show)


if __name__ == "__main__":
    main()
