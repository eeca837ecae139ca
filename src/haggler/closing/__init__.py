"""The workings of `closer`, the agent for people: what it may offer, and what it does."""
