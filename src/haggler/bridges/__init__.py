"""Ways to and from other negotiation libraries."""
