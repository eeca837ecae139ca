"""200 rooms talking at once with a real `haggler serve` on loopback.

Each supplier sends text and offers, sends one in ten twice, and keeps a long poll open as its page
would. The owner watches the board. Afterwards every transcript is checked against what was sent.
"""

import argparse
import asyncio
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from measure import heading, row

from haggler.scenarios.loading import example_path

TEXTS = [
    "I could do {price} with delivery in two weeks",
    "How about {price} if you take net 30 and a one-year warranty?",
    "Our costs have gone up a lot this year, so {price} is as far as I can go today.",
    "What matters most to you, delivery or warranty?",
    "That's disappointing. Can you do any better?",
    "价格 {price}，30天交货",
]


class Client:
    """One connection. A full HTTP library would take as much of the machine as the server does."""

    def __init__(self, url, secret):
        self.address, self.secret, self.stream = urlsplit(url), secret, None

    async def ask(self, method, path, body=None, key=""):
        if self.stream is None:
            self.stream = await asyncio.open_connection(self.address.hostname, self.address.port)
        reader, writer = self.stream
        data = b"" if body is None else json.dumps(body).encode()
        writer.write(
            f"{method} /api/v1{path} HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            f"Authorization: Bearer {self.secret}\r\nIdempotency-Key: {key}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        assert head.split()[1].startswith(b"2"), answer
        return json.loads(answer)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.stream:
            self.stream[1].close()


class Supplier:
    def __init__(self, room, seed):
        self.token, self.random = room["link"].rpartition("#")[2], random.Random(seed)
        self.acknowledged, self.price = room["messages"], 1400.0

    def next_move(self):
        """Prices stay above the buyer's limit, so that the talks go on."""
        self.price = round(max(self.price - self.random.choice([0, 0.05, 0.5, 2]), 1255), 2)
        if self.random.random() < 0.25:
            return "/room/offers", {"terms": {"price": self.price}}
        return "/room/messages", {"text": self.random.choice(TEXTS).format(price=self.price)}

    async def talk(self, url, moves, pause, waits):
        """A wait counts from when the message was due, so a slow server cannot thin the load."""
        due = time.perf_counter() + self.random.uniform(0, pause)
        with Client(url, self.token) as client:
            for _ in range(moves):
                due = due if pause else time.perf_counter()
                await asyncio.sleep(due - time.perf_counter())
                request = "POST", *self.next_move(), len(self.acknowledged)
                answer = await client.ask(*request)
                waits.append(time.perf_counter() - due)
                self.acknowledged += answer["messages"]
                if self.random.random() < 0.1:
                    assert await client.ask(*request) == answer
                due += pause * self.random.uniform(0.5, 1.5)

    async def faults(self, url):
        """Messages that were acknowledged and are not stored, and stored ones beyond those."""
        with Client(url, self.token) as client:
            stored = (await client.ask("GET", "/room"))["messages"]
        sent, kept = (
            [(message["id"], message["text"]) for message in messages]
            for messages in (self.acknowledged, stored)
        )
        return len(set(sent) - set(kept)), len(kept) - len(set(kept) & set(sent))


class Server:
    def __init__(self, folder):
        command = ["-m", "haggler", "serve", "--data", folder, "--port", "0", "--json"]
        self.process = subprocess.Popen(
            [sys.executable, "-W", "ignore:resource_tracker", *command], stdout=subprocess.PIPE
        )
        started = json.loads(self.process.stdout.readline())
        self.url, self.key = started["url"], Path(started["key_file"]).read_text().strip()
        self.suppliers = []

    @property
    def stored(self):
        return sum(len(each.acknowledged) for each in self.suppliers)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def cpu_seconds(self):
        ticks = Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]
        return sum(map(int, ticks)) / 100

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) // 1024


async def watch(url, secret, path, mark, after):
    with Client(url, secret) as client:
        while True:
            after = (await client.ask("GET", f"{path}?after={after}&wait=25"))[mark]


async def measure(server, board, suppliers, moves, pause):
    url, waits, stored, length = server.url, [], server.stored, len(suppliers[0].acknowledged)
    with Client(url, server.key) as owner:
        version = (await owner.ask("GET", board))["version"]
    pages = [(each.token, "/room", "last", len(each.acknowledged)) for each in suppliers]
    pages.append((server.key, board, "version", version))
    watchers = [asyncio.create_task(watch(url, *page)) for page in pages]
    start, cpu = time.perf_counter(), server.cpu_seconds()
    await asyncio.gather(*(each.talk(url, moves, pause, waits) for each in suppliers))
    took, cpu = time.perf_counter() - start, server.cpu_seconds() - cpu
    for watcher in watchers:
        watcher.cancel()
        with suppress(asyncio.CancelledError):
            await watcher
    lost, doubled = map(sum, zip(*[await each.faults(url) for each in suppliers], strict=True))
    cuts = statistics.quantiles(waits, n=100)
    rate = len(suppliers) / pause if pause else len(waits) / took
    row(
        f"{stored:,}",
        length,
        f"{pause:g} s" if pause else "none",
        f"{rate:.0f}",
        *(f"{1000 * cuts[place - 1]:.1f}" for place in (50, 95, 99)),
        f"{1000 * cpu / len(waits):.2f}",
        f"{lost}, {doubled}",
    )


async def open_tender(server, rooms):
    scenario = yaml.safe_load(example_path("laptops").read_text()) | {"rounds": 1000}
    names = [{"name": f"Supplier {number}"} for number in range(rooms)]
    with Client(server.url, server.key) as owner:
        mandate = await owner.ask("POST", "/mandates", {"scenario": scenario})
        made = await owner.ask("POST", "/tenders", {"mandate": mandate["id"], "suppliers": names})
    suppliers = [Supplier(room, seed) for seed, room in enumerate(made["rooms"])]
    server.suppliers += suppliers
    return f"/tenders/{made['id']}", suppliers


async def main(options, folder):
    heading(
        *("Stored", "In each room", "Pause", "Sent a second"),
        *("Median, ms", "p95, ms", "p99, ms", "CPU each, ms", "Lost, doubled"),
    )
    with Server(folder) as server:
        board, first = await open_tender(server, options.rooms)
        for pause in (options.pause, 0):
            await measure(server, board, first, options.moves, pause)
        moves = math.ceil((options.stored - server.stored) / (2 * options.rooms))
        await asyncio.gather(*(each.talk(server.url, moves, 0, []) for each in first))
        later = await open_tender(server, options.rooms)
        for pause in (options.pause, 0):
            await measure(server, *later, options.moves, pause)
        await measure(server, board, first, options.moves, options.pause)
        megabytes, suppliers = server.megabytes(), server.suppliers
    with Server(folder) as server:
        faults = [await each.faults(server.url) for each in suppliers]
    lost, doubled = map(sum, zip(*faults, strict=True))
    size = sum(file.stat().st_size for file in Path(folder).iterdir()) >> 20
    print(f"\nAfter SIGKILL: {lost} lost, {doubled} doubled.")
    print(f"Peak memory {megabytes} MB, and {size} MB on disk.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--moves", type=int, default=20, help="from each room, in each measurement")
    parser.add_argument("--pause", type=float, default=1, help="mean seconds between them")
    parser.add_argument("--stored", type=int, default=100_000, help="messages, for the second half")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args(), scratch))
