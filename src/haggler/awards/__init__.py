"""The best award of a request among several quotes. `quotes` reads them, and `awarding` solves."""

from haggler.awards.awarding import award
from haggler.awards.quotes import Quotes, read_quote, read_quotes
from haggler.awards.results import Award

__all__ = ["Award", "Quotes", "award", "read_quote", "read_quotes"]
