"""An agent's talks with one simulated person, offer for offer as in a conversation."""

from __future__ import annotations

from haggler.agents.position import Bid, Position
from haggler.people import Person
from haggler.play.bargainer import Bargainer
from haggler.scenarios.issues import Terms


def meet(bargainer: Bargainer, person: Person, rounds: int) -> Terms | None:
    """The deal, if there is one. The person is left as they were."""
    person = person.afresh()
    bids: tuple[Bid, ...] = ()
    packages: tuple[Terms, ...] = ()
    for round in range(rounds + 1):
        acceptable = False
        if round:
            kind, asked = person.move(packages)
            if asked is None or kind == "accept":
                return asked
            bids, acceptable = (*bids, Bid(False, asked)), bargainer.allows(asked)
        elif person.opens:
            continue
        decision = bargainer.move(Position(bids, round, rounds, acceptable))
        if decision.kind != "offer":
            return bids[-1].terms if decision.kind == "accept" else None
        packages = decision.packages
        bids = (*bids, Bid(True, packages[0]))
    return None
