from decimal import Decimal as D

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import haggler
from haggler.scenarios.costing import landed, unpriced
from haggler.scenarios.issues import clamped
from haggler.scenarios.offers import Condition, Offer

CARTONS = haggler.load("cartons")
SELLING = haggler.loads("currency: USD\nsell: [{item: bike, quantity: 2, limit: 380}]")
LAPTOPS = haggler.load("laptops").select(["buyer"])
QUOTE = {"carton": 1.1, "tape": 2.5, "lead time": 21}
VAT = Condition("plus 20% VAT", "tax", D("0.2"), "share")


@pytest.mark.parametrize(
    ("conditions", "carton", "tape"),
    [
        ([VAT], 1.32, 3),
        ([Condition("2c each to print", "fee", D("0.02"), "unit", "carton")], 1.12, 2.5),
        ([Condition("freight 600", "freight", D(600))], 1.21, 2.75),
        ([Condition("die 250", "fee", D(250), item="carton"), VAT], 1.37, 3),
    ],
)
def test_charges_go_into_the_prices(conditions, carton, tape):
    offer = Offer(QUOTE, tuple(conditions))
    assert landed(CARTONS, offer) == QUOTE | {"carton": carton, "tape": tape}
    assert unpriced(CARTONS, offer) == ()


@pytest.mark.parametrize(
    "condition",
    [
        Condition("freight extra", "freight"),
        Condition("30% deposit", "deposit", D("0.3"), "share"),
        Condition("2% off if paid early", "fee", D("-0.02"), "share"),
        Condition("pallets 12 each", "fee", D(12), "unit", "pallet"),
    ],
)
def test_what_is_in_doubt_stays_unpriced(condition):
    offer = Offer(QUOTE, (condition,))
    assert (landed(CARTONS, offer), unpriced(CARTONS, offer)) == (QUOTE, (condition,))


@pytest.mark.parametrize(
    ("words", "price"),
    [
        ("you pay the 50 shipping", 375),
        ("运费50你们出", 375),
        ("plus 50 for your trip", 400),
        ("shipping 50", 400),
    ],
)
def test_a_seller_loses_only_what_is_clearly_left_to_it(words, price):
    offer = Offer({"bike": 400}, (Condition(words, "freight", D(50)),))
    assert landed(SELLING, offer) == {"bike": price}
    assert bool(unpriced(SELLING, offer)) == (price == 400)


def test_a_plain_scenario_prices_shares_but_not_charges_for_the_order():
    freight = Condition("freight 90", "freight", D(90))
    offer = Offer({"price": 1200}, (VAT, freight))
    assert (landed(LAPTOPS, offer), unpriced(LAPTOPS, offer)) == ({"price": 1440}, (freight,))


@settings(derandomize=True, deadline=None)
@given(
    st.decimals("0.9", "1.2", places=3),
    st.decimals("1.5", "1.7", places=2),
    st.sampled_from([0, D("0.01")]),
)
def test_a_spread_charge_meets_the_budget_exactly(carton, tape, over):
    freight = Condition("freight", "freight", 6500 + over - 5000 * carton - 200 * tape)
    rest = {"lead time": 21, "payment": 0, "warranty": "none"}
    terms = landed(
        CARTONS, Offer({"carton": float(carton), "tape": float(tape)} | rest, (freight,))
    )
    assert CARTONS.request.total(terms) == 6500 + over
    assert ("budget" in CARTONS.party("buyer").breaches(terms)) == bool(over)


def test_rounding_never_brings_a_price_inside_its_limit():
    crumb = Condition("fee", "fee", D("1e-15"))
    assert landed(CARTONS, Offer({"carton": 1.3}, (crumb,)))["carton"] > 1.3


def test_clamping_moves_only_figures_outside_a_range():
    terms = {"carton": 99, "tape": 2.055, "warranty": "none"}
    assert clamped(CARTONS.issues, terms) == terms | {"carton": CARTONS.issues[0].high}
