"""Whatever the person, the owner and the rivals do, in whatever order, the promises hold."""

import functools
from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

import haggler
from haggler import Conversation, InputError
from haggler.dialogue.events import step
from haggler.scenarios.offers import Offer

LAPTOPS = haggler.load("laptops")
REST = {"delivery": 14, "warranty": "2 years", "payment": "net 30"}
TEXTS = [
    *("Deal", "Deal", "yes", "yes", "no", "Forget it, goodbye", "I withdraw my offer", "Why?"),
    *("Sorry, I meant 1,150", "1,050 plus 10% VAT", "1,000 ex works", "Freight is extra", "B"),
]
TERMS = st.builds(
    lambda price, whole: {"price": price} | (REST if whole else {}),
    st.sampled_from([850, 950, 1000, 1100, 1200, 1300, 1600]),
    st.booleans(),
)
MOVES = st.one_of(
    st.tuples(st.sampled_from(["reply", "reply", "hear", "listen"]), st.sampled_from(TEXTS)),
    st.tuples(st.sampled_from(["propose", "propose", "hear", "instruct", "decline"]), TERMS),
    st.tuples(st.just("interject"), st.sampled_from(["No, too high", "We can do 1,050", "Hello"])),
    st.tuples(st.sampled_from(["accept", "accept", "hand_back", "decline", "approve", "reopen"])),
    st.tuples(st.sampled_from(["call_final", "hand_back", "reopen", "call_off"])),
    st.tuples(st.just("compete"), *[st.sampled_from([None, 0.5, 0.7, 1.0])] * 2, st.integers(0, 1)),
)
OWNERS = {"instruct", "interject", "decline", "hand_back", "approve", "reopen", "call_final"}


@settings(max_examples=400)
@given(
    st.lists(MOVES, min_size=6, max_size=20),
    st.sampled_from(["closer", "closer", "conceder", "random"]),
    st.sampled_from([1, 3, 20]),
    st.booleans(),
)
def test_the_promises_hold_and_the_state_follows_from_the_events(moves, agent, rounds, approval):
    options = {"agent": agent, "rounds": rounds, "approval": approval, "today": date(2027, 1, 4)}
    talk = Conversation(LAPTOPS, "buyer", **options)
    talk.open()
    in_hand, declined = None, None
    for name, *arguments in moves:
        copy = Conversation.restore(LAPTOPS, talk.snapshot())
        before, had_deal = talk.standing, talk.pending or bool(talk.deal)
        try:
            result = getattr(talk, name)(*arguments)
        except InputError:
            assert name in OWNERS | {"call_off"}
            assert talk.snapshot() == copy.snapshot()
            continue
        assert getattr(copy, name)(*arguments) == result
        assert talk.round <= talk.rounds
        assert not (copy.deal and talk.deal != copy.deal)

        in_hand = arguments[1] if name == "compete" else in_hand
        if name in ("instruct", "interject", "reopen") or (name == "decline" and arguments):
            declined = None
        elif name == "decline" and talk.appraise(before).worth < 0.9:
            declined = talk.appraise(before).worth
        if standing := talk.standing:
            ours = talk.appraise(standing)
            assert not ours.breaches
            assert not ours.missing
            assert ours.worth >= 0.35
            assert declined is None or ours.worth > declined
            if not had_deal or not (talk.pending or talk.deal):
                assert ours.worth >= (in_hand or 0)
        if (talk.pending or talk.deal) and not had_deal:
            assert name == "accept" or arguments[0] in ("Deal", "yes")
            assert standing.terms == before.terms
        if talk.deal and not had_deal:
            assert not approval
            assert not talk.appraise(standing).unpriced
        if talk.ending == "quit" and copy.turns[-1].over and name in ("reply", "listen"):
            assert "end the talks" in talk.turns[-2].text
        if name == "hand_back" and talk.theirs and standing and talk.insight.why != "resumed":
            theirs = talk.appraise(Offer(standing.terms | talk.their_offer, talk.theirs.conditions))
            assert theirs.breaches or ours.worth >= theirs.worth or talk.insight.why == "check"

    replayed = functools.reduce(step, talk.events, None)
    assert (replayed.offer, replayed.round, replayed.ending) == (
        talk.offer,
        talk.round,
        talk.ending,
    )
    resumed = Conversation.loads(talk.dumps())
    assert (resumed.turns, resumed.snapshot()) == (talk.turns, talk.snapshot())
