"""Reads the mood of a negotiator's message, with no PyTorch and no download."""
