"""Simulated people, whom the agent for people is trained against and rehearsals are played with."""
