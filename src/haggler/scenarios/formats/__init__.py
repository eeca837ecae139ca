"""Scenario files: our own, and those of Genius, GeniusWeb and NegMAS."""
