"""How people bargain in three public corpora, which is what the simulated people are set from.

JobInterview (Yamaguchi et al. 2021) and CaSiNo (Chawla et al. 2021) may shape shipped weights.
CraigslistBargain (He et al. 2018) states no licence, so it is only a check.

    python benchmarks/human_dialogues.py
"""

import itertools
import json
import re
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

DATA = Path(__file__).parents[2] / "shared" / "data" / "dialogue"


def quartiles(numbers):
    return "{:.2f}, {:.2f}, {:.2f}".format(*np.percentile(numbers, [25, 50, 75])) + (
        f" (n = {len(numbers)})"
    )


def report_steps(talks):
    """Each talk is a list of (who, worth to them, worth to the other)."""
    shares = []
    for offers in talks:
        own, heard = {}, {}
        for who, worth, to_other in offers:
            if who in own and who in heard and own[who] > heard[who]:
                shares.append((own[who] - worth) / (own[who] - heard[who]))
            own[who], heard[not who] = worth, to_other
    shares = np.array(shares)
    print(f"  offers that concede nothing: {(shares <= 0).mean():.0%}")
    print("  share of the gap that the others concede:", quartiles(shares[shares > 0]))


def job_worth(user, terms):
    total = 0
    for issue in user["utilities"]:
        if issue["type"] == "INTEGER":
            share = (terms[issue["name"]] - issue["min"]) / (issue["max"] - issue["min"])
            total += issue["weight"] * (share if user["role"] == "worker" else 1 - share)
            continue
        for option in issue["options"]:
            named = option.get("names") or {issue["name"]: option["name"]}
            total += issue["weight"] * option["weight"] * (named.items() <= terms.items())
    return total


def job_interviews():
    talks, markups, answers = [], [], []
    for talk in json.loads((DATA / "jobinterview" / "ji.test.json").read_text()):
        offers = []
        for solution in talk["solutions"]:
            who = talk["users"][1]["id"] == solution["user_id"]
            worths = (job_worth(talk["users"][side], solution["body"]) for side in (who, not who))
            offers.append((who, *worths))
            answers.append((offers[-1][2], bool(solution["accepted"])))
        talks.append(offers)
        last = offers[-1]
        if len(offers) > 1:
            markups.append(offers[0][1] - last[1 if last[0] == offers[0][0] else 2])
    print("JobInterview")
    print("  a refused opening, above the deal:", quartiles(markups))
    report_steps(talks)
    worths, accepted = zip(*answers, strict=True)
    fit = LogisticRegression(C=1e6).fit(np.array(worths)[:, None], accepted)
    print(f"  log-odds of accepting, for each unit of worth: {fit.coef_[0, 0]:.1f}")


def campsites():
    files = sorted((DATA / "casino").glob("*.json"))
    talks = [talk["chat_logs"] for file in files for talk in json.loads(file.read_text())]
    print("CaSiNo")
    print("  messages from each side:", quartiles([len(talk) / 2 for talk in talks]))
    left = sum(talk[-1]["text"] == "Walk-Away" for talk in talks)
    print(f"  chance of walking out, in each round: {2 * left / sum(map(len, talks)):.2%}")


def craigslist():
    talks, markups, deals = [], [], []
    for talk in json.loads((DATA / "craigslist" / "dev.json").read_text()):
        sides = talk["scenario"]["kbs"]
        listed, offers = sides[0]["item"]["Price"], []
        for event in talk["events"]:
            text = event["data"] if event["action"] == "message" else ""
            figures = [float(each) for each in re.findall(r"\d+", text.replace(",", ""))]
            if prices := [each / listed for each in figures if 0.3 <= each / listed <= 1.2]:
                selling = sides[event["agent"]]["personal"]["Role"] == "seller"
                worth = prices[-1] if selling else -prices[-1]
                offers.append((selling, worth, -worth))
        talks.append([list(run)[-1] for _, run in itertools.groupby(offers, lambda each: each[0])])
        deals.append(talk["outcome"]["reward"] == 1)
        if deals[-1] and len(offers) > 1 and (price := talk["outcome"]["offer"]["price"]):
            markups.append(abs(abs(offers[0][1]) - price / listed))
    print("CraigslistBargain, in shares of the listed price")
    print(f"  deals: {np.mean(deals):.0%}")
    print("  prices from each side:", quartiles([len(talk) / 2 for talk in talks if talk]))
    print("  an opening, from the deal:", quartiles(markups))
    report_steps(talks)


if __name__ == "__main__":
    job_interviews()
    campsites()
    craigslist()
