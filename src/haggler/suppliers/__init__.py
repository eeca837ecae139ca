"""Supplier appraisal: from an order history and ratings to a ranking, an emotion and a stance."""

from haggler.suppliers.appraisal import Appraisal, appraise
from haggler.suppliers.recording import Recorded, record
from haggler.suppliers.sheets import write_scorecard
from haggler.suppliers.standings import Indicator, Supplier

__all__ = [
    "Appraisal",
    "Indicator",
    "Recorded",
    "Supplier",
    "appraise",
    "record",
    "write_scorecard",
]
