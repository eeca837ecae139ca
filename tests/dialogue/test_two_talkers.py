"""Two conversations that exchange only their words understand each other, and close."""

import random

import pytest

import haggler
from haggler import Conversation, read_offer

BUYING = """
currency: USD
buy: [{item: carton, quantity: 5000, unit: piece, limit: 1.30, usual: 1.2}, {item: tape, quantity: 200, limit: 2.1, usual: 1.9}]
terms: {lead time: {limit: 28, per_day: 15}, payment: {interest: 8%}}
"""  # noqa: E501
SELLING = """
currency: USD
sell: [{item: carton, quantity: 5000, unit: piece, limit: 1.0, usual: 1.3}, {item: tape, quantity: 200, limit: 1.5, usual: 2}]
terms: {lead time: {limit: 7, per_day: 5}, payment: {interest: 8%, limit: 60}}
"""  # noqa: E501


def converse(first, second):
    talks, turn = [second, first], first.open()
    lines = [turn.text]
    while not (first.over and second.over) and len(lines) < 200:
        speaker, listener = talks[1], talks[0]
        heard = listener.reply(turn.text)
        if turn.offer and heard.reading.act == "offer" and not listener.over:
            assert any(heard.reading.terms.items() <= each.items() for each in turn.packages), lines
        if speaker.over and not speaker.deal:
            break
        turn, talks = heard, talks[::-1]
        lines.append(turn.text)
    return lines


@pytest.mark.parametrize("language", ["en", "zh", "zh-Hant"])
@pytest.mark.parametrize("name", ["laptops", "salary", "freight", "steel", "requests"])
def test_two_talkers_close_on_the_same_terms(name, language):
    dice = random.Random(name + language)
    for seed in range(6):
        if name == "requests":
            sides = [(haggler.loads(text), None) for text in (BUYING, SELLING)]
        else:
            scenario = haggler.load(name)
            sides = [(scenario, party) for party in scenario.parties]
        first, second = (
            Conversation(*side, seed, language=language, stance=dice.choice(["warm", "firm", 0]))
            for side in dice.sample(sides, 2)
        )
        lines = converse(first, second)
        assert first.deal, lines[-6:]
        assert first.deal == second.deal, lines[-6:]


def test_our_offers_read_back_on_genius_domains(shared):
    for name in ("laptopdomain", "partydomain", "ItexvsCypressDomain"):
        scenario = haggler.load(shared / "data" / "scenarios" / "genius" / name)
        for party in scenario.parties:
            turn = Conversation(scenario, party).open()
            assert read_offer(turn.text[slice(*turn.protected)], scenario).terms == turn.offer
