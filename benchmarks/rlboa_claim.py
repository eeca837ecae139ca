"""RLBOA over five seeds, on scenarios that it never saw, with and without its opponent model."""

import tempfile
from pathlib import Path

import numpy as np
from measure import heading, row

import haggler
from haggler.learning import qlearning
from haggler.scenarios import assorted

TRAINED_AGAINST = ("boulware", "linear", "tit-for-tat")
RIVALS = [*TRAINED_AGAINST, "conceder", "time(2)", "time(0.5)"]

if __name__ == "__main__":
    unseen = assorted(200, seed=1000)
    heading("Opponent model", "RLBOA", *(f"`{rival}`" for rival in RIVALS), "Seeds won")
    for model in ("frequency", "none"):
        scores = []
        for seed in range(5):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "rlboa.safetensors"
                qlearning.train(
                    path, qlearning.Settings(opponents=TRAINED_AGAINST, model=model, seed=seed)
                )
                ranking = haggler.tournament(unseen, [path, *RIVALS], 100, seed=seed).ranking
            utilities = dict(ranking.select("agent", "utility").rows())
            scores.append([utilities[name] for name in ("rlboa", *RIVALS)])
        means = [f"{mean:.3f}" for mean in np.mean(scores, axis=0)]
        means[0] += f" ± {np.std(scores, axis=0, ddof=1)[0]:.3f}"
        row(model, *means, f"{(np.argmax(scores, axis=1) == 0).sum()} of 5")
