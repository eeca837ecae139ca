"""Trains the reader's three judges, and prints how they do on examples that they have not seen.

They learn from reader_examples and from the labelled messages of the tests, all of them
model-written and model-labelled. The weights are written into the package.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from reading import request_of, scenario_named
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from haggler.dialogue.reader import judging
from haggler.dialogue.reader.binding.roles import assign_roles
from haggler.dialogue.reader.channel import own_words
from haggler.dialogue.reader.message import Mention, Message, Role
from haggler.dialogue.reader.scanning import scan
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.scenarios import Scenario
from haggler.units import MONEY

EXAMPLES = Path(__file__).parent / "reader_examples"
TESTS = Path(__file__).parents[1] / "tests" / "dialogue"
ANY_REQUEST = request_of(1)
ROLES = {"offer": "offered", "reject": "refused", "chat": "mentioned"}
ACTS = {role: act for act, role in ROLES.items()}
# Weights that are smaller than this change no judgement, and would double the file.
LEAST_WEIGHT = 0.2

Example = tuple[set[str], str]


def scanned(text: str, scenario: Scenario = ANY_REQUEST) -> Message:
    message = scan(own_words(text), vocabulary_of(scenario))
    assign_roles(message)
    return message


def written(name: str) -> Iterator[tuple[Message, str]]:
    label = ""
    for line in (EXAMPLES / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            yield scanned(line), label


def labelled() -> Iterator[tuple[Message, dict[str, Any]]]:
    for path in sorted(TESTS.glob("messages/*.yaml")):
        batch = yaml.safe_load(path.read_text("utf-8"))
        for act in ("accept", "reject", "ask", "quit", "chat", "offers"):
            for text in batch.get(act, ()):
                yield (
                    scanned(text),
                    {"act": act.removesuffix("s"), "terms": batch["offers"].get(text)},
                )
    for path in sorted(TESTS.glob("quotes/*/messages.jsonl")):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            yield scanned(row["message"], scenario_named(path.parent, row["scenario"])), row


def role_of(message: Message, mention: Mention, row: dict[str, Any]) -> str | None:
    """A sum is offered if it is a labelled term. Of the rest, only plain cases are taken."""
    if message.in_a_row(mention.place):
        return None
    if row["act"] != "offer":
        return ROLES[row["act"]]
    if set(mention.amount.numbers) & set(row["terms"].values()):
        return "offered"
    return {Role.REFUSED: "refused", Role.ASIDE: "mentioned", Role.QUOTED: "mentioned"}.get(
        mention.role
    )


def examples() -> dict[str, list[Example]]:
    found: dict[str, list[Example]] = {
        name: [(features(message.prose), label) for message, label in written(name)]
        for name, features in (("acts", judging.of_wording), ("clauses", judging.of_clause))
    }
    found["figures"] = [
        (judging.of_figure(message, mention), label)
        for message, label in written("figures")
        for mention in message.mentions
        if mention.amount and mention.amount.number == 5
    ]
    found["acts"] += [
        (judging.of_wording(message.prose), ACTS[label]) for message, label in written("figures")
    ]
    for message, row in labelled():
        sums = [each for each in message.mentions if each.kind == MONEY or each.bare]
        for mention in sums if row["act"] in ROLES else ():
            if role := role_of(message, mention, row):
                found["figures"].append((judging.of_figure(message, mention), role))
        if row["act"] != "unclear":
            found["acts"].append((judging.of_wording(message.prose), row["act"]))
        if row["act"] == "offer" and row.get("conditions") is False:
            plain = [each for each in message.clauses if "§" not in each and len(each) > 3]
            found["clauses"] += [(judging.of_clause(each), "harmless") for each in plain]
    return found


def train(name: str, given: list[Example]) -> dict[str, Any]:
    vectors = DictVectorizer()
    rows = [dict.fromkeys(sorted(features), len(features) ** -0.5) for features, _ in given]
    inputs, labels = vectors.fit_transform(rows), np.array([label for _, label in given])
    inputs.indices, inputs.indptr = inputs.indices.astype("int32"), inputs.indptr.astype("int32")
    # Fully balanced, a rare label such as "quit" would win whenever the words are unfamiliar.
    counts = Counter(labels.tolist())
    emphasis = {label: (len(labels) / len(counts) / n) ** 0.7 for label, n in counts.items()}
    model = LogisticRegression(C=30, class_weight=emphasis, max_iter=2000)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    guesses = cross_val_predict(model, inputs, labels, cv=folds)
    model.fit(inputs, labels)
    recalls = (f"{each} {np.mean(guesses[labels == each] == each):.0%}" for each in model.classes_)
    print(f"| {name} | {len(given)} | {', '.join(recalls)} |")
    weights, biases = model.coef_, model.intercept_
    if len(model.classes_) == 2:
        weights, biases = np.vstack([0 * weights, weights]), np.append(0, biases)
    return {
        "labels": model.classes_.tolist(),
        "biases": biases.round(2).tolist(),
        "weights": {
            feature: column.round(1).tolist()
            for feature, column in zip(vectors.feature_names_, weights.T, strict=True)
            if abs(column).max() > LEAST_WEIGHT
        },
    }


def main() -> None:
    print("| Judge | Examples | Found, in five-fold cross-validation |\n|---|---|---|")
    models = {name: train(name, given) for name, given in examples().items()}
    text = json.dumps({"format": 1, **models}, ensure_ascii=False, separators=(",", ":"))
    Path(judging.__file__).with_name(judging.WEIGHTS).write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
