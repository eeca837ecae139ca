"""A small decision tree from the factors to positive or negative emotion."""

from __future__ import annotations

import importlib
import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggler.suppliers.ahp.matrices import Array

FOLDS = 5
_DEPTH = 3
_LEAST_LEAF = 5
# A split must explain about as much as a chi-squared test needs at the 1% level.
_LEAST_CHI_SQUARED = 6.6


@dataclass(frozen=True)
class Tree:
    """Cases with `factor` <= `threshold` take the first branch. A leaf has no branches."""

    good: int
    cases: int
    factor: str = ""
    threshold: float = math.nan
    branches: tuple[Tree, ...] = ()

    @property
    def chance(self) -> float:
        """Of a good outcome, by Laplace's rule, so that a small leaf is never certain."""
        return (self.good + 1) / (self.cases + 2)

    @property
    def emotion(self) -> str:
        return "positive" if self.chance > 0.5 else "negative"

    def chances(self, factors: Mapping[str, Array], count: int) -> Array:
        if not self.branches:
            return np.full(count, self.chance)
        low, high = (branch.chances(factors, count) for branch in self.branches)
        return np.where(factors[self.factor] <= self.threshold, low, high)

    def rules(self) -> list[str]:
        return [
            (f"If {' and '.join(tests.values())}: " if tests else "Whatever the factors: ")
            + f"{leaf.emotion} ({leaf.good:,} of {leaf.cases:,} outcomes were good)."
            for tests, leaf in self._leaves({})
        ]

    def _leaves(
        self, tests: dict[tuple[str, str], str]
    ) -> Iterator[tuple[dict[tuple[str, str], str], Tree]]:
        if not self.branches:
            yield tests, self
        for branch, sign in zip(self.branches[::-1], (">", "<="), strict=False):
            # A later test on the same side of the same factor is tighter, and replaces the first.
            test = {(self.factor, sign): f"{self.factor} {sign} {self.threshold:.2f}"}
            yield from branch._leaves(tests | test)


class Validation(NamedTuple):
    accuracy: float
    baseline: float
    """The accuracy of always naming the commoner outcome."""
    skill: float
    """The share by which the tree's chances cut the squared error of the base rate."""


@contextmanager
def preloading(wanted: bool) -> Iterator[None]:
    """scikit-learn takes over a second to import, so let that overlap with other work."""
    with ThreadPoolExecutor(1) as pool:
        if wanted:
            pool.submit(importlib.import_module, "sklearn.tree")
        yield


def fit_tree(factors: Mapping[str, Array], good: NDArray[np.bool_]) -> Tree:
    """A better grade can never make the emotion worse."""
    from sklearn.tree import DecisionTreeClassifier

    cases = np.column_stack(list(factors.values()))
    model = DecisionTreeClassifier(
        max_depth=_DEPTH,
        min_samples_leaf=max(_LEAST_LEAF, math.isqrt(2 * len(good))),
        min_impurity_decrease=2 * good.var() * _LEAST_CHI_SQUARED / len(good),
        monotonic_cst=[1] * len(factors),
        random_state=0,
    ).fit(cases, good)
    return _copied(model.tree_, 0, factors, good, np.ones_like(good))


def _copied(
    fitted: Any, node: int, factors: Mapping[str, Array], good: Any, here: NDArray[np.bool_]
) -> Tree:
    counts = int(good[here].sum()), int(here.sum())
    if fitted.children_left[node] < 0:
        return Tree(*counts)
    factor, threshold = list(factors)[fitted.feature[node]], float(fitted.threshold[node])
    low = factors[factor] <= threshold
    branches = (
        _copied(fitted, fitted.children_left[node], factors, good, here & low),
        _copied(fitted, fitted.children_right[node], factors, good, here & ~low),
    )
    return Tree(*counts, factor, threshold, branches)


def cross_validate(factors: Mapping[str, Array], good: NDArray[np.bool_]) -> Validation:
    from sklearn.model_selection import StratifiedKFold

    chances = np.empty(len(good))
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(good, good):
        tree = fit_tree({name: values[train] for name, values in factors.items()}, good[train])
        chances[test] = tree.chances(factors, len(good))[test]
    return Validation(
        accuracy=float(((chances > 0.5) == good).mean()),
        baseline=float(max(good.mean(), 1 - good.mean())),
        skill=float(1 - ((chances - good) ** 2).mean() / good.var()),
    )
