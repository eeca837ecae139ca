"""Agents at the engine: one negotiation step by step, or many in a batch."""
