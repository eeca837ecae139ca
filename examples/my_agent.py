"""Run it with: haggler negotiate laptops --agents examples/my_agent.py:MyAgent,boulware"""


class MyAgent:
    """Holds out, and comes down to its walk-away value at the deadline."""

    def aim(self, view):
        return view.best - (view.best - view.reservation) * view.time**3

    def accepts(self, offer, view):
        return view.allows(offer) and view.utility(offer) >= self.aim(view)

    def propose(self, view):
        return view.outcome_at(self.aim(view))
