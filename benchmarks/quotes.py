"""CPU time to load and play requests, and to find the writer's words in mail and files."""

import io
import random
import tempfile
from functools import partial
from pathlib import Path

import xlsxwriter
from measure import duration, heading, row, seconds

import haggler
from haggler.dialogue.attachments import text_of
from haggler.dialogue.reader.channel import own_words

SIZES = (20, 200, 1000)
THREAD = "\n\nKind regards,\nTel: 0113 496 0000\n\nOn 4 Jan 2027, Buying wrote:\n> Is 0.90 fine?"


def lines(count):
    draw = random.Random(0)
    return [(f"part {n}", draw.randint(1, 900), draw.randint(5, 9999) / 100) for n in range(count)]


def request(count, side="buy", markup=1.0):
    rows = [f"- {{item: {i}, quantity: {q}, limit: {p * markup:.3f}}}" for i, q, p in lines(count)]
    budget = sum(q * p for _, q, p in lines(count)) * (0.95 if side == "buy" else 0.75)
    return "\n".join(["currency: USD", f"budget: {budget:.2f}", f"{side}:", *rows])


def workbook(count):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate(lines(count)):
            sheet.write_row(number, 0, cells)
    return saved.getvalue()


def negotiation(folder, count):
    (folder / "buy.yaml").write_text(request(count))
    (folder / "sell.yaml").write_text(request(count, "sell", 0.7))
    return lambda: haggler.negotiate(haggler.load(folder / "buy.yaml", folder / "sell.yaml"))


def mail(count):
    return "\n".join("\t".join(map(str, cells)) for cells in lines(count)) + THREAD


with tempfile.TemporaryDirectory() as scratch:
    works = {
        "Load a request": lambda count: partial(haggler.loads, request(count)),
        "Load two, and negotiate": partial(negotiation, Path(scratch)),
        "The writer's words in a mail": lambda count: partial(own_words, mail(count)),
        "The text of a workbook": lambda count: partial(text_of, workbook(count), "quote.xlsx"),
    }
    heading("", *(f"{count:,} lines" for count in SIZES))
    for name, work in works.items():
        row(name, *(duration(seconds(work(count))) for count in SIZES))
