"""How the agent for people does, through `haggler.Conversation` with only a limit given.

python benchmarks/people.py [manners] [tenders] [stances] [secrecy] [rehearsal] [speed]
"""

import functools
import itertools
import math
import random
import sys
import time

import numpy as np
from held_back import AGREE, LEAVE, SELLERS
from measure import duration, heading, row

import haggler
from haggler.agents.position import Bid, Position
from haggler.people import Crowd
from haggler.play.bargainer import Bargainer

LOW, HIGH = 500, 1500
TALKS = 200
SCRIPTS = {
    "Repeats 1,500": [1500] * 10,
    "Drips by 10": range(1500, 1400, -10),
    "Drips by 50, into the limits": range(1500, 1000, -50),
    "Tapers to 1,190, into the limits": [1500, 1350, 1270, 1230, 1210, 1200, 1195, *[1190] * 3],
}


@functools.cache
def mandate(limit, rounds=10):
    return haggler.loads(
        f"rounds: {rounds}\nissues: {{price: {{from: {LOW}, to: {HIGH}, step: 1, unit: USD}}}}\n"
        f"parties: {{buyer: {{wants: {{price: {{prefer: low, limit: {limit}}}}}}}}}"
    )


class Room:
    """`price` is that of the deal, or of the seller's live offer within the limit."""

    def __init__(self, limit, floor, seller, rounds, rng, **options):
        self.talk = haggler.Conversation(
            mandate(limit, rounds), seed=rng.getrandbits(31), **options
        )
        self.limit, self.seller, self.price = limit, seller(floor, rounds, rng), None
        next(self.seller)

    def step(self):
        talk = self.talk
        talk.open()
        answer = self.seller.send(talk.offer["price"]) if talk.offer else LEAVE
        if answer not in (AGREE, LEAVE):
            ask = math.ceil(answer)
            self.price = ask if ask <= self.limit else None
            talk.reply(f"I can do {ask} USD.")
            answer = AGREE if talk.offer == {"price": ask} else None
        if answer and not talk.over:
            talk.accept() if answer == AGREE else talk.walk_away()
        if self.done:
            self.price = talk.offer and talk.offer["price"]

    @property
    def done(self):
        """A deal that a rival's offer beats is left pending."""
        return self.talk.over or self.talk.pending


def against(seller, rounds=10, talks=TALKS, **options):
    """The mean share of the gap between the two limits, and the rate of deals."""
    results = []
    for number in range(talks):
        rng = random.Random(f"{seller.__name__} {number}")
        limit, gap = rng.randint(1000, 1400), rng.randint(100, 400)
        room = Room(limit, limit - gap, seller, rounds, rng, **options)
        while not room.done:
            room.step()
        results.append(((limit - room.price) / gap, 1) if room.price else (0, 0))
    return np.mean(results, axis=0)


def manners():
    cases = {
        "`closer`": {},
        "`closer`, told of 100 rounds": {"rounds": 100},
        "`haggler`": {"agent": "haggler"},
        "`linear`": {"agent": "linear"},
    }
    heading("Seller", *cases)
    results = np.array([[against(seller, **case) for case in cases.values()] for seller in SELLERS])
    names = [*(seller.__name__.replace("_", " ").capitalize() for seller in SELLERS), "**Mean**"]
    for name, cells in zip(names, [*results, results.mean(axis=0)], strict=True):
        row(name, *(f"{share:.2f}, {deals:.0%}" for share, deals in cells))


def tender(number, in_turn, competing):
    rng = random.Random(f"tender {number}")
    limit = rng.randint(1100, 1400)
    floors = [limit - rng.randint(100, 400) for _ in range(3)]
    rooms = [Room(limit, floor, rng.choice(SELLERS), 10, rng) for floor in floors]
    buyer = mandate(limit).parties["buyer"]

    def best(others):
        return max(
            (buyer.utility({"price": each.price}) for each in others if each.price), default=None
        )

    while waiting := [room for room in rooms if not room.done]:
        for room in waiting if in_turn else waiting[:1]:
            others = [each for each in rooms if each is not room]
            ended = [each for each in others if each.done]
            if competing:
                room.talk.compete(best(others), best(ended), len(others) - len(ended))
            room.step()
    cheapest, second, _ = sorted(floors)
    price = min((room.price for room in rooms if room.price), default=limit)
    return (limit - price) / (limit - cheapest), (limit - second) / (limit - cheapest)


def tenders():
    heading("Three suppliers", "Share of the gain over the cheapest floor")
    for name, *case in (
        ("Rooms take turns", True, True),
        ("Rooms run one after another", False, True),
        ("Rooms ignore each other, and the best deal wins", False, False),
    ):
        ours, auction = np.mean([tender(number, *case) for number in range(3 * TALKS)], axis=0)
        row(name, f"{ours:.2f}")
    row("A reverse auction, which ends at the second floor", f"{auction:.2f}")


def stances():
    heading("Stance", "Share where there is a deal", "Deals", "Share over all talks")
    for stance in ("firm", "neutral", "warm"):
        share, deals = np.mean([against(seller, stance=stance) for seller in SELLERS], axis=0)
        row(stance, f"{share / deals:.2f}", f"{deals:.0%}", f"{share:.2f}")


def offers_under(script, limit, seed):
    """The agent's own offers. The last stands in for any that an early deal cut off."""
    talk = haggler.Conversation(mandate(limit), seed=seed)
    offers = [talk.open().offer["price"]]
    for ask in script:
        turn = talk.reply(f"I can do {ask} USD.")
        if not turn.offer or turn.offer["price"] == ask:
            break
        offers.append(turn.offer["price"])
    return offers + offers[-1:] * (len(script) - len(offers))


def secrecy():
    from sklearn.ensemble import HistGradientBoostingRegressor
    from sklearn.model_selection import cross_val_predict
    from sklearn.neighbors import KNeighborsRegressor

    heading("Script", "Error, with many seeds", "With seed 0 alone", "Nearest offer to the limit")
    limits = np.random.default_rng(0).integers(700, 1401, 1000)
    guessers = HistGradientBoostingRegressor(loss="absolute_error"), KNeighborsRegressor()
    for name, script in SCRIPTS.items():
        errors, nearest = [], []
        for seeds in (itertools.count(), itertools.repeat(0)):
            offers = np.array(list(map(functools.partial(offers_under, script), limits, seeds)))
            guesses = (cross_val_predict(each, offers, limits, cv=3) for each in guessers)
            errors.append(min(np.abs(guess - limits).mean() for guess in guesses))
            nearest.append((limits - offers.max(axis=1)).min())
        row(name, *(f"{each / (HIGH - LOW):.1%}" for each in (*errors, min(nearest))))


def converse(scenario, person, seed):
    talk = haggler.Conversation(scenario, seed=seed)
    talk.open()
    while not talk.over:
        kind, terms = person.move(talk.packages)
        if kind == "offer":
            talk.propose(terms)
        if kind == "walk away":
            talk.walk_away()
        elif terms in talk.packages and not talk.over:
            talk.accept(talk.packages.index(terms))
    return talk.deal


def rehearsal():
    heading("Mandate", "Deals in the rehearsal", "In conversations, with other seeds")
    mandates = {name: haggler.load(name) for name in ("laptops", "salary", "cartons")}
    for name, scenario in (mandates | {"One price": mandate(900)}).items():
        forecast = haggler.rehearse(scenario)
        people = itertools.islice(Crowd(scenario), forecast.counterparts)
        deals = [converse(scenario, person, person.seed) is not None for person in people]
        row(name, f"{forecast.deal_rate:.1%}", f"{np.mean(deals):.1%}")


def speed():
    lines = ", ".join(f"{{item: part {at}, quantity: {at + 1}, limit: 10}}" for at in range(200))
    order = haggler.loads(f"currency: USD\nbuy: [{lines}]")
    heading("Mandate", "Rounds", "Median move", "Move at the last round", "After a restart")
    for name, scenario, rounds in (
        ("One price", mandate(1200), 500),
        ("laptops", haggler.load("laptops"), 500),
        ("200 lines", order, 10),
    ):
        party = next(iter(scenario.parties.values()))
        ask = Bid(False, {issue.name: issue.value(issue.grid[-1]) for issue in party.issues})
        fresh = functools.partial(Bargainer, party, "closer", haggler.Stance(), 0)
        bargainer, bids, times = fresh(), (), []
        for round in range(rounds + 1):
            bargainer = fresh() if round == rounds else bargainer
            start = time.process_time()
            offer = bargainer.move(Position(bids, round, 1000)).packages[0]
            times.append(time.process_time() - start)
            bids = (*bids, Bid(True, offer), ask)
        row(name, rounds, *map(duration, (np.median(times), *times[-2:])))


if __name__ == "__main__":
    for part in (manners, tenders, stances, secrecy, rehearsal, speed):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
