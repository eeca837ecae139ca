"""How well `read_offer` reads people's messages, on three public corpora in ../shared.

Dialogues at even places were used to develop the rules. Those at odd places are held out. The
right answers come from what the people then submitted in a form, or from CaSiNo's own labels.
With `--show development`, it lists the misses.
"""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import haggler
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", choices=PARTS)
    shown = parser.parse_args().show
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
        shares = " | ".join(
            f"{tally[result] / tally.total():.1%}" for result in ("exact", "missed", "wrong")
        )
        print(f"| {' | '.join(row)} | {tally.total()} | {shares} |")


if __name__ == "__main__":
    main()
