"""Group decisions from rough sets: the criteria that matter, the rules, and the disagreements."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from haggler.roughsets.analysis import GroupDecision, decide
from haggler.roughsets.cuts import Cuts
from haggler.roughsets.exact import BudgetExceededError
from haggler.roughsets.network import Network
from haggler.roughsets.partitions import PartitionedTable
from haggler.roughsets.rules import Rule, Rules
from haggler.roughsets.table import DecisionTable

if TYPE_CHECKING:
    from haggler.roughsets.estimators import ReductSelector, RoughSetClassifier

__all__ = [
    "BudgetExceededError",
    "Cuts",
    "DecisionTable",
    "GroupDecision",
    "Network",
    "PartitionedTable",
    "ReductSelector",
    "RoughSetClassifier",
    "Rule",
    "Rules",
    "decide",
]


def __getattr__(name: str) -> Any:
    """scikit-learn is slow to import, so the estimators load on first use."""
    if name in ("ReductSelector", "RoughSetClassifier"):
        from haggler.roughsets import estimators

        return getattr(estimators, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
