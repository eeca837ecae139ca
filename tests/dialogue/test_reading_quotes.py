"""What a quote holds besides its terms, and the messages that two talkers send each other."""

import json
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import haggler
from haggler.dialogue.reader import binding
from haggler.dialogue.reader.acts import read
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.dialogue.reading import Context

TODAY = date(2027, 1, 4)
REQUEST = haggler.loads("""
currency: USD
rates: {EUR: 1.1}
buy:
  - {item: carton, quantity: 5000, unit: piece, limit: 1.30, aliases: [box, 纸箱]}
  - {item: tape, quantity: 200, unit: roll, limit: 2.10, aliases: [胶带]}
terms:
  lead time: {limit: 28, per_day: 15}
  payment: {interest: 8%}
""")


def reading_of(text, scenario=REQUEST, llm=None, **context):
    return read(text, vocabulary_of(scenario), Context(today=TODAY, **context), llm)


@pytest.mark.parametrize(
    ("text", "proviso"),
    [
        ("Cartons 1.19 plus 20% VAT", ("plus 20% VAT", "tax", "0.2", "share", "carton")),
        ("Cartons 1.19. Freight is $250.", ("Freight is $250", "freight", "250", "order", None)),
        (
            "Cartons 1.19. Add $0.05 each for shipping.",
            ("Add $0.05 each for shipping", "freight", "0.05", "unit", None),
        ),
        ("Cartons 1.19. Tooling: EUR 100.", ("Tooling: EUR 100", "fee", "110", "order", None)),
        (
            "Cartons 1.19. Prices are EXW Leeds.",
            ("Prices are EXW Leeds", "freight", None, "order", None),
        ),
        ("Cartons 1.19, MOQ 10,000", ("MOQ 10,000", "minimum", None, "order", None)),
        ("Cartons 1.19, 30% deposit", ("30% deposit", "deposit", "0.3", "share", None)),
        (
            "Cartons 1.19 if you name us on your site",
            ("if you name us on your site", "other", None, "order", None),
        ),
        ("纸箱1.19美元。版費另收三百美元。", ("版費另收三百美元", "fee", "300", "order", None)),
    ],
)
def test_a_condition_keeps_its_words_and_its_size_and_leaves_the_price(text, proviso):
    reading = reading_of(text)
    (found,) = reading.provisos
    words, kind, amount, per, item = proviso
    assert reading.terms == {"carton": 1.19}
    assert (found.words, found.kind, found.per, found.item) == (words, kind, per, item)
    assert found.amount == (amount and Decimal(amount))


def test_the_words_of_a_condition_or_a_question_stay_in_their_sentence():
    reading = reading_of(
        "Cartons 1.17, good board. We'll bill tooling separately. What's the print?"
    )
    assert reading.conditions == ("We'll bill tooling separately",)
    assert reading.questions == ("What's the print?",)


def test_a_figure_before_a_name_is_its_price_unless_it_is_our_quantity():
    assert reading_of("OK 1.17 cartons, tape 1.95").terms == {"carton": 1.17, "tape": 1.95}
    assert reading_of("OK 5,000 cartons, tape 1.95").terms == {"tape": 1.95}


def test_a_discount_that_may_or_may_not_be_in_the_prices_is_asked_about():
    assert reading_of("10% discount. Cartons 1.30, tape 2.00").act == "unclear"


@pytest.mark.parametrize("text", ["Cartons 1.19 incl. VAT, delivered", "纸箱1.19美元，含税包邮"])
def test_what_is_in_the_price_is_no_condition(text):
    reading = reading_of(text)
    assert (set(reading.included), reading.conditions) == ({"tax", "freight"}, ())


def test_a_charge_and_an_expiry_may_come_alone():
    reading = reading_of("By the way, freight is extra. The quote is valid until 15 January.")
    assert (reading.act, reading.conditions) == ("chat", ("freight is extra",))
    assert reading.valid_until == date(2027, 1, 15)


def test_tiers_and_declined_lines_are_kept():
    reading = reading_of("Cartons: 1,000+ $1.40, 5,000+ $1.20, 10,000+ $1.10. We don't stock tape.")
    assert (reading.terms, reading.declined) == ({"carton": 1.2}, ("tape",))
    assert [(tier.least, float(tier.price)) for tier in reading.tiers] == [
        (1000, 1.4),
        (5000, 1.2),
        (10000, 1.1),
    ]


def test_another_currency_needs_a_rate():
    assert reading_of("Cartons at €1.10").terms == {"carton": 1.21}
    assert reading_of("Cartons at £1.10").doubts[0].trouble == "currency"
    assert reading_of("Cartons 1.10, tape 2.00. All prices in Thai baht.").act == "unclear"


def test_a_change_goes_on_the_writer_s_own_price(laptops):
    table = {"standing": {"price": 1000}, "previous": {"price": 1200}, "listener": "buyer"}
    surcharge = reading_of("7-day delivery would add $50", laptops, **table)
    assert surcharge.terms == {"price": 1250, "delivery": 7}
    assert reading_of("5% off cartons", standing={"carton": 1}).doubts[0].trouble == "base"


@pytest.mark.parametrize(
    "text",
    [
        "I can offer any of these:\nA) 1,050 USD, delivery in 7 days, warranty 1 year\n"
        "B) 1,000 USD, delivery in 30 days, warranty 1 year",
        "With a 1 year warranty. Either 1,050 in 7 days or 1,000 in 30 days.",
        "以下方案任选其一：\nA) 1,050美元，7天交货，保修1年\nB) 1,000美元，30天交货，保修1年",
    ],
)
def test_alternatives_are_kept_in_order(laptops, text):
    reading = reading_of(text, laptops)
    assert reading.act == "unclear"
    assert reading.alternatives == (
        {"price": 1050, "delivery": 7, "warranty": "1 year"},
        {"price": 1000, "delivery": 30, "warranty": "1 year"},
    )


@pytest.mark.parametrize(
    ("text", "act", "package"),
    [
        ("Option B", "accept", 1),
        ("the second one please", "accept", 1),
        ("B works for us", "accept", 1),
        ("We'll take A.", "accept", 0),
        ("Not A. Let's go with option 3", "accept", 2),
        ("就方案二吧", "accept", 1),
        ("选C", "accept", 2),
        ("Option B, but at 1,100", "offer", 1),
        ("Option B if you add a bag", "unclear", 1),
        ("What does option B include?", "ask", None),
        ("A is too slow", "reject", None),
        ("A colleague will reply", "chat", None),
    ],
)
def test_a_package_is_picked_by_its_letter_or_place(laptops, text, act, package):
    reading = reading_of(text, laptops, packages=3, standing={"price": 1000})
    assert (reading.act, reading.package) == (act, package)


def test_questions_leave_out_offers_and_pleasantries():
    reading = reading_of("How are you? Would you take $1.19 a carton? Do you need them printed?")
    assert (reading.terms, reading.questions) == ({"carton": 1.19}, ("Do you need them printed?",))


@pytest.mark.parametrize(
    ("text", "act", "topic"),
    [
        ("Can I speak to a person in purchasing?", "ask", "person"),
        ("转人工", "ask", "person"),
        ("Automatic reply: I am away for 14 days. Cartons ship as usual.", "chat", "automatic"),
        ("I withdraw my last offer", "reject", "withdrawal"),
        ("Please disregard my last quote. Cartons are 1.31.", "offer", "withdrawal"),
        ("You misread me: cartons are 1.29", "offer", "correction"),
        ("Cartons 1.20, final offer", "offer", "final"),
        ("My price stands", "offer", "final"),
    ],
)
def test_topics(text, act, topic):
    reading = reading_of(text, previous={"carton": 1.25})
    assert (reading.act, topic in reading.topics) == (act, True)


@pytest.mark.parametrize(
    ("text", "act", "terms"),
    [
        (
            "Thanks. 1,300 USD is more than I can do. "
            "I can offer 1,050 USD, with delivery in 7 days.",
            "offer",
            (1050, 7),
        ),
        (
            "That works for me: 1,100 USD, delivery in 14 days. "
            "Shall we close the deal on these terms?",
            "accept",
            (1100, 14),
        ),
        (
            "That works for me: 1,150 USD, delivery in 14 days. "
            "Shall we close the deal on these terms?",
            "offer",
            (1150, 14),
        ),
        ("谢谢。1,300美元超出了我的范围。我可以出1,050美元，7天交货。", "offer", (1050, 7)),
        ("我可以接受：1,100美元，14天交货。是否按这些条件成交？", "accept", (1100, 14)),
        ("To be sure: do you want to end the talks with no deal?", "ask", ()),
        ("确认一下：您是要结束谈判、不成交吗？", "ask", ()),
        ("我想先听听您的报价。请报一下您的最优条件。", "ask", ()),
        ("Yes, I confirm.", "accept", ()),
        ("是的，我确认。", "accept", ()),
    ],
)
def test_a_talker_s_own_messages_are_read(laptops, text, act, terms):
    reading = reading_of(text, laptops, standing={"price": 1100, "delivery": 14})
    assert (reading.act, tuple(reading.terms.values())) == (act, terms)
    assert act == "ask" or not (reading.questions or reading.conditions)


PIECES = (
    "carton |tape |纸箱|1.19|0|5,000|30|99999999999999999999|1e999|$|€|%|块|毛| per |box of | days"
    "|net |if | or |off |VAT |freight |deposit |valid |MOQ |total |-|/|,|. |\n|\t|(|)|Jan |月|号|+"
    "| x |inclusive |approximately |> "
)
ROWS = {
    "list": ("", "- {item}: {price:.2f} USD per piece"),
    "numbered": ("", "{n}. {item} - {quantity:,} pcs @ ${price:.2f}"),
    "tabs": ("Item\tQty\tUnit price\tTotal", "{item}\t{quantity}\t{price:.2f}\t{total:.2f}"),
    "pipes": ("| Price | Description |\n|---|---|", "| ${price:.2f} | {item} |"),
    "commas": ("item,quantity,price per 100", "{item},{quantity},{hundred:.0f}"),
    "totals": ("Item   Qty   Amount", "{item}   {quantity}   {total:,.2f}"),
}


@given(
    layout=st.sampled_from(sorted(ROWS)),
    cents=st.lists(st.integers(90, 300), min_size=2, max_size=30),
    order=st.randoms(use_true_random=False),
)
def test_a_quote_reads_the_same_in_any_layout_and_order(layout, cents, order):
    items = [f"M{4 + n % 6} x {10 + 5 * (n // 6)} hex bolt" for n in range(30)]
    lines = [{"item": item, "quantity": 1200, "limit": 2} for item in items]
    request = haggler.loads(json.dumps({"currency": "USD", "buy": lines}))
    prices = dict(zip(order.sample(items, len(cents)), (each / 100 for each in cents), strict=True))
    heading, row = ROWS[layout]
    rows = [
        row.format(
            n=n, item=item, quantity=1200, price=price, total=1200 * price, hundred=100 * price
        )
        for n, (item, price) in enumerate(prices.items(), 1)
    ]
    reading = reading_of("\n".join([heading, *rows]), request)
    assert (reading.terms, reading.conditions) == (prices, ())


@given(
    st.lists(
        st.sampled_from(
            [
                "carton ",
                "tape ",
                "纸箱",
                "1.19",
                "0",
                "5,000",
                "30",
                "99999999999999999999",
                "1e999",
                "$",
                "€",
                "%",
                "块",
                "毛",
                " per ",
                "box of ",
                " days",
                "net ",
                "if ",
                " or ",
                "off ",
                "VAT ",
                "freight ",
                "deposit ",
                "valid ",
                "MOQ ",
                "total ",
                "-",
                "/",
                ",",
                ". ",
                "\n",
                "\t",
                "(",
                ")",
                "Jan ",
                "月",
                "号",
                "+",
                " x ",
            ]
        ),
        max_size=14,
    ).map("".join)
)
def test_any_text_gives_finite_terms_and_words_that_were_typed(text):
    reading = reading_of(text, previous={"carton": 1.25}, standing={"carton": 1.1})
    assert all(0 <= value < 1e9 for value in reading.terms.values())
    assert all(each.amount is None or each.amount.is_finite() for each in reading.provisos)
    assert reading.act != "unclear" or (reading.doubts and not reading.terms)


def test_the_verifier_asks_about_whatever_the_binder_leaves_out(monkeypatch):
    monkeypatch.setattr(binding, "VALUES", ())
    assert [doubt.trouble for doubt in reading_of("Cartons 1.19").doubts] == ["which issue"]
    monkeypatch.undo()
    monkeypatch.setattr(binding, "REMAINDER", ())
    unbound = reading_of("Cartons 1.19 if you name us on your site")
    assert [doubt.trouble for doubt in unbound.doubts] == ["condition"]


class Labeller:
    def __init__(self, *figures, conditions=()):
        keys = ("number", "words", "meaning")
        self.answer = {"figures": [dict(zip(keys, each, strict=True)) for each in figures]}
        self.answer["conditions"], self.asked = list(conditions), []

    def complete(self, instructions, text, most_tokens=100, schema=None):
        self.asked.append(instructions + text + json.dumps(schema))
        return json.dumps(self.answer)


HARD = "The corrugated ones are $1,190 per thousand and the sticky stuff $1.95, plus VAT. Ta."
LABELS = ((0, "$1,190 per thousand", "carton"), (1, "sticky stuff $1.95", "tape"))


def test_a_model_binds_a_hard_message_and_the_rules_do_the_sums():
    model = Labeller(*LABELS, conditions=["a condition that nobody wrote"])
    assert reading_of(HARD).act == "unclear"
    reading = reading_of(HARD, llm=model)
    assert (reading.terms, reading.conditions) == ({"carton": 1.19, "tape": 1.95}, ("plus VAT",))
    assert not any(secret in model.asked[0] for secret in ("1.3", "2.1"))


@pytest.mark.parametrize(
    "labels",
    [
        LABELS[:1],
        (LABELS[0], (1, "tape is $1.95", "tape")),
        (LABELS[0], (1, "sticky stuff", "tape")),
        (LABELS[0], (1, "$1.95", "glue")),
        (LABELS[0], (1, "$1.95", "lead time")),
        (LABELS[0], ("one", None, [])),
    ],
    ids=["left out", "false words", "no figure", "no issue", "wrong kind", "wrong shape"],
)
def test_a_model_that_fails_the_verifier_changes_nothing(labels):
    assert reading_of(HARD, llm=Labeller(*labels)) == reading_of(HARD)


def test_a_model_is_not_asked_about_plain_messages_or_other_currencies():
    model = Labeller(*LABELS)
    for text in ("Cartons 1.19", "Cartons £1.19", "Deal"):
        reading_of(text, llm=model)
    assert not model.asked


@pytest.mark.parametrize(
    ("name", "text", "issue", "values"),
    [
        (
            "laptops",
            "I can offer any of these:\nA) 1,310 USD, delivery in 7 days and a warranty of 2 years"
            "\nB) 1,200 USD, delivery in 30 days and no warranty",
            "warranty",
            ["2 years", "none"],
        ),
        (
            "laptops",
            "A) 1,250 USD and no warranty\nB) 1,300 USD and a warranty of 2 years\n"
            "C) 1,200 USD, delivery in 30 days and no warranty",
            "warranty",
            ["none", "2 years", "none"],
        ),
    ],
)
def test_each_package_keeps_what_it_goes_without(name, text, issue, values):
    reading = reading_of(text, haggler.load(name))
    assert [each.get(issue) for each in reading.alternatives] == values


@pytest.mark.parametrize(
    "text",
    [
        "Cartons 1.25. My other terms stay the same.",
        "Cartons 1.25, our other terms stay as proposed",
        "纸箱1.25美元，我方其余条件不变",
    ],
)
def test_the_writers_own_other_terms_are_no_assent_to_ours(text):
    reading = reading_of(text, standing={"carton": 1.1, "payment": 45})
    assert (reading.terms, reading.assent) == ({"carton": 1.25}, None)
    assert "final" not in reading.topics


@pytest.mark.parametrize("text", ["交货期30天，我不能接受", "单价4200，这个我们没法接受"])
def test_a_term_that_is_named_and_then_refused_is_not_offered(text):
    reading = reading_of(text, haggler.load("steel"))
    assert (reading.act, reading.terms) == ("reject", {})


@pytest.mark.parametrize(
    "remark",
    [
        "Without progress on delivery, this could end with no deal.",
        "Unless we get closer on price, I may have to walk away.",
        "如果单价上不能再靠近，我可能只好放弃。",
    ],
)
def test_a_warning_about_the_talks_is_no_term_or_condition(remark):
    reading = reading_of(f"{remark} 4,000 CNY.", haggler.load("steel"))
    assert (reading.terms, reading.conditions) == ({"单价": 4000}, ())


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("Sorry, I made a mistake: cartons are 1.30, not 1.00", {"correction"}),
        ("I gave you the wrong figure, cartons are 1.30", {"correction"}),
        ("They stand", {"final"}),
        ("no change", {"final"}),
        ("不变", {"final"}),
        ("撤回报价", {"withdrawal"}),
        ("Is this still available?", set()),
        ("Which sizes are available?", {"options"}),
    ],
)
def test_short_answers_raise_their_topic(text, topics):
    assert set(reading_of(text).topics) - {"terms"} == topics
