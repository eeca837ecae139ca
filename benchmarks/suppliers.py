"""A million order lines through the command, and incomplete AHP matrices beside AHPy."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl

from haggler.suppliers.ahp import compare

LINES = 1_000_000
UNUSED = ("Plant", "Storage Location", "Purchasing Group", "Tax Code")


def write_orders(path, lines=LINES):
    random = np.random.default_rng(0)
    who, item = random.integers(500, size=lines), random.integers(2000, size=lines)
    ordered = np.datetime64("2018-01-01") + random.integers(2500, size=lines)
    quantity = random.integers(1, 900, size=lines)
    good = random.random(lines) < 0.5 + who / 1100
    pl.DataFrame(
        {
            "supplier": "Supplier " + pl.Series(who).cast(pl.String),
            "item": "Item " + pl.Series(item).cast(pl.String),
            "ordered": ordered,
            "due": ordered + 20,
            "delivered": ordered + random.integers(10, 22, size=lines) + 5 * ~good,
            "quantity": quantity,
            "received": quantity - (random.random(lines) < 0.1),
            "unit price": ((item + 5) * random.lognormal(0, 0.1, lines)).round(2),
            "outcome": pl.Series(good).replace_strict({True: "good", False: "bad"}),
        }
    ).write_csv(path)


def write_export(path, lines=LINES):
    """As an ERP lists them: 20 columns, split receipts, returns, packs and three currencies."""
    write_orders(path, lines)
    at = pl.int_range(pl.len())
    # Every tenth row is a second receipt of the line above it.
    line = at - (at % 10 == 1)
    is_split, is_return, in_boxes = at % 10 < 2, at % 100 == 55, at % 7 == 0
    pl.read_csv(path).select(pl.all().gather(line)).select(
        pl.format("45000{}", line // 4).alias("Purchasing Document"),
        (line % 4 * 10 + 10).alias("Line"),
        pl.col("supplier").gather(at // 4 * 4 - (at // 4 * 4 % 10 == 1)).alias("Vendor"),
        pl.col("item").alias("Material"),
        pl.format("Description of {}", "item").alias("Short Text"),
        pl.col("ordered").alias("Document Date"),
        pl.col("due").alias("Promised Date"),
        pl.col("delivered").alias("Receipt Date"),
        (pl.col("quantity") * 2 * (1 - 2 * is_return)).alias("Order Quantity"),
        (pl.col("received") * (2 - is_split)).alias("Received Qty"),
        pl.when(in_boxes).then(pl.lit("box of 12")).otherwise(pl.lit("EA")).alias("Order Unit"),
        pl.col("unit price").alias("Net Price"),
        pl.lit(100).alias("Price Unit"),
        (at // 4 % 3).replace_strict({0: "USD", 1: "EUR", 2: "JPY"}).alias("Curr."),
        pl.when(at % 50 == 7).then(pl.lit("Cancelled")).otherwise(pl.lit("Closed")).alias("Status"),
        pl.format("50000{}", at).alias("Invoice No."),
        *((at % (n + 3) + 1000).alias(name) for n, name in enumerate(UNUSED)),
    ).write_csv(path)


def million_lines(write):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "orders.csv"
        # In a process of its own, since a child's peak memory starts from its parent's.
        writer = multiprocessing.get_context("spawn").Process(target=write, args=[path])
        writer.start()
        writer.join()
        command = [sys.executable, "-m", "haggler", "suppliers", path, "--json"]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def incomplete_matrix(size):
    """Seconds for each program, with a third of the judgements missing."""
    import ahpy

    random = np.random.default_rng(size)
    truth = random.uniform(0, 2, size)
    judgements = {
        (f"c{a}", f"c{b}"): float(np.exp(truth[a] - truth[b] + random.normal(0, 0.3)))
        for a, b in combinations(range(size), 2)
        if b == a + 1 or random.random() > 1 / 3
    }
    start = time.perf_counter()
    ours = compare(judgements).weights
    middle = time.perf_counter()
    theirs = ahpy.Compare("goal", judgements, precision=6).local_weights
    assert max(abs(ours[name] - theirs[name]) for name in ours) < 1e-4
    return middle - start, time.perf_counter() - middle


if __name__ == "__main__":
    print("| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|")
    for write, lines in ((write_orders, "lines"), (write_export, "rows of an ERP export")):
        seconds, busy, megabytes = million_lines(write)
        figures = f"{seconds:.1f} s ({busy:.1f} s of CPU), {megabytes:.0f} MB"
        print(f"| `haggler suppliers`, a million {lines} | {figures} | | | 5 s, 1 GB |")
    for size in (20, 30):
        ours, theirs = incomplete_matrix(size)
        figures = f"{ours * 1000:.1f} ms | AHPy {theirs:.1f} s | {theirs / ours:,.0f}x"
        print(f"| Incomplete AHP matrix, {size} criteria | {figures} | 20x |")
