"""Weights and consistency from one set of pairwise judgements."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from haggler.errors import InputError, suggest
from haggler.suppliers.ahp import matrices
from haggler.suppliers.ahp.judgements import gather, show_ratio
from haggler.suppliers.ahp.matrices import Array

ACCEPTABLE_CR = 0.1


@dataclass(frozen=True)
class Revisit:
    """The judgement that fits the weights worst, by a factor of `misfit`."""

    first: str
    second: str
    value: float
    misfit: float
    suggested: float
    """What the other judgements imply, within the 1 to 9 scale."""
    cr_after: float

    def __str__(self) -> str:
        return (
            f"Revisit {self.first} vs {self.second}: it is {show_ratio(self.value)}, but the other "
            f"judgements point to {show_ratio(self.suggested)}, which gives CR {self.cr_after:.3f}."
        )


@dataclass(frozen=True)
class Comparison:
    weights: dict[str, float]
    matrix: Array = field(repr=False, compare=False)
    lambda_max: float
    ci: float
    cr: float
    completed: dict[tuple[str, str], float]
    """The value filled in for each pair that nobody judged."""
    revisit: Revisit | None = None
    people: dict[str, Comparison] = field(default_factory=dict)
    """Each person's own result, for those whose judgements connect every item."""

    @property
    def consistent(self) -> bool:
        return self.cr < ACCEPTABLE_CR

    @property
    def geometric_weights(self) -> dict[str, float]:
        """Weights by each row's geometric mean, the usual alternative to the eigenvector."""
        means = np.exp(np.log(self.matrix).mean(axis=1))
        return dict(zip(self.weights, (means / means.sum()).tolist(), strict=True))

    def warnings(self) -> list[str]:
        judges = {"The": self} | {f"{name}'s": own for name, own in self.people.items()}
        return [
            f"{whose} judgements are inconsistent (CR {result.cr:.3f}; below {ACCEPTABLE_CR} is "
            f"acceptable). {result.revisit}"
            for whose, result in judges.items()
            if result.revisit
        ]

    def as_dict(self) -> dict[str, Any]:
        return {
            "weights": self.weights,
            "lambda_max": self.lambda_max,
            "ci": self.ci,
            "cr": self.cr,
            "consistent": self.consistent,
            "completed": {" vs ".join(pair): value for pair, value in self.completed.items()},
            "revisit": self.revisit and asdict(self.revisit),
            "people": {name: own.as_dict() for name, own in self.people.items()},
        }


def compare(
    judgements: Any, items: Sequence[str] | None = None, *, random_index: str = "saaty"
) -> Comparison:
    """Weigh items from {"a vs b": 3}, {("a", "b"): "1/3"} or a square matrix.

    For a group, map each person's name to one of those. Each pair then takes the geometric
    mean of the people who judged it.
    """
    if random_index not in matrices.RANDOM_INDEX:
        hint = suggest(random_index, matrices.RANDOM_INDEX)
        raise InputError(f"Unknown random index {random_index!r}. {hint}")
    names, people = gather(judgements, items)
    logs = np.array(list(people.values()))
    with np.errstate(invalid="ignore"):
        pooled = np.exp(np.nansum(logs, axis=0) / (~np.isnan(logs)).sum(axis=0))
    islands = [[names[at] for at in group] for group in matrices.groups(pooled)]
    if len(islands) > 1:
        shown = " and ".join(f"[{', '.join(island)}]" for island in islands)
        raise InputError(
            f"The judgements are disconnected: nothing links {shown}. "
            f"Add one, such as {islands[0][0]} vs {islands[1][0]}."
        )
    own = {
        person: _solve(names, np.exp(matrix), random_index)
        for person, matrix in people.items()
        if len(people) > 1 and len(matrices.groups(matrix)) == 1
    }
    return replace(_solve(names, pooled, random_index), people=own)


def _solve(names: list[str], given: Array, random_index: str) -> Comparison:
    matrix = matrices.complete(given)
    eigenvalue, weights = matrices.principal(matrix)
    ci, cr = matrices.consistency(eigenvalue, len(names), random_index)
    gaps = np.argwhere(np.triu(np.isnan(given))).tolist()
    return Comparison(
        weights=dict(zip(names, weights.tolist(), strict=True)),
        matrix=matrix,
        lambda_max=eigenvalue,
        ci=ci,
        cr=cr,
        completed={(names[row], names[column]): matrix.item(row, column) for row, column in gaps},
        revisit=_revisit(names, given, weights, random_index) if cr >= ACCEPTABLE_CR else None,
    )


def _revisit(names: list[str], given: Array, weights: Array, random_index: str) -> Revisit:
    misfits = np.nan_to_num(np.abs(np.log(given * weights / weights[:, None])))
    for position in np.argsort(-np.triu(misfits).round(9), axis=None, kind="stable"):
        row, column = divmod(int(position), len(names))
        others = given.copy()
        others[row, column] = others[column, row] = np.nan
        # A judgement that alone links two groups has nothing to disagree with.
        if len(matrices.groups(others)) == 1:
            break
    suggested = float(np.clip(matrices.complete(others)[row, column], 1 / 9, 9))
    others[row, column], others[column, row] = suggested, 1 / suggested
    eigenvalue, _ = matrices.principal(matrices.complete(others))
    return Revisit(
        names[row],
        names[column],
        given.item(row, column),
        float(np.exp(misfits[row, column])),
        suggested,
        matrices.consistency(eigenvalue, len(names), random_index)[1],
    )
