"""Offers with lines, charges, conditions and an expiry, and questions about a request."""

from datetime import date

import pytest

import haggler
from haggler import Conversation, InputError

REQUEST = """
name: Cartons for spring
company: Example Goods
currency: USD
about: |
  The cartons are 400 x 300 x 250 mm, double wall, plain.
  Delivered to our warehouse in Columbus.
buy:
  - {item: carton, quantity: 5000, unit: piece, limit: 1.30, aliases: [box]}
  - {item: tape, quantity: 200, unit: roll, limit: 2.10}
terms:
  lead time: {limit: 28, per_day: 15}
budget: 6500
"""


def talking(text=REQUEST, **options):
    talk = Conversation(haggler.loads(text), today=date(2027, 1, 4), **options)
    talk.open()
    return talk


def hold_firm(talk, text):
    """Repeats a quote until the agent agrees or the talks end."""
    while not talk.over and "Shall we close" not in (turn := talk.reply(text)).text:
        pass
    return turn


def test_the_first_message_says_who_we_are_and_what_we_want():
    turn = talking().open()
    assert turn.offer is None
    for words in ("Example Goods", "carton (5,000 pieces)", "tape (200 rolls)", "Columbus"):
        assert words in turn.text
    assert not any(secret in turn.text for secret in ("1.30", "2.10", "6,500", "28"))
    assert talking(ask_first=False).offer


def test_what_a_quote_leaves_out_is_asked_for_and_costs_no_round():
    talk = talking()
    turn = talk.reply("Cartons at $1.10 each")
    assert ("tape and lead time" in turn.text, turn.round, turn.offer) == (True, 0, None)
    assert talk.reply("Tape is $1.90 a roll, lead time 3 weeks").round == 1
    assert talk.their_offer == {"carton": 1.1, "tape": 1.9, "lead time": 21}


def test_a_line_that_is_not_quoted_is_not_offered_and_the_deal_waits():
    talk = talking()
    turn = hold_firm(talk, "Cartons at $1.10 each, lead time 14 days. We can't supply the tape.")
    assert turn.offer == {"carton": 1.1, "lead time": 14}
    assert "leaves out tape" in turn.text
    assert (talk.reply("Yes").pending, talk.prospect.comparable) == (True, False)


@pytest.mark.parametrize(
    "quote",
    [
        "Cartons $1.15 and tape $1.90, plus 20% VAT. Lead time 14 days.",
        "Cartons $1.20 and tape $1.90, lead time 14 days, plus $400 freight.",
        "Cartons $1.29 and tape $2.00, lead time 14 days.",
    ],
    ids=["a limit with tax", "the budget with freight", "the budget"],
)
def test_limits_and_the_budget_hold_on_the_cost_with_charges(quote):
    talk = talking()
    assert hold_firm(talk, quote).offer is None
    assert talk.ending == "deadline"


def test_a_charge_stays_until_it_is_said_to_be_included(laptops):
    talk = Conversation(laptops, "buyer", rounds=3)
    talk.open()
    assert "already covers “plus 20% VAT”" in talk.reply("1,200 plus 20% VAT").text
    talk.reply("1,100")
    assert talk.insight.breaches == ("price",)
    assert talk.reply("1,100 including VAT").offer["price"] == 1100


def test_a_deal_with_a_priced_charge_closes_and_carries_it():
    talk = talking()
    hold_firm(talk, "Cartons $1.00 and tape $1.50, lead time 14 days, plus $100 freight.")
    turn = talk.reply("Yes")
    assert (turn.deal["carton"], "$100 freight" in turn.conditions[0]) == (1, True)
    assert talk.appraise(talk.standing).total == 5400


@pytest.mark.parametrize("ours", [True, False])
def test_a_condition_with_no_price_is_restated_and_the_deal_waits_for_approval(ours):
    talk = talking()
    quote = "Cartons $1.10 ex works, tape $1.80, lead time 14 days. Tooling billed separately."
    turn = talk.reply(quote) if ours else hold_firm(talk, quote)
    assert all(words in turn.text.lower() for words in ("ex works", "tooling"))
    turn = talk.accept()
    assert (turn.pending, turn.deal, len(turn.conditions)) == (True, None, 2)
    assert talk.approve().conditions == turn.conditions


def test_a_charge_named_after_the_deal_reopens_it():
    talk = talking(approval=True)
    hold_firm(talk, "Cartons $1.20 and tape $1.90, lead time 14 days.")
    assert talk.accept().pending
    assert not talk.reply("By the way, all prices are plus 20% VAT.").pending
    assert "carton" in talk.insight.breaches


@pytest.mark.parametrize(
    ("messages", "total", "conditions"),
    [
        (["All plus 10% VAT.", "There is also 10% import duty on top."], 6360, 2),
        (["Cartons $1.00 plus 10% VAT.", "All prices are plus 10% VAT."], 5830, 1),
        (["Freight is $300.", "Shipping is $300 as I said.", "Freight is extra."], 5600, 1),
        (["Plus a $200 setup fee.", "Plus a $100 tooling fee.", "The setup fee is $50."], 5450, 2),
        (["Plus a $200 setup fee.", "No tooling fee."], 5500, 1),
        (["Plus a $200 setup fee.", "We'll waive the setup fee."], 5300, 0),
        (["Plus a $200 setup fee.", "We can't waive the setup fee."], 5500, 1),
        (["30% deposit required.", "No deposit needed."], 5300, 0),
    ],
)
def test_a_condition_is_kept_once_until_it_is_waived(messages, total, conditions):
    talk = talking(agent="hardliner")
    for text in ("Cartons $1.00 and tape $1.50, lead time 14 days.", *messages):
        talk.reply(text)
    assert (talk.appraise(talk.theirs).total, len(talk.theirs.in_words)) == (total, conditions)


def test_a_decline_does_not_clear_their_conditions():
    talk = talking()
    hold_firm(talk, "Cartons $1.00, tape $1.50, lead time 14 days. Tooling is billed separately.")
    talk.accept()
    talk.decline()
    assert talk.reply("Deal").pending


def test_our_prices_stay_round_when_a_charge_is_spread_over_them():
    talk = talking()
    turn = talk.reply("Cartons $1.25, tape $1.10, lead time 14 days, freight $300")
    assert all(price == round(price, 4) for each in turn.packages for price in each.values())


@pytest.mark.parametrize("waiting", [False, True])
def test_a_line_that_is_declined_later_leaves_the_deal(waiting):
    talk = talking(approval=waiting)
    talk.reply("Cartons $1.29, tape $2.05, lead time 14 days.")
    assert not waiting or talk.accept().pending
    talk.reply("We cannot supply the tape.")
    assert (talk.pending, "tape" in talk.offer) == (False, False)
    assert talk.accept().pending


def test_a_correction_turns_a_waiting_deal_back_into_an_offer(laptops):
    talk = Conversation(laptops, "buyer", approval=True)
    talk.open()
    talk.accept()
    assert not talk.reply("Sorry, I meant 1,300.").pending
    assert talk.their_offer["price"] == 1300


def test_an_expired_offer_is_not_agreed_or_approved():
    talk = talking(approval=True)
    hold_firm(talk, "Cartons $1.10, tape $1.80, lead time 14 days. Valid until 8 January 2027.")
    talk.accept()
    later = Conversation.loads(talk.dumps().replace('"2027-01-04"', '"2027-01-09"'))
    assert later.prospect is None
    with pytest.raises(InputError, match="expired on 2027-01-08"):
        later.approve()
    assert talk.approve().deal


def test_a_surcharge_goes_on_the_writer_s_own_price(laptops):
    talk = Conversation(laptops, "buyer")
    talk.open()
    talk.reply("1,200")
    talk.reply("7-day delivery would add $50")
    assert talk.their_offer == {"price": 1250, "delivery": 7}


@pytest.mark.parametrize(
    "firm", ["That's my final offer.", "I can't go any lower", "最低了，不能再少了"]
)
def test_a_good_price_that_is_only_called_final_is_taken(firm):
    talk = talking(ask_first=False)
    talk.reply("Cartons $1.15 and tape $1.90, lead time 14 days.")
    for _ in range(talk.rounds):
        if talk.reply(firm).offer == talk.their_offer:
            break
    assert talk.accept().deal == {"carton": 1.15, "tape": 1.9, "lead time": 14}


def test_a_withdrawn_offer_is_gone_and_the_talks_go_on(laptops):
    talk = Conversation(laptops, "buyer")
    ours = talk.open().offer
    talk.reply("900")
    turn = talk.reply("I withdraw that offer")
    assert (turn.over, turn.offer, talk.their_offer, talk.prospect) == (False, ours, None, None)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What size are the boxes?", "400 x 300 x 250"),
        ("Where do they need to go?", "Columbus"),
        ("Do you need any printing?", "plain"),
        ("How many do you need?", "5,000 pieces"),
    ],
)
def test_a_question_is_answered_from_the_request(question, answer):
    talk = talking()
    assert (answer in talk.reply(question).text, talk.questions) == (True, ())


@pytest.mark.parametrize("text", ["Do you need them palletised?", "Can I speak to a person?"])
def test_what_the_agent_cannot_answer_goes_to_the_owner(text):
    talk = talking()
    assert ("passed" in talk.reply(text).text, talk.questions) == (True, (text,))
    assert ("We will call you" in talk.answer("We will call you.").text, talk.questions) == (
        True,
        (),
    )


def test_an_answer_is_remembered_and_one_that_did_not_serve_is_not_repeated():
    talk = talking()
    talk.reply("Do you need them palletised?")
    talk.answer("Yes, 500 to a pallet.")
    assert "500 to a pallet" in talk.reply("Sorry, should they be palletised?").text
    talk.reply("But how should they be palletised?")
    assert talk.questions == ("But how should they be palletised?",)


def test_two_hundred_lines_are_bargained_at_once():
    lines = [
        f"  - {{item: part {n:03}x, quantity: {10 * n}, limit: {n + 10}}}" for n in range(1, 201)
    ]
    talk = talking("\n".join(["currency: USD", "buy:", *lines]))
    quote = {f"part {n:03}x": n + 9 for n in range(1, 201)}
    turn = talk.reply("\n".join(f"{item}: ${price}" for item, price in quote.items()))
    assert talk.their_offer == quote
    assert all(turn.offer[item] <= price for item, price in quote.items())
    assert talk.reply("Deal").deal == turn.offer
