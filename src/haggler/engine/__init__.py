"""The alternating-offers rule, and the guard on limits."""
