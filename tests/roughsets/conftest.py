import itertools
import json
from collections import defaultdict

import numpy as np
import polars as pl
import pytest
from hypothesis import strategies as st


class BruteForce:
    """The definitions, written as plainly as possible. The decision is the column "d"."""

    def __init__(self, frame):
        self.rows = frame.to_dicts()
        self.conditions = [name for name in frame.columns if name not in ("d", "w")]
        self.region = self.positive(self.conditions)

    def classes(self, columns):
        found = defaultdict(list)
        for number, row in enumerate(self.rows):
            found[tuple(row[name] for name in columns)].append(number)
        return list(found.values())

    def positive(self, columns):
        pure = [rows for rows in self.classes(columns) if len(self.votes(rows)) == 1]
        return sorted(itertools.chain(*pure))

    def votes(self, numbers):
        found = defaultdict(int)
        for number in numbers:
            found[self.rows[number]["d"]] += self.rows[number].get("w", 1)
        return found

    def is_reduct(self, columns):
        fewer = ([other for other in columns if other != name] for name in columns)
        return self.positive(columns) == self.region and all(
            self.positive(rest) != self.region for rest in fewer
        )

    def reducts(self):
        sizes = range(len(self.conditions) + 1)
        subsets = (list(c) for n in sizes for c in itertools.combinations(self.conditions, n))
        return [columns for columns in subsets if self.is_reduct(columns)]


@st.composite
def _tables(draw):
    """Weighted, often inconsistent, with missing values and columns of several types."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = int(random.integers(4, 60))
    pools = [[0, 1], [0, 1], [-5, 3, None], ["a", "b", "?", None], [0.5, 1.5], [1, 10**12, 7]]
    columns = {}
    for place in range(int(random.integers(1, 8))):
        pool = pools[random.integers(len(pools))]
        cells = [pool[pick] for pick in random.integers(len(pool), size=size)]
        columns[f"c{place}"] = pl.Series(cells, dtype=pl.Series(pool).dtype)
    decisions = [0, 1, *random.integers(draw(st.integers(2, 4)), size=size - 2).tolist()]
    return pl.DataFrame({**columns, "d": decisions, "w": random.integers(1, 4, size)})


@pytest.fixture(scope="session")
def brute():
    return BruteForce


@pytest.fixture(scope="session")
def tables():
    return _tables()


@pytest.fixture(scope="session")
def planted():
    """Thirty columns, of which five decide by a threshold on their sum."""

    def planted(rows, values=4, noise=0.0, seed=0):
        random = np.random.default_rng(seed)
        cells = random.integers(values, size=(30, rows))
        chosen = sorted(random.choice(30, 5, replace=False))
        decision = (cells[chosen].sum(axis=0) > 2.5 * (values - 1)) ^ (random.random(rows) < noise)
        frame = pl.DataFrame({f"c{place}": column for place, column in enumerate(cells)})
        return frame.with_columns(d=decision), [f"c{place}" for place in chosen]

    return planted


@pytest.fixture(scope="session")
def worked(shared):
    examples = json.loads((shared / "data/tables/worked_examples.json").read_text())

    def worked(name):
        example = examples[name]
        return pl.DataFrame(example["rows"], example["columns"], orient="row"), example

    return worked
