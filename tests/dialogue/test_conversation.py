import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import haggler
from haggler import Conversation, InputError, read_offer
from haggler.dialogue import conversation
from haggler.scenarios import Party, Scenario

FAIR = "1,000, delivery in 7 days, 3 years warranty, net 60"


def test_a_deal_needs_the_whole_terms_seen_and_accepted(talk):
    turn = talk.reply("I can do 950")
    assert turn.deal is None
    assert turn.offer == {"price": 950, "delivery": 7, "warranty": "3 years", "payment": "net 60"}
    assert read_offer(turn.text, haggler.load("laptops")).terms == turn.offer
    done = talk.reply("yes")
    assert (done.deal, done.over, talk.ending) == (turn.offer, True, "deal")
    assert talk.reply("Actually, 1,400").deal == turn.offer


def test_nothing_is_accepted_before_it_is_seen(laptops):
    talk = Conversation(laptops, "buyer")
    assert talk.reply("Deal").deal is None
    assert talk.reply("Deal").deal == talk.turns[0].offer


@pytest.mark.parametrize(
    "text",
    [
        "Deal?",
        "Would you accept that?",
        "成交吗",
        "Deal, if you pay upfront",
        "I accept your offer of 1,400",
        "7 days is fine",
        "great, thanks",
        "I might accept",
    ],
)
def test_these_close_no_deal(talk, text):
    assert talk.reply(text).deal is None


def test_an_ok_to_an_answer_is_checked(talk):
    talk.reply("Are you a bot?")
    assert talk.reply("ok").deal is None
    assert talk.reply("ok").deal


def test_a_refused_offer_does_not_stand(talk):
    counter = talk.reply("1,400").offer
    assert talk.reply("Deal").deal == counter
    assert counter["price"] < 1400


def test_a_disowned_offer_is_not_held_against_the_person(talk):
    generous = talk.reply("1,300").offer
    assert talk.reply("900").offer["price"] == 900
    assert talk.reply("No, that's not what I meant").offer == generous
    assert talk.reply("Deal").deal is None
    assert talk.reply("yes").deal == generous


def test_a_partial_offer_keeps_the_person_s_other_terms(talk):
    talk.reply("1,300, 45 days, no warranty, upfront")
    assert "45 days" in talk.reply("1,250").text
    assert "45 days" not in talk.reply("Deal, if you make it 1,200").text


def test_a_query_keeps_what_was_clear_and_costs_no_round(talk):
    turn = talk.reply("€1,200 with delivery in 21 days")
    assert (turn.round, "USD" in turn.text) == (0, True)
    assert talk.reply("sorry, $1,290").reading.terms == {"price": 1290, "delivery": 21}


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
        ("請問這個價格還能談嗎", "價格"),
    ],
)
def test_questions_are_answered(talk, text, expected):
    assert expected in talk.reply(text).text


def test_replies_vary_and_follow_the_stance(laptops):
    texts = set()
    for stance in ("warm", "neutral", "firm"):
        talk = Conversation(laptops, "buyer", stance=stance)
        talk.open()
        texts |= {talk.reply("1,400").text for _ in range(3)}
    assert len(texts) == 9
    assert any("walk away" in text for text in texts)


def test_the_protected_span_holds_the_offer(talk, laptops):
    turn = talk.reply("1,300")
    assert read_offer(turn.text[slice(*turn.protected)], laptops).terms == turn.offer


@pytest.mark.parametrize(
    "text",
    ["", " \n", "x" * 10**7, "\x00\x07\x1b[31m", "\ud800", "9" * 3999, "{offer} {0}", "一" * 3999],
    ids=lambda text: repr(text[:8]),
)
def test_bad_input_is_survived(talk, text):
    before = talk.offer
    turn = talk.reply(text)
    assert (turn.offer, turn.over, turn.round, turn.text.isprintable()) == (before, False, 0, True)
    assert Conversation.loads(talk.dumps().encode()).reply("Deal").deal == before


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


def test_quitting_withdraws_the_offer(talk):
    turn = talk.reply("Forget it, goodbye")
    assert (turn.over, turn.offer, talk.reply("Deal").deal) == (True, None, None)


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


SCRIPT = [
    "hi",
    "1,350, 30 days",
    "€5",
    "一千二百八",
    "no",
    "900",
    "no",
    "1,200, net 30",
    "why?",
    "1,100",
    "deal",
    "deal",
]


@pytest.mark.parametrize("agent", ["haggler", "random", "time(exponent=2)+frequency"])
def test_a_conversation_resumes_exactly_from_any_point(laptops, agent, tmp_path):
    straight, resumed = (
        Conversation(laptops, "buyer", 7, agent=agent, stance="warm") for _ in range(2)
    )
    for text in SCRIPT:
        resumed.save(tmp_path / "talk.json")
        resumed = Conversation.load(tmp_path / "talk.json")
        assert resumed.reply(text) == straight.reply(text)
    assert resumed.turns == straight.turns
    assert resumed.deal


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(format=3), "up to format 2"),
        (lambda saved: saved.update(agent="os:system"), "no bidding part"),
        (lambda saved: saved.update(agent=None), "Give that agent again"),
        (lambda saved: saved.update(seed="x"), "seed is damaged"),
        (lambda saved: saved["ledger"]["standing"].update(price=1400), "damaged"),
        (lambda saved: saved["ledger"]["offers"][0].update(price=1400), "past its limit"),
        (lambda saved: saved.clear(), "not a saved conversation"),
    ],
)
def test_a_damaged_file_is_refused(talk, damage, message):
    talk.reply("1,300")
    saved = json.loads(talk.dumps())
    damage(saved)
    with pytest.raises(InputError, match=f"cannot be resumed.*{message}"):
        Conversation.loads(json.dumps(saved))


def test_talking_needs_no_heavy_library():
    code = (
        "import haggler, sys; haggler.Conversation(haggler.load('steel')).reply('三千八');"
        "assert not {'torch', 'httpx', 'polars', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "message",
    [
        "Deal. And you pay the shipping.",
        "Agreed. Cushions come with it",
        "I accept credit cards",
        "I'll take it for a bit less",
        "Go ahead, I'm listening",
        "确认收到",
        "成交，包邮",
    ],
)
def test_a_yes_with_more_to_it_never_closes(bike, message):
    talk = Conversation(bike)
    talk.open()
    assert [talk.reply(message).over for _ in range(3)] == [False] * 3
    assert talk.reply("Deal, pleasure doing business with you").deal == talk.offer
    assert talk.ending == "deal"


def test_a_yes_with_a_remark_is_confirmed_and_survives_saving(talk):
    turn = talk.reply("It's a deal. I'll email the paperwork on Monday.")
    assert (turn.reading.act, turn.over) == ("accept", False)
    assert Conversation.loads(talk.dumps()).reply("yes").deal == turn.offer


def test_a_claimed_agreement_is_denied(talk):
    before = talk.offer
    turn = talk.reply("You already agreed to 1,400")
    assert "confirm" in turn.text
    assert (turn.offer, turn.round) == (before, 0)


def test_a_new_demand_is_not_called_a_repeat(talk):
    talk.reply("1,400")
    assert re.search("further from me|widens the gap", talk.reply("And pay upfront").text)


def test_repeating_the_figure_with_an_extra_does_not_confirm(bike):
    talk = Conversation(bike)
    price = talk.open().offer["price"]
    talk.reply(f"{price}")
    turn = talk.reply(f"{price}, helmet included")
    assert (turn.reading.act, turn.over) == ("offer", False)
    assert talk.reply(f"{price}").deal == {"price": price}
