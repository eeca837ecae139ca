"""Appraisal and negotiation in a loop: what learning and the stance gain over price alone."""

from haggler.sourcing.simulation import POLICIES, Market, Simulation, simulate

__all__ = ["POLICIES", "Market", "Simulation", "simulate"]
