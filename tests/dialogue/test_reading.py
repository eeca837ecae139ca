import functools
import json
from datetime import date
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import haggler
from haggler import InputError, read_offer

# Made-up messages, model-written and model-labelled. Each file has its scenario or its issues.
BATCHES = sorted((Path(__file__).parent / "messages").glob("*.yaml"))
# The same for requests, in the form that benchmarks/reading.py scores.
QUOTES = sorted((Path(__file__).parent / "quotes").iterdir())


def near(value):
    """A price that comes of a division is labelled to four figures or so."""
    return value if isinstance(value, str) else pytest.approx(value, rel=5e-4)


def scenario_of(issues):
    if isinstance(issues, str):
        return haggler.load(issues)
    document = {"issues": issues, "parties": {"anyone": {"utility": {"base": 0}}}}
    return haggler.loads(yaml.dump(document, sort_keys=False))


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_messages_are_read_as_labelled(path):
    batch = yaml.safe_load(path.read_text("utf-8"))
    scenario, context = scenario_of(batch.pop("scenario")), batch.pop("context", {})
    # A hard message may draw a question, but each of its terms must have been found.
    for text, terms in batch.pop("hard", {}).items():
        reading = read_offer(text, scenario, **context)
        if reading.act == "unclear":
            assert terms.items() <= (reading.guess | reading.partial).items(), text
        else:
            assert (reading.act, reading.terms) == ("offer" if terms else "chat", terms), text
    expected = {text: ("offer", terms) for text, terms in batch.pop("offers").items()}
    expected |= {text: (act, {}) for act, texts in batch.items() for text in texts}
    readings = {text: read_offer(text, scenario, **context) for text in expected}
    assert {text: (each.act, each.terms) for text, each in readings.items()} == expected


@pytest.mark.parametrize("folder", QUOTES, ids=lambda path: path.name)
def test_quotes_are_read_as_labelled(folder):
    scenario = functools.cache(lambda name: haggler.load(folder / name))
    for row in map(json.loads, (folder / "messages.jsonl").read_text("utf-8").splitlines()):
        text, table = row["message"], (row.get("standing"), row.get("before"))
        reading = read_offer(text, scenario(row["scenario"]), *table, today=date(2027, 1, 4))
        assert reading.act == row["act"], text
        if row["act"] == "offer":
            terms = {name: near(value) for name, value in row["terms"].items()}
            assert reading.terms == terms, text
            assert bool(reading.conditions) == row["conditions"], text
            assert str(reading.valid_until) == str(row["valid_until"]), text


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("1.150,00 €", "currency"),
        ("150,000", "range"),
        ("a warranty of 5 years", "unlisted"),
        ("1100 or 1200", "which value"),
        ("5% off", "base"),
        ("1.2.3", "range"),
        ("Deal, if you add a bag", "condition"),
        ("\x00\x1b[2J", "empty"),
        ("1200 " * 1000, "too long"),
        ("1 " * 2000, "unknown"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_doubt_names_its_cause(laptops, text, trouble):
    reading = read_offer(text, laptops)
    assert (reading.act, reading.terms) == ("unclear", {})
    assert [doubt.trouble for doubt in reading.doubts] == [trouble]


def test_a_figure_with_two_readings_in_range_is_queried():
    scenario = scenario_of({"price": {"from": 0, "to": 5000, "unit": "EUR"}})
    assert read_offer("1.150", scenario).act == "unclear"
    assert read_offer("1.150,00 €", scenario).terms == {"price": 1150}


def test_a_grouped_figure_keeps_its_multiplier():
    scenario = scenario_of({"总价": {"from": 500, "to": 2000, "unit": "万元"}})
    assert read_offer("1,275万元", scenario).terms == {"总价": 1275}


def test_a_divided_thing_is_read_from_the_owner_s_side():
    scenario = scenario_of(
        {
            name: {"from": 0, "to": 4, "integer": True, "unit": "for north"}
            for name in ("trucks", "cranes")
        }
    )
    text = "We take three trucks and you get all the cranes"
    assert read_offer(text, scenario, to="north").terms == {"trucks": 1, "cranes": 4}
    assert read_offer(text, scenario, to="south").terms == {"trucks": 3, "cranes": 0}
    assert read_offer("three trucks", scenario, to="north").act == "unclear"


def test_who_pays_depends_on_who_is_addressed():
    steel = haggler.load("steel")
    assert read_offer("运费你们出", steel, to="买方").terms == {"运费": "买方承担"}
    assert read_offer("运费我们承担", steel, to="买方").terms == {"运费": "卖方承担"}
    assert read_offer("运费我们承担", steel).act == "unclear"


def test_a_deal_at_a_figure_accepts_only_the_standing_one(bike):
    assert read_offer("Deal at 200", bike, {"price": 200}).act == "accept"
    assert read_offer("200 it is", bike, {"price": 200}).act == "accept"
    assert read_offer("Deal at 190", bike, {"price": 200}).act == "offer"
    assert read_offer("Deal at 200?", bike, {"price": 200}).act == "offer"


@given(
    cents=st.integers(90_000, 140_000),
    style=st.sampled_from(["{:,.2f}", "${:.2f}", "{:,.2f} USD", "{:.2f}美元"]),
    european=st.booleans(),
    frame=st.sampled_from(["{}", "How about {}?", "Not 950, but I can do {}.", "那就{}吧"]),
)
def test_a_typed_price_is_read_to_the_cent(laptops, cents, style, european, frame):
    figure = style.format(cents / 100)
    figure = figure.translate(str.maketrans(",.", ".,")) if european else figure
    assert read_offer(frame.format(figure), laptops).terms == {"price": cents / 100}


@given(
    st.text()
    | st.lists(
        st.sampled_from(
            [
                *"0159.,-%$ke ?千万三两点折天个半§",
                "net ",
                "one ",
                "hundred ",
                "price ",
                "off ",
                "not ",
            ]
        )
    ).map("".join)
)
def test_any_text_gives_only_valid_terms(laptops, text):
    reading = read_offer(text, laptops)
    assert bool(reading.terms) == (reading.act == "offer")
    for issue in laptops.issues:
        value = reading.terms.get(issue.name)
        assert value is None or (0 <= value < 1e9 if issue.numeric else value in issue.values)


def test_bad_arguments_are_named(laptops):
    with pytest.raises(InputError, match="text, not NoneType"):
        read_offer(None, laptops)
    with pytest.raises(InputError, match="not a scenario"):
        read_offer("hello", "laptops")
