"""Reducts beside scikit-rough, or with --accuracy, the classifier beside a decision tree.

scikit-rough needs an old scikit-learn, so it gets its own environment in the cache folder.
Each side runs in a fresh process, warms up on a few rows, and is then timed from a frame in memory
to the answer. Memory is that process's peak, with the frame and the libraries in it.
"""

from __future__ import annotations

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

TABLES = Path(__file__).resolve().parents[2] / "shared" / "data" / "tables"
PEER = ["scikit-rough==0.1.3", "scikit-learn<1.6"]
ROWS = 1_000_000


def generated(rows: int, noise: float = 0.0) -> pd.DataFrame:
    """Thirty columns of four values. The decision is a threshold on the sum of five."""
    random = np.random.default_rng(7)
    columns = {f"c{place}": random.integers(4, size=rows) for place in range(30)}
    total = sum(columns[f"c{place}"] for place in (2, 9, 13, 21, 27))
    columns["class"] = ((total > 7) ^ (random.random(rows) < noise)).astype(np.int64)
    return pd.DataFrame(columns, copy=False)


def load(name: str) -> pd.DataFrame:
    return generated(ROWS) if name == "generated" else pd.read_csv(TABLES / f"{name}.csv")


def timed(work: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The best of several runs."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), answer


def our_reduct(frame: pd.DataFrame) -> list[Any]:
    from haggler.roughsets import DecisionTable

    return DecisionTable(frame, "class").reduct()


def peer_reduct(frame: pd.DataFrame) -> list[Any]:
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic
    from skrough.disorder_measures import gini_impurity

    conditions, decisions = frame.iloc[:, :-1].to_numpy(), frame["class"].to_numpy()
    found = get_approx_reduct_greedy_heuristic(conditions, decisions, gini_impurity, 0.0, seed=0)
    return found[0].attrs


def run_side(side: str, name: str) -> None:
    find, frame = our_reduct if side == "ours" else peer_reduct, load(name)
    find(frame.head(500))
    seconds, reduct = timed(lambda: find(frame), 3)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    print(json.dumps({"seconds": seconds, "megabytes": peak, "columns": len(reduct)}))


def measure(python: str | Path, side: str, name: str) -> dict[str, float]:
    # -P keeps this folder's other scripts from shadowing libraries.
    command = [str(python), "-P", __file__, side, name]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def peer_python() -> Path:
    folder = Path(
        os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "haggler", "scikit-rough"
    )
    python = folder / "bin" / "python"
    if not python.exists():
        subprocess.run(["uv", "venv", "-q", "--python", "3.11", str(folder)], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--python", str(python), *PEER], check=True)
    return python


def update_times(noise: float) -> tuple[float, float]:
    """Seconds to a current reduct and network: by adding 1% more rows, and by starting over."""
    from haggler.roughsets import DecisionTable

    frame = generated(ROWS + ROWS // 100, noise)
    old, new = frame[:ROWS], frame[ROWS:]

    def update() -> float:
        table = DecisionTable(old, "class")
        table.network()
        return timed(lambda: (table.add(new), table.reduct(), table.network()), 1)[0]

    adding = min(update() for _ in range(3))
    return adding, timed(lambda: DecisionTable(frame, "class").network(), 3)[0]


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def race(work: str, ours: float, peer: float, target: str) -> None:
    row(work, f"{ours * 1000:,.1f} ms", f"{peer * 1000:,.0f} ms", f"{peer / ours:.0f}x", target)


def speed() -> None:
    python = peer_python()
    titles = {"generated": "1,000,000 rows by 30 columns", "letter": "`letter`"}
    row("Work", "Ours", "Peer", "Ratio", "Target")
    row(*["---"] * 5)
    for name, title in titles.items():
        if name != "generated" and not TABLES.is_dir():
            continue
        ours, peer = measure(sys.executable, "ours", name), measure(python, "peer", name)
        work = f"A reduct of {title} ({ours['columns']} columns; the peer's has {peer['columns']})"
        race(work, ours["seconds"], peer["seconds"], "10x")
        if name == "generated":
            memory = [f"{side['megabytes']:,.0f} MB" for side in (ours, peer)]
            row("Its peak memory", *memory, f"{peer['megabytes'] / ours['megabytes']:.1f}x", "2x")

    from haggler.roughsets import DecisionTable

    if TABLES.is_dir():
        letter, mushroom = load("letter"), load("mushroom")
        seconds, found = timed(lambda: DecisionTable(letter, "class").minimum_reduct(), 3)
        work = f"A minimum reduct of `letter` ({len(found)} columns)"
        row(work, f"{seconds * 1000:.0f} ms", "", "", "11 columns")
        seconds, found = timed(lambda: DecisionTable(mushroom, "class").reducts(), 3)
        row(f"All {len(found)} reducts of `mushroom`", f"{seconds * 1000:.0f} ms", "", "", "1 s")
    race("Adding 1% to a million rows, beside starting over", *update_times(0), "20x")
    race("The same with 5% noise", *update_times(0.05), "20x")


def accuracy() -> None:
    from sklearn import datasets
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from sklearn.tree import DecisionTreeClassifier

    from haggler.roughsets import RoughSetClassifier

    frames = {path.stem: pd.read_csv(path) for path in sorted(TABLES.glob("*.csv"))}
    frames["iris"] = datasets.load_iris(as_frame=True).frame
    frames["wine"] = datasets.load_wine(as_frame=True).frame
    frames["digits"] = datasets.load_digits(as_frame=True).frame
    frames["generated, 10% noise"] = generated(10_000, 0.1)
    folds = StratifiedKFold(10, shuffle=True, random_state=1)
    row("Table", "Rules", "Decision tree")
    row(*["---"] * 3)
    for name, frame in frames.items():
        X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
        trials = (
            (RoughSetClassifier(), X),
            (DecisionTreeClassifier(random_state=0), pd.get_dummies(X)),
        )
        scores = [cross_val_score(model, cells, y, cv=folds).mean() for model, cells in trials]
        row(name, *(f"{score:.1%}" for score in scores))


if __name__ == "__main__":
    if len(sys.argv) == 3:
        run_side(*sys.argv[1:])
    elif sys.argv[1:] == ["--accuracy"]:
        accuracy()
    else:
        speed()
