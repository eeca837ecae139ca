import re
import subprocess
import sys
from dataclasses import replace

import pytest

import haggler
from haggler import Conversation
from haggler.dialogue import conversation
from haggler.scenarios import Party, Scenario

FAIR = "1,000, delivery in 7 days, 3 years warranty, net 60"


def test_a_refused_offer_does_not_stand(talk):
    counter = talk.reply("1,400").offer
    assert talk.reply("Deal").deal == counter
    assert counter["price"] < 1400


def test_a_partial_offer_keeps_the_person_s_other_terms(talk):
    talk.reply("1,300, 45 days")
    talk.reply("1,250")
    assert talk.their_offer == {"price": 1250, "delivery": 45}
    ours = talk.offer
    talk.reply("Deal, if you make it 1,200")
    assert talk.their_offer == ours | {"price": 1200}


def test_a_term_that_they_leave_out_is_asked_for_and_never_counted_as_ours(talk):
    assert "delivery, warranty and payment?" in talk.reply("1,300").text
    turn = talk.propose({"price": 890})
    assert "my own proposal" in turn.text
    assert talk.their_offer == {"price": 890}
    assert talk.insight.their_worth < talk.insight.our_worth


@pytest.mark.parametrize("price", [1600, 50_000])
def test_a_price_past_the_range_is_answered_and_the_range_is_not_named(talk, price):
    turn = talk.propose({"price": price})
    assert (turn.round, talk.their_offer) == (1, {"price": price})
    assert talk.insight.breaches == ("price",)
    assert "1,400" not in turn.text


def test_a_price_better_than_the_range_is_taken_as_it_is(talk):
    talk.propose({"price": 850})
    assert talk.accept().deal["price"] == 850


def test_a_query_keeps_what_was_clear_and_costs_no_round(talk):
    turn = talk.reply("€1,200 with delivery in 21 days")
    assert (turn.round, "USD" in turn.text) == (0, True)
    assert talk.reply("sorry, $1,290").reading.terms == {"price": 1290, "delivery": 21}


def test_each_named_agent_makes_its_own_moves(bike):
    def offers(agent):
        talk = Conversation(bike, agent=agent)
        return [talk.open().offer, *(talk.propose({"price": 100 + 5 * n}).offer for n in range(12))]

    played = [offers(agent) for agent in ("closer", "hardliner", "boulware", "linear", "haggler")]
    assert len({str(each) for each in played}) == len(played)
    assert played[1] == [{"price": 300}] * 13


def test_a_guess_is_confirmed_and_yes_closes_nothing():
    talk = Conversation(haggler.load("salary"), "employer")
    talk.open()
    assert talk.reply("95").text.endswith("95,000 EUR?")
    turn = talk.reply("yes")
    assert (turn.reading.terms, turn.deal, turn.round) == ({"salary": 95000}, None, 1)


def test_a_figure_for_either_of_two_issues_is_settled_by_naming_one():
    scenario = haggler.loads(
        "issues: {tables: {from: 1, to: 40}, chairs: {from: 1, to: 40}}\n"
        "parties: {hall: {wants: {tables: {prefer: low, weight: 1}}}}"
    )
    talk = Conversation(scenario)
    talk.open()
    assert "tables or chairs?" in talk.reply("How about 30?").text
    assert talk.reply("the chairs").reading.terms == {"chairs": 30}


def test_a_deal_after_a_queried_figure_is_checked(talk):
    talk.reply("1,200 euros")
    assert [bool(talk.reply("Deal").deal) for _ in range(2)] == [False, True]


def test_changes_start_from_the_table(talk):
    talk.reply("1,300")
    assert talk.reply("I can give you 5% off").reading.terms == {"price": 1235}
    middle = (talk.offer["price"] + 1235) / 2
    assert talk.reply("Let's split the difference").reading.terms == {"price": middle}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Am I talking to a human?", "program"),
        ("1,300. And are you a robot?", "program"),
        ("你是真人吗", "程序"),
        ("What payment options are there?", "upfront, net 30 or net 60"),
        ("What warranty do you want?", "3 years"),
        ("How many rounds are left?", "20"),
        ("請問這個價格還能談嗎", "價格|條件|方案"),
    ],
)
def test_questions_are_answered(talk, text, expected):
    assert re.search(expected, talk.reply(text).text)


def test_replies_vary_and_follow_the_stance(laptops):
    texts = set()
    for stance in ("warm", "neutral", "firm"):
        talk = Conversation(laptops, "buyer", stance=stance)
        talk.open()
        texts |= {talk.reply("1,400").text for _ in range(3)}
    assert len(texts) == 9
    assert any("walk away" in text for text in texts)


@pytest.mark.parametrize(
    "text",
    ["", " \n", "x" * 10**7, "\x00\x07\x1b[31m", "\ud800", "9" * 3999, "{offer} {0}", "一" * 3999],
    ids=lambda text: repr(text[:8]),
)
def test_bad_input_is_survived(talk, text):
    before = talk.offer
    turn = talk.reply(text)
    assert (turn.offer, turn.over, turn.round, turn.text.isprintable()) == (before, False, 0, True)
    assert Conversation.loads(talk.dumps().encode()).accept().deal == before


def test_the_talks_end_at_the_deadline_but_the_last_offer_is_answered(laptops):
    for last, ending in (("1,400", "deadline"), (FAIR, "deal")):
        talk = Conversation(laptops, "buyer", rounds=2)
        talk.open()
        for text in ("1,400", last, "yes"):
            talk.reply(text)
        assert talk.ending == ending


def test_endless_chatter_is_ended(talk, monkeypatch):
    monkeypatch.setattr(conversation, "MOST_MESSAGES", 3)
    assert [talk.reply("hello").over for _ in range(4)] == [False, False, True, True]


def test_a_mandate_that_nothing_meets_ends_at_once(bike):
    hopeless = Scenario.of("bike", [replace(bike.party("seller"), reservation=2.0)])
    assert Conversation(hopeless).open().over


def test_the_other_side_s_profile_is_never_used(laptops):
    blind = Scenario.of(
        laptops.name,
        [laptops.party("buyer"), Party.unknown("seller", laptops.issues)],
        laptops.rounds,
    )
    talks = [Conversation(scenario, "buyer") for scenario in (laptops, blind)]
    for text in ("1,350, 30 days", "1,250, net 30", "1,150"):
        assert talks[0].reply(text) == talks[1].reply(text)
    assert "seller" not in talks[0].dumps()


def test_talking_needs_no_heavy_library():
    code = (
        "import haggler, sys; haggler.Conversation(haggler.load('steel')).reply('三千八');"
        "assert not {'torch', 'httpx', 'polars', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_claimed_agreement_is_denied(talk):
    before = talk.offer
    turn = talk.reply("You already agreed to 1,400")
    assert "confirm" in turn.text
    assert (turn.offer, turn.round) == (before, 0)


def test_a_new_demand_is_not_called_a_repeat(talk):
    talk.reply("1,400")
    assert re.search("further from me|widens the gap", talk.reply("And pay upfront").text)
