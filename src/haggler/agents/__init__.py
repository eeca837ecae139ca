"""Bidding, opponent-model and acceptance parts, and the named agents made of them."""
