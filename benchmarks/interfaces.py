"""Each feature through the command, Python and HTTP, at a usual size and at ten times that.

Times are wall times of warm runs. Every HTTP request is new to the server, so none is cached.
"""

import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import numpy as np
import polars as pl
from measure import duration, heading, row, seconds
from rooms import TEXTS, Server
from suppliers import write_orders

import haggler
from haggler.emotion.light.detector import MoodDetector
from haggler.roughsets import decide

REPEAT = itertools.count()


def wall(work):
    return duration(seconds(work, budget=1, clock=time.perf_counter)) if work else ""


def command(*words, text=None):
    words = [sys.executable, "-m", "haggler", *map(str, words), "--json"]
    return lambda: subprocess.run(words, input=text, text=True, capture_output=True, check=True)


def generated(folder, issues):
    path = folder / f"{issues}.yaml"
    haggler.generate(7, issues=issues, rounds=20, reservation=0.2).save(path)
    return path


def negotiating(folder, api, times):
    path = generated(folder, 4 * times)
    return (
        f"{4 * times} issues",
        command("negotiate", path),
        lambda: haggler.negotiate(haggler.load(path)).to_dict(),
        None,
    )


def rehearsing(folder, api, times):
    path = generated(folder, 4 * times)

    def over_http():
        text = path.read_text().replace("name: generated", f"name: number {next(REPEAT)}")
        mandate = api.post("/mandates/upload", files={"file": ("m.yaml", text)}).json()
        api.get(f"/mandates/{mandate['id']}/rehearsal")

    return (
        f"{4 * times} issues",
        command("rehearse", path),
        lambda: haggler.rehearse(path),
        over_http,
    )


def ranking_agents(folder, api, times):
    count = 20 * times
    return (
        f"{count} scenarios",
        command("tournament", "--generate", count),
        lambda: haggler.tournament(haggler.scenarios.assorted(count)).ranking,
        None,
    )


def appraising(folder, api, times):
    write_orders(path := folder / "orders.csv", 10_000 * times)
    return (
        f"{10_000 * times:,} lines",
        command("suppliers", path),
        lambda: haggler.appraise(path),
        lambda: api.put("/history", files={"orders": path.read_bytes()}),
    )


def deciding(folder, api, times):
    random = np.random.default_rng(0)
    grades = random.integers(1, 6, (1000 * times, 8))
    approves = (grades[:, :3].sum(axis=1) > 9) ^ (random.random(len(grades)) < 0.02)
    votes = pl.DataFrame(grades).with_columns(vote=np.where(approves, "approve", "reject"))
    votes.write_csv(path := folder / "votes.csv")
    return (
        f"{len(votes):,} votes",
        command("decide", path),
        lambda: decide(path).to_json(),
        lambda: api.put("/committee", files={"votes": path.read_bytes()}),
    )


def messages(count):
    return [TEXTS[at % len(TEXTS)].format(price=1400 - at / 2) for at in range(count)]


def chatting(folder, api, times):
    texts, path = messages(20 * times), folder / "laptops.yaml"
    example = haggler.scenarios.loading.example_path("laptops").read_text()
    path.write_text(example.replace("rounds: 20", "rounds: 1000"))
    mandate = api.post("/mandates/upload", files={"file": path.read_bytes()}).json()

    def in_python():
        talk = haggler.Conversation(haggler.load(path))
        for text in texts:
            talk.reply(text)

    def over_http():
        form = {"mandate": mandate["id"], "suppliers": [{"name": "Acme", "stance": "neutral"}]}
        link = api.post("/tenders", json=form).json()["rooms"][0]["link"]
        headers = {"Authorization": f"Bearer {link.partition('#')[2]}"}
        for text in texts:
            api.post("/room/messages", json={"text": text}, headers=headers)

    typed = command("chat", path, text="\n".join(texts))
    return f"{len(texts)} messages", typed, in_python, over_http


def detecting(folder, api, times):
    texts, detector = messages(10 * times), MoodDetector()
    return (
        f"{len(texts)} turns",
        command("emotion", "detect", *texts),
        lambda: list(map(detector.read, texts)),
        None,
    )


FEATURES = {
    "Negotiate": negotiating,
    "Rehearse": rehearsing,
    "Tournament": ranking_agents,
    "Chat": chatting,
    "Detect emotion": detecting,
    "Rank suppliers": appraising,
    "Group decision": deciding,
}


def main(folder):
    heading("Feature", "Size", "Command", "Python", "HTTP")
    with Server(folder / "data") as server:
        api = httpx.Client(
            base_url=f"{server.url}/api/v1",
            headers={"Authorization": f"Bearer {server.key}"},
            timeout=300,
            event_hooks={"response": [httpx.Response.raise_for_status]},
        )
        for name in sys.argv[1:] or FEATURES:
            for times in (1, 10):
                size, *ways = FEATURES[name](folder, api, times)
                row(name, size, *map(wall, ways))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
