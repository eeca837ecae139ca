"""The analytic hierarchy process: weights from pairwise judgements."""

from haggler.suppliers.ahp.comparison import Comparison, Revisit, compare
from haggler.suppliers.ahp.files import load_hierarchy
from haggler.suppliers.ahp.hierarchy import Hierarchy

__all__ = ["Comparison", "Hierarchy", "Revisit", "compare", "load_hierarchy"]
