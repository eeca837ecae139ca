"""Sellers whom the agent for people was never trained on. They share no code with `haggler.people`.

A seller is a generator. It is sent each bid, and yields a price, AGREE or LEAVE. It is first sent
None if it opens.
"""

AGREE, LEAVE = "agree", "leave"


def _opening(floor, rng, low=0.2, high=0.45):
    return floor * (1 + rng.uniform(low, high))


def fixed_price(floor, rounds, rng):
    """Names an honest price, and gives up after saying it a few times."""
    price, bid = round(floor * rng.uniform(1, 1.06), -1) + 10, (yield)
    for _ in range(rng.randint(3, 7)):
        bid = yield AGREE if bid and bid >= price else price
    yield AGREE if bid >= price else LEAVE


def mirror(floor, rounds, rng):
    """Moves exactly as far as the buyer did, and leaves after two rounds with no move."""
    bid = yield
    ask, before, idle = _opening(floor, rng), None, 0
    while idle < 2:
        if before:
            ask = max(floor, ask - (bid - before))
            idle = idle + 1 if bid <= before else 0
        before, bid = bid, (yield AGREE if bid and bid >= ask else ask)
    yield LEAVE


def halfway(floor, rounds, rng):
    """Offers to meet in the middle, and takes a bid that is within 3% of its ask."""
    ask, bid = _opening(floor, rng), (yield)
    for turn in range(rng.randint(5, 10)):
        ask = max(floor * 1.02, (ask + bid) / 2) if turn else ask
        bid = yield AGREE if bid and bid >= max(floor, 0.97 * ask) else ask
    yield AGREE if bid >= floor else LEAVE


def theatre(floor, rounds, rng):
    """An extreme anchor, one large drop and a false last word. In the end it takes any profit."""
    bid = yield
    asks = [_opening(floor, rng, 0.5, 0.8), *[_opening(floor, rng, 0.1, 0.3)] * rng.randint(4, 7)]
    for ask in asks:
        bid = yield AGREE if bid and bid >= ask else ask
    yield AGREE if bid >= floor * 1.02 else LEAVE


def salami(floor, rounds, rng):
    """Comes down by the same small amount whatever the buyer does, until the rounds end."""
    ask, bid = _opening(floor, rng), (yield)
    cut = (ask - floor) / rng.uniform(6, 14)
    while True:
        bid = yield AGREE if bid and bid >= ask else ask
        ask = max(floor, ask - cut)


def proud(floor, rounds, rng):
    """Concedes in shrinking steps, but leaves at its second insult: a low or a repeated bid."""
    ask, bid, before, insults = _opening(floor, rng), (yield), None, 0
    lowest = floor * rng.uniform(0.65, 0.85)
    for _ in range(12):
        insults += bool(bid) and (bid < lowest or bid == before)
        if insults > 1:
            break
        before, bid = bid, (yield AGREE if bid and bid >= max(floor, ask * 0.98) else ask)
        ask = floor + 0.7 * (ask - floor)
    yield LEAVE


def hurried(floor, rounds, rng):
    """Wants it done in three to five rounds."""
    start, bid, turns = _opening(floor, rng, 0.1, 0.3), (yield), rng.randint(3, 5)
    for turn in range(turns):
        ask = start - (start - floor) * 0.8 * turn / (turns - 1)
        bid = yield AGREE if bid and bid >= ask else ask
    yield AGREE if bid >= floor else LEAVE


def brinkman(floor, rounds, rng):
    """Barely moves until its own deadline is near."""
    start, bid, turns = _opening(floor, rng), (yield), min(rounds, rng.randint(8, 16))
    for turn in range(1, turns + 1):
        ask = start - (start - floor) * (turn / turns) ** 4
        bid = yield AGREE if bid and bid >= ask else ask
    yield LEAVE


SELLERS = (fixed_price, mirror, halfway, theatre, salami, proud, hurried, brinkman)
