import csv
import json
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

import haggler
from haggler.awards import read_quotes
from haggler.errors import InputError
from haggler.files import EXAMPLES
from haggler.scenarios.costing import landed
from haggler.scenarios.offers import Condition, Offer

LINES = "[{item: bolt, quantity: 100, limit: 2}, {item: hinge, quantity: 50, limit: 5}]"
QUOTES = sorted((EXAMPLES / "quotes").iterdir())


def request(more="", side="buy", lines=LINES):
    return haggler.loads(f"currency: USD\n{side}: {lines}\n{more}")


def lines_of(award):
    return [(each.item, each.supplier, each.quantity) for each in award.awards]


def test_one_supplier_costs_what_the_request_says():
    mandate = request("terms: {lead time: {per_day: 2}, payment: {interest: 8%}}")
    charges = (
        Condition("freight", "freight", Decimal(20)),
        Condition("VAT", "tax", Decimal("0.2"), "share"),
    )
    offer = Offer({"bolt": 1.1, "hinge": 3.3, "lead time": 9, "payment": 30}, charges)
    award, terms = haggler.award(mandate, {"Alder": offer}), landed(mandate, offer)
    assert award.total == mandate.request.total(terms) == 350
    assert award.cost == round(mandate.request.cost(terms), 2)
    assert [float(each.landed) for each in award.awards] == [terms["bolt"], terms["hinge"]]


def test_each_gap_has_its_cause():
    today = date(2027, 1, 4)
    freight = Condition("freight", "freight", Decimal(30))
    offers = {
        "Alder": Offer({"bolt": 1.9}, (freight,)),
        "Birch": Offer({"hinge": 4}, (Condition("We can only supply 30"),), valid_until=today),
        "Late": Offer({"bolt": 1, "lead time": 40}),
        "Old": Offer({"bolt": 1}, valid_until=date(2027, 1, 3)),
    }
    award = haggler.award(request("terms: {lead time: 28}"), offers, today=today)
    assert lines_of(award) == [("hinge", "Birch", 30)]
    assert [(gap.quantity, gap.why) for gap in award.unawarded] == [
        (100, "Alder: 2.2 with charges is past the limit of 2."),
        (20, "Birch: only 30 are on offer."),
    ]
    assert award.left_out == {
        "Late": "its lead time is 40 days, and the limit is 28.",
        "Old": "it expired on 2027-01-03.",
    }


@pytest.mark.parametrize(
    ("more", "rules", "cause", "total"),
    [
        ("budget: 299.99", {}, "budget", 0),
        ("", {"largest_share": 0.6}, "largest_share", 0),
        ("", {"most_suppliers": 1}, "most_suppliers", 200),
    ],
)
def test_our_own_rule_is_named_when_it_leaves_a_gap(more, rules, cause, total):
    offers = {"Alder": Offer({"bolt": 1}), "Birch": Offer({"hinge": 4})}
    award = haggler.award(request(more), offers, **rules)
    assert ({gap.cause for gap in award.unawarded}, award.total) == ({cause}, total)
    assert award.without[cause].total == 300


@pytest.mark.parametrize("offers", [{}, {"Alder": Offer({"bolt": 3}), "Birch": Offer({"bolt": 4})}])
def test_nothing_within_the_limits_is_an_empty_award(offers):
    award = haggler.award(request("budget: 400"), offers, most_suppliers=1)
    assert (award.total, award.awards, award.single, len(award.unawarded)) == (0, (), None, 2)


def test_silence_on_a_term_does_not_win():
    offers = {"Mute": Offer({"bolt": 1.01}), "Open": Offer({"bolt": 1, "lead time": 20})}
    award = haggler.award(request("terms: {lead time: {per_day: 15}}"), offers)
    assert lines_of(award) == [("bolt", "Open", 100)]
    assert "It states no lead time, which is counted as 20 days." in award.quotes["Mute"].notes


def test_a_fractional_quantity_is_split_in_its_own_steps():
    mandate = request(lines="[{item: steel, quantity: 2.5, unit: tonne, limit: 900}]")
    capped = Offer({"steel": 700}, (Condition("max 1.25 tonnes"),))
    award = haggler.award(mandate, {"Alder": capped, "Birch": Offer({"steel": 800})})
    assert [each.quantity for each in award.awards] == [Decimal("1.3"), Decimal("1.2")]


def test_a_seller_takes_the_highest_bids(tmp_path):
    mandate = request(side="sell")
    bids = {
        "Ash": "I'll pay $2.60 each for the bolts, but I can only take 40.",
        "Elm": "Bolts $2.20, hinges $4.50",
    }
    for name, text in bids.items():
        (tmp_path / f"{name}.txt").write_text(text)
    award = haggler.award(mandate, read_quotes(tmp_path.iterdir(), mandate).offers)
    assert lines_of(award) == [("bolt", "Elm", 60), ("bolt", "Ash", 40)]
    assert (award.total, award.unawarded[0].item) == (236, "hinge")


@pytest.mark.parametrize(
    ("offers", "rules", "message"),
    [
        ({"Alder": Offer({"bolts": 1})}, {}, "Did you mean 'bolt'"),
        ({}, {"most_suppliers": 0}, "from 1 up"),
        ({}, {"largest_share": 60}, "at most 1"),
        ({}, {"most_suppliers": 2, "largest_share": 0.4}, "Allow more suppliers"),
    ],
)
def test_bad_input_names_its_fix(offers, rules, message):
    with pytest.raises(InputError, match=message):
        haggler.award(request(), offers, **rules)


def test_the_command_gives_json_and_a_table_that_adds_up(run, tmp_path):
    done = run("award", "packaging", *QUOTES, "--json", "--out", "award.csv")
    result = json.loads(done.stdout)
    assert result["total"] == 3000 * 102 / 100 + 90 + 2000 * 124 / 100 + 340 + 1250
    assert [
        [a[k] for k in ("item", "supplier", "quantity", "price")] for a in result["awards"]
    ] == [
        ["carton", "Birch", 3000, 1.02],
        ["carton", "Alder", 2000, 1.24],
        ["tape", "Cobalt", 200, 1.7],
        ["stretch film", "Cobalt", 100, 12.5],
    ]
    assert result["single"]["total"] == 7614.6
    rows = list(csv.DictReader((tmp_path / "award.csv").read_text("utf-8-sig").splitlines()))
    assert sum(Decimal(row["amount"] or 0) for row in rows) == result["total"]
    assert any(r["kind"] == "condition (open)" and "board costs" in r["text"] for r in rows)


def test_workers_read_what_one_process_does():
    mandate = haggler.load("packaging")
    assert read_quotes(QUOTES, mandate, workers=2) == read_quotes(QUOTES, mandate)


def test_a_history_adds_a_visible_cost_of_risk(run, tmp_path):
    history = EXAMPLES / "suppliers/orders.csv"
    done = run("award", "packaging", "quotes", "--history", history, "--out", "award.xlsx")
    assert "cost of risk" in done.stdout
    assert "Cobalt Trading scores" in done.stdout
    heading, *rows = openpyxl.load_workbook(tmp_path / "award.xlsx")["Orders"].values
    assert all(row[heading.index("risk")] > 0 for row in rows)


def test_a_quote_in_doubt_stops_the_command_or_is_left_out_aloud(run, tmp_path):
    (tmp_path / "Dune.txt").write_text("Tape $1.10 a roll\nCartons €0.90 each")
    (tmp_path / "Elm.txt").write_text("Sorry, we can't quote this time.")
    words = ("award", "packaging", "quotes", "Dune.txt", "Elm.txt", "--json")
    stopped, skipped = run(*words), run(*words, "--skip-unread")
    assert (stopped.returncode, stopped.stdout) == (2, "")
    assert "Dune.txt: in 'Cartons €0.90 each', a price is in another currency" in stopped.stderr
    assert json.loads(skipped.stdout)["left_out"].keys() == {"Dune", "Elm"}
    assert "Dune is left out" in skipped.stderr
