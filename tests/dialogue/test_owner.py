"""Structured moves, approval, taking over, and what only the owner sees."""

from dataclasses import asdict
from typing import get_args

import pytest

from haggler import Conversation, InputError
from haggler.dialogue.insight import Insight, Why
from haggler.dialogue.mood import Mood


@pytest.fixture
def pending(laptops):
    talk = Conversation(laptops, "buyer", agent="boulware", approval=True)
    talk.open()
    talk.instruct({"price": 1150})
    talk.accept()
    return talk


def test_a_form_and_a_message_get_the_same_answer(laptops):
    typed, formed = (Conversation(laptops, "buyer") for _ in range(2))
    for price in (1400, 1300, 1200):
        one, other = (
            typed.reply(f"{price}, net 30"),
            formed.propose({"price": price, "payment": "NET 30"}),
        )
        assert (one.text, one.offer, other.message) == (other.text, other.offer, None)
    assert formed.their_offer["price"] == 1200
    assert formed.accept().deal == other.offer


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({}, "one or more"),
        ("1200", "one or more"),
        ({"prize": 1}, "Did you mean 'price'"),
        ({"price": -5}, "outside the range|not a possible"),
        ({"price": float("nan")}, "outside the range|not a possible"),
        ({"price": 1000, "warranty": []}, "not a value"),
    ],
)
def test_bad_terms_change_nothing(talk, terms, cause):
    before = talk.dumps()
    for move in (talk.propose, talk.instruct):
        with pytest.raises(InputError, match=cause):
            move(terms)
    assert talk.dumps() == before


def test_the_language_can_be_set(talk):
    talk.language = "zh-Hant"
    assert "價格" in talk.propose({"price": 1300}).text
    with pytest.raises(InputError, match="Unknown language"):
        talk.language = "fr"


def test_a_deal_waits_for_approval_and_says_so(pending):
    turn = pending.open()
    assert (turn.pending, turn.deal, turn.over) == (True, None, False)
    assert "approval" in turn.text
    for text in ("Thanks, bye", "Make it 1,300", "no", "deal", "好的，再见"):
        assert (pending.reply(text).offer, pending.pending) == (turn.offer, True)
        assert pending.insight.why == "waiting"
    assert "撤回" in pending.propose({"price": 900}).text
    done = pending.approve()
    assert (done.deal, done.over, done.pending) == (turn.offer, True, False)


def test_declined_terms_are_never_agreed_again(pending, laptops):
    declined, worth = pending.offer, laptops.party("buyer").utility
    assert worth(pending.decline().offer) > worth(declined)
    while (turn := pending.propose(declined)).offer:
        assert worth(turn.offer) > worth(declined)
    assert pending.ending == "deadline"


def test_the_owner_stays_within_the_mandate(pending):
    with pytest.raises(InputError, match="limit on price"):
        pending.decline({"price": 1300})
    with pytest.raises(InputError, match="Approve or decline"):
        pending.instruct({"price": 1000})
    assert pending.decline({"price": 1001}).offer["price"] == 1001
    with pytest.raises(InputError, match="walking away"):
        pending.instruct({"price": 1250, "delivery": 30, "warranty": "none", "payment": "upfront"})
    with pytest.raises(InputError, match="No deal is waiting"):
        pending.approve()
    assert (pending.call_off().over, pending.ending) == (True, "called off")


def test_the_agent_keeps_to_what_the_owner_gave(talk):
    talk.reply("1,400")
    assert talk.hear("How about 1,350?").terms == {"price": 1350}
    talk.instruct({"price": 1200})
    assert talk.hear("Deal").act == "accept"
    talk.hear({"price": 1330})
    assert (talk.round, talk.over) == (1, False)
    turn = talk.hand_back()
    assert (turn.round, turn.reading.terms) == (2, {"price": 1330})
    assert turn.offer["price"] >= 1200
    assert talk.hand_back().offer == turn.offer


def test_an_offer_heard_in_a_take_over_replaces_the_earlier_one(talk):
    talk.instruct({"price": 1200})
    talk.hear("I can do 1,100")
    assert talk.offer is None
    assert talk.hand_back().offer["price"] == 1100


@pytest.mark.parametrize("refusal", [{"price": 1000}, "No, that is too high."])
def test_the_agent_never_agrees_to_what_the_owner_has_refused(laptops, refusal):
    talk = Conversation(laptops, "buyer", agent="conceder", rounds=4)
    talk.open()
    theirs = talk.offer | {"price": 1100}
    talk.hear(theirs)
    talk.interject(refusal) if isinstance(refusal, str) else talk.instruct(refusal)
    offers = [talk.hand_back().offer]
    while not talk.over:
        offers.append(talk.propose(theirs).offer)
    worth = laptops.party("buyer").utility
    assert all(worth(offer) > worth(theirs) for offer in offers[:-1])
    assert talk.ending == "deadline"


@pytest.mark.parametrize("remark", ["Let me check with my boss.", "OK, thanks", "Yes"])
def test_an_owner_s_remark_neither_takes_an_offer_nor_buries_it(talk, remark):
    talk.hear(talk.offer | {"price": 1100})
    assert talk.interject(remark) is None
    turn = talk.hand_back()
    assert (turn.round, turn.reading.terms["price"]) == (1, 1100)


def test_terms_that_the_owner_types_become_the_offer(talk):
    assert talk.interject("Good morning, this is the purchasing team.") is None
    assert talk.interject("We could do 1,050 with delivery in 14 days").offer == talk.offer
    assert (talk.offer["price"], talk.offer["delivery"]) == (1050, 14)
    with pytest.raises(InputError, match="limit on price"):
        talk.interject("We could do 1,300")


def test_a_yes_or_a_goodbye_in_a_take_over_is_not_dropped(talk):
    offer = talk.instruct({"price": 1050}).offer
    assert talk.listen("Let me check with the warehouse") is None
    talk.hear("Forget it, goodbye")
    assert "end the talks" in talk.hand_back().text
    talk.hear("Deal")
    assert "Shall we close" in talk.hand_back().text
    assert talk.listen("Yes").deal == offer


def test_a_declined_deal_is_followed_by_a_small_step_and_rounds_to_talk_in(laptops):
    talk = Conversation(laptops, "buyer", approval=True, rounds=1)
    talk.open()
    talk.instruct({"price": 1200})
    declined = talk.propose({"price": 1190}).offer
    talk.accept()
    turn = talk.decline()
    assert 1150 <= turn.offer["price"] < declined["price"]
    assert talk.prospect is None
    while not talk.over:
        assert talk.propose({"price": 1400}).round <= talk.rounds
    assert talk.round == 4


def test_after_no_deal_the_best_offer_goes_to_the_owner_who_can_reopen(laptops):
    talk = Conversation(laptops, "buyer", agent="hardliner", rounds=3)
    whole = talk.open().offer
    for price in (1300, 1100, 1200):
        talk.propose(whole | {"price": price})
    assert (talk.ending, talk.prospect.offer.terms["price"]) == ("deadline", 1100)
    assert talk.reopen().offer == whole | {"price": 1100}
    assert talk.reply("Deal").deal["price"] == 1100
    with pytest.raises(InputError, match="no deal"):
        talk.reopen()


def test_the_owner_can_take_an_offer_that_was_only_heard(talk):
    talk.hear("1,240, net 30")
    agreed = talk.instruct(talk.their_offer)
    assert (agreed.offer["price"], agreed.deal) == (1240, None)
    assert talk.reply("yes").deal == agreed.offer


def test_the_owner_is_told_why(talk):
    reasons = [talk.insight.why]
    talk.instruct({"price": 1000})
    for text in ("1,400", "1,300", "why?", "€5", "950", "deal"):
        turn = talk.reply(text)
        reasons.append(talk.insight.why)
        if text == "1,300":
            assert "past your limit on price" in talk.insight.explain()
        assert not set(asdict(turn)) & set(asdict(talk.insight))
    assert "; ".join(reasons) == "opening; held; held; no offer; unclear; agreed; deal"


@pytest.mark.parametrize("language", ["en", "zh", "zh-Hant"])
def test_every_reason_has_its_own_words(language):
    said = {Insight(why, Mood(), 0.8, 0.4, 0.3).explain(language) for why in get_args(Why)}
    assert len(said) == len(get_args(Why))
