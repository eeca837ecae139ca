"""Issues, preferences, limits, the Pareto frontier, generators and file formats."""

from haggler.scenarios.analysis import Analysis, Point
from haggler.scenarios.generator import assorted, generate
from haggler.scenarios.issues import Issue, Terms, Value
from haggler.scenarios.loading import examples, load, load_all, loads
from haggler.scenarios.party import Party
from haggler.scenarios.request import Line, Request, Term
from haggler.scenarios.scenario import Scenario

__all__ = [
    "Analysis",
    "Issue",
    "Line",
    "Party",
    "Point",
    "Request",
    "Scenario",
    "Term",
    "Terms",
    "Value",
    "assorted",
    "examples",
    "generate",
    "load",
    "load_all",
    "loads",
]
