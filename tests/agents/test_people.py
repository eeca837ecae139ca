"""The simulated people, and the talks that the agent is trained in."""

import itertools

import numpy as np
import pytest

import haggler
from haggler.closing.tactics import shipped_weights
from haggler.people import Crowd, Person
from haggler.people.manners import MANNERS, draw_tempers
from haggler.people.practice import draw_markets, play

SELLER = haggler.loads("""
issues: {price: {from: 500, to: 2500, step: 1}}
parties: {seller: {wants: {price: {prefer: high, limit: 1000}}}}""").parties["seller"]


def sellers(manner, count=60):
    tempers = draw_tempers(np.random.default_rng(0), count, 10, [manner])
    return [Person(SELLER, temper, seed) for seed, temper in enumerate(tempers)]


def answers(person, bids):
    person, heard = person.afresh(), []
    for bid in bids:
        heard.append(person.move([{"price": bid}]))
        if heard[-1].kind != "offer":
            break
    return heard


def conceded(manner, bids):
    asks = [
        [each.terms["price"] for each in answers(p, bids) if each.terms] for p in sellers(manner)
    ]
    return np.mean([each[0] - each[-1] for each in asks if each])


@pytest.mark.parametrize("manner", MANNERS)
def test_they_keep_to_their_floor_never_go_back_and_end_the_talks(manner):
    for person in sellers(manner):
        heard = answers(person, itertools.count(900, 15))
        asks = [each.terms["price"] for each in heard if each.kind == "offer"]
        assert asks == sorted(asks, reverse=True)
        assert min(asks, default=1000) >= 1000
        assert len(heard) <= 11
        assert heard == answers(person, itertools.count(900, 15))


def test_the_manners_differ_as_their_names_say():
    still, moving = [900] * 5, [790, 840, 890, 940, 990]
    assert conceded("firm", moving) < conceded("dripper", moving) / 3
    assert conceded("reciprocator", still) < conceded("reciprocator", moving) / 2


def test_an_insulting_offer_drives_more_of_them_away():
    left = [
        sum(answers(person, [bid])[0].kind == "walk away" for person in sellers("tapering", 300))
        for bid in (500, 990)
    ]
    assert left[0] > left[1] + 5


@pytest.mark.parametrize("name", ["laptops", "cartons"])
def test_of_several_packages_they_answer_the_one_that_suits_them(name):
    crowd = Crowd(haggler.load(name))
    worst = crowd.owner.outcome_at(1)
    for person in itertools.islice(crowd, 30):
        if wish := person.afresh().move().terms:
            assert person.move([worst, wish]) == ("accept", wish)


def test_the_shipped_tactics_beat_untrained_ones_within_both_sides_limits():
    drawn, weights = draw_markets(np.random.default_rng(0), 2000), shipped_weights()
    trained, untrained = (
        play(each, drawn, np.random.default_rng(1), False)[0] for each in (weights, 0 * weights)
    )
    made = trained > -np.inf
    assert (trained[made] >= 0).all()
    assert (trained <= drawn.rooms["most"].max(axis=1) + 1e-9)[drawn.markets["worst"] < -1].all()
    assert trained.clip(0).mean() > 1.3 * untrained.clip(0).mean()


def test_training_writes_weights_that_play(tmp_path):
    pytest.importorskip("torch")
    from safetensors.numpy import load_file

    from haggler.learning.closer import Settings, train

    train(Settings(iterations=30, markets=500, batch=512), tmp_path / "closer.safetensors")
    drawn, weights = (
        draw_markets(np.random.default_rng(0), 1000),
        load_file(tmp_path / "closer.safetensors")["weights"],
    )
    assert (play(weights, drawn, np.random.default_rng(1), False)[0] >= 0).mean() > 0.6
