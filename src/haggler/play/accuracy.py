"""How well an opponent model learns the true profile."""

from __future__ import annotations

from typing import Any

import numpy as np

from haggler.play.negotiation import Negotiation
from haggler.scenarios import Scenario


def model_accuracy(scenario: Scenario, agent: Any, opponent: Any, seed: int = 0) -> float:
    """The correlation of estimated and true utility over the opponent's candidate outcomes, at
    the end of one negotiation (the Pearson measure of Baarslag and others, 2013).

    `agent` plays the first party. A model that has learned nothing scores 0.
    """
    talks = Negotiation(scenario, [agent, opponent], seed=seed)
    talks.run()
    truth = list(scenario.parties.values())[1].bidding_profile
    estimated = talks.beliefs(0)[truth.candidates].reshape(len(truth.utilities), -1).sum(axis=1)
    if not (np.ptp(estimated) and np.ptp(truth.utilities)):
        return 0.0
    return float(np.corrcoef(estimated, truth.utilities)[0, 1])
