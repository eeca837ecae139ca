"""Pawlak's decision network, in which agents that share a branch are merged."""

from __future__ import annotations

import itertools
from functools import cached_property

import polars as pl

from haggler.roughsets.kernels import Floats

_SUPPORT = pl.col("support")


class PawlakNetwork:
    """A layer of nodes for each criterion, then one for the decision. Node names are text."""

    def __init__(self, layers: list[pl.Series], support: Floats) -> None:
        self.layers = [layer.name for layer in layers]
        self._nodes = [layer.cast(pl.String) for layer in layers]
        self._support = support

    @cached_property
    def merged(self) -> pl.DataFrame:
        """A row for each branch, from a node of `layer` to one of the next."""
        return pl.concat(
            [
                self._branches(source, target).select(pl.lit(source.name).alias("layer"), pl.all())
                for source, target in self._pairs
            ]
        )

    @cached_property
    def simplified(self) -> pl.DataFrame:
        """The first layer joined straight to the decision.

        Certainties are multiplied along each path and summed over parallel paths. That takes
        each layer to depend only on the one before, so it can differ from the table's own counts.
        """
        flow, *later = (self._branches(*pair) for pair in self._pairs)
        for branches in later:
            step = branches.select(target="source", onward="target", share="certainty")
            flow = (
                flow.join(step, on="target", nulls_equal=True, maintain_order="left_right")
                .group_by("source", target="onward", maintain_order=True)
                .agg((_SUPPORT * pl.col("share")).sum())
            )
        return _with_factors(flow)

    @property
    def _pairs(self) -> list[tuple[pl.Series, pl.Series]]:
        """With no criteria, all support flows from one nameless node."""
        nodes = self._nodes
        if len(nodes) == 1:
            nodes = [nodes[0].clear(len(nodes[0])).alias(""), *nodes]
        return list(itertools.pairwise(nodes))

    def _branches(self, source: pl.Series, target: pl.Series) -> pl.DataFrame:
        ends = pl.DataFrame({"source": source, "target": target, "support": self._support})
        return _with_factors(ends.group_by("source", "target", maintain_order=True).sum())


def _with_factors(flow: pl.DataFrame) -> pl.DataFrame:
    return flow.with_columns(
        certainty=_SUPPORT / _SUPPORT.sum().over("source"),
        strength=_SUPPORT / _SUPPORT.sum(),
        coverage=_SUPPORT / _SUPPORT.sum().over("target"),
    )
