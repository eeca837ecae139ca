"""Structured moves, approval, taking over, and what only the owner sees."""

import json
import random
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import pytest

from haggler import Conversation, InputError, read_offer
from haggler.dialogue import conversation
from haggler.dialogue.insight import Insight, Why
from haggler.dialogue.mood import Mood


@pytest.fixture
def pending(laptops):
    talk = Conversation(laptops, "buyer", agent="boulware", approval=True)
    talk.open()
    for price in (1350, 1250, 1150):
        talk.propose({"price": price})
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
        ({"price": 5}, "outside the range"),
        ({"price": float("nan")}, "outside the range"),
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
    assert "审批" in pending.propose({"price": 900}).text
    done = pending.approve()
    assert (done.deal, done.over, done.pending) == (turn.offer, True, False)


@pytest.mark.parametrize("text", ["I withdraw", "我退出", "The deal is off, goodbye"])
def test_a_pending_deal_can_be_withdrawn(pending, text):
    assert (pending.reply(text).offer, pending.ending) == (None, "quit")
    with pytest.raises(InputError, match="over"):
        pending.approve()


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


def test_the_owner_can_take_an_offer_that_was_only_heard(talk):
    talk.hear("1,240, net 30")
    agreed = talk.instruct(talk.their_offer)
    assert (agreed.offer["price"], agreed.deal) == (1240, None)
    assert talk.reply("yes").deal == agreed.offer


def test_the_owner_is_told_why(talk):
    reasons = [talk.insight.why]
    for text in ("1,400", "1,400", "1,300", "why?", "€5", "1,000", "deal", "deal"):
        turn = talk.reply(text)
        reasons.append(talk.insight.why)
        if text == "1,300":
            assert "past your limit on price" in talk.insight.explain()
        assert not set(asdict(turn)) & set(asdict(talk.insight))
    assert (
        "; ".join(reasons)
        == "opening; goodwill; held; matched; no offer; unclear; agreed; deal; over"
    )


@pytest.mark.parametrize("language", ["en", "zh", "zh-Hant"])
def test_every_reason_has_its_own_words(language):
    said = {Insight(why, Mood(), 0.8, 0.4, 0.3).explain(language) for why in get_args(Why)}
    assert len(said) == len(get_args(Why))


def test_any_mix_of_moves_keeps_the_mandate_and_resumes_exactly(scenarios):
    dice, deals = random.Random(0), 0
    for seed in range(120):
        scenario = dice.choice(scenarios)
        side = dice.choice(list(scenario.parties.values()))
        options = {"agent": dice.choice(["haggler", "random", "conceder"]), "approval": seed % 4}
        options |= {"rounds": dice.choice([1, 2, 20]), "language": dice.choice(["en", "zh"])}
        talk = Conversation(scenario, side.name, seed, **options)
        for _ in range(14):
            terms = {issue.name: issue.value(dice.choice(issue.grid)) for issue in talk.issues}
            text = dice.choice(["deal", "no", "This is so annoying", scenario.describe(terms)])
            name, *arguments = dice.choice(
                [(name, terms) for name in ("propose", "propose", "hear", "instruct", "decline")]
                + [("reply", text), ("hear", text), ("accept",), ("hand_back",), ("decline",)]
                + [("approve",)]
            )
            copy = Conversation.restore(scenario, talk.snapshot())
            try:
                result = getattr(talk, name)(*arguments)
            except InputError:
                assert name in ("instruct", "decline", "hand_back", "approve")
                assert talk.snapshot() == copy.snapshot()
                continue
            assert getattr(copy, name)(*arguments) == result
            assert (copy.insight, copy.their_offer) == (talk.insight, talk.their_offer)
            if talk.offer:
                assert side.allows(talk.offer)
                assert side.utility(talk.offer) >= side.reservation
                assert name == "hear" or read_offer(result.text, scenario).terms == talk.offer
            if talk.over:
                assert not talk.deal or name == "approve" or not options["approval"]
                deals += bool(talk.deal)
                break
    assert deals > 30


def test_a_snapshot_stays_small_and_counts_every_message(talk, laptops, monkeypatch):
    monkeypatch.setattr(conversation, "MOST_MESSAGES", 50)
    sizes = []
    while not talk.reply("hello").over:
        sizes.append(len(talk.snapshot()))
        talk = Conversation.restore(laptops, talk.snapshot())
    assert (len(sizes), max(sizes) < 1.1 * min(sizes)) == (49, True)
    with pytest.raises(InputError, match="snapshot"):
        Conversation.loads(talk.snapshot())


def test_a_conversation_saved_in_format_1_goes_on():
    path = Path(__file__).with_name("saved_format_1.json")
    saved, talk = json.loads(path.read_text()), Conversation.load(path)
    assert saved["format"] == 1
    assert [turn.text for turn in talk.turns] == [turn["text"] for turn in saved["thread"]["turns"]]
    # These are the prices that the release which saved it went on to name.
    assert [talk.reply(text).offer["price"] for text in ("1,200, net 30", "1,100")] == [1070, 1100]
    assert talk.reply("deal").deal["price"] == 1100
