import pytest

import haggler

BIKE = """
name: Used bike
rounds: 20
issues:
  price: {from: 100, to: 300, step: 5, unit: USD}
parties:
  seller:
    wants:
      price: {weight: 1, prefer: high, limit: 163}
    walk_away: 0.25
"""


@pytest.fixture(scope="session")
def laptops():
    return haggler.load("laptops")


@pytest.fixture(scope="session")
def bike():
    """A mandate: one party, one issue."""
    return haggler.loads(BIKE)


@pytest.fixture(scope="session")
def scenarios(bike):
    names = ("laptops", "salary", "freight", "festival", "steel")
    return [*map(haggler.load, names), bike, haggler.generate(3, reservation=0.4, rounds=6)]


@pytest.fixture
def talk(laptops):
    # An agent with no learned weights, so that its play never changes.
    talk = haggler.Conversation(laptops, "buyer", agent="boulware")
    talk.open()
    return talk
