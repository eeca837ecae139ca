"""From grades to scores and ranks, and how firmly the leader leads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from haggler.suppliers.ahp import Hierarchy
from haggler.suppliers.ahp.matrices import Array

Path = tuple[str, ...]

_DECIMALS = 6


@dataclass(frozen=True)
class Tipping:
    """The nearest weight at which another supplier leads. Weights are shares of the parent's."""

    criterion: str
    weight: float
    tips_at: float | None
    new_leader: str | None


class Scores:
    """Weighted means up the hierarchy. Siblings share the weight of what has no data."""

    def __init__(self, hierarchy: Hierarchy, grades: Mapping[str, Array], count: int) -> None:
        self.nodes = {placed.path: placed.node for placed in hierarchy.walk()}
        self.grades: dict[Path, Array] = {}
        # For each parent, the summed weight of the children that have data.
        self._known: dict[Path, Array] = {}
        for path, node in reversed(self.nodes.items()):
            if not node.children:
                self.grades[path] = grades.get(node.name, np.full(count, np.nan))
                continue
            below = [(*path, child.name) for child in node.children]
            known = np.sum([self._weight(child) for child in below], axis=0)
            self._known[path] = np.where(known > 0, known, np.nan)
            self.grades[path] = sum(map(self._weighted, below)) / self._known[path]
        self.shares: dict[Path, Array] = {(): np.ones(count)}
        for path in list(self.nodes)[1:]:
            local = np.nan_to_num(self._weight(path) / self._known[path[:-1]])
            self.shares[path] = self.shares[path[:-1]] * local
        self.total = self.grades[()].round(_DECIMALS)

    def _weight(self, path: Path) -> Array:
        return self.nodes[path].weight * ~np.isnan(self.grades[path]) * 1.0

    def _weighted(self, path: Path) -> Array:
        return self.nodes[path].weight * np.nan_to_num(self.grades[path])

    def factors(self) -> dict[str, Array]:
        """The grades of the criteria just under the goal, for those that have any data."""
        top = {path[0]: self.grades[path] for path in self.nodes if len(path) == 1}
        return {name: grades for name, grades in top.items() if not np.isnan(grades).all()}

    def ranks(self) -> NDArray[np.intp]:
        """Equal scores share a rank. Suppliers with no score come last."""
        return np.searchsorted(np.sort(-self.total), -self.total) + 1

    def tippings(self, names: list[str]) -> list[Tipping]:
        leader = int(np.nanargmax(self.total))
        used = [path for path in self.nodes if path and not np.isnan(self.grades[path]).all()]
        result = []
        for path in used:
            weight = self.nodes[path].weight
            siblings = sum(self.nodes[p].weight for p in used if p[:-1] == path[:-1] and p != path)
            if not siblings:
                continue
            now = weight / (weight + siblings)
            crossings = self._crossings(path, leader)
            crossings /= crossings + siblings
            if np.isnan(crossings).all():
                result.append(Tipping(path[-1], now, None, None))
                continue
            root, rival = np.unravel_index(np.nanargmin(np.abs(crossings - now)), crossings.shape)
            result.append(Tipping(path[-1], now, crossings[root, rival].item(), names[rival]))
        return sorted(result, key=lambda tip: abs((tip.tips_at or 9) - tip.weight))

    def _crossings(self, path: Path, leader: int) -> Array:
        """The weights x of one criterion at which each supplier draws level with the leader.

        Each score is (a x + b) / (c x + d), so these are the roots of a quadratic.
        """
        parent = path[:-1]
        known, share = np.nan_to_num(self._known[parent]), self.shares[parent]
        parent_grade = np.nan_to_num(self.grades[parent])
        elsewhere = self.grades[()] - share * parent_grade
        c = 1.0 * ~np.isnan(self.grades[path])
        d = np.where(known > 0, known - self._weight(path), 1)
        a = elsewhere * c + share * np.nan_to_num(self.grades[path])
        b = elsewhere * d + share * (parent_grade * known - self._weighted(path))
        square = (a[leader] * c - a * c[leader]).round(12)
        linear = (a[leader] * d + b[leader] * c - a * d[leader] - b * c[leader]).round(12)
        constant = (b[leader] * d - b * d[leader]).round(12)
        with np.errstate(all="ignore"):
            half = -(linear + np.copysign(np.sqrt(linear**2 - 4 * square * constant), linear)) / 2
            roots = np.array([half / square, constant / half])
        return np.where((roots > 1e-7) & (roots < 1e7), roots, np.nan)
