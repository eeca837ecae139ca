import haggler

MANDATE = haggler.loads("""
rounds: 10
issues:
  Price: {from: 0.8, to: 1.6, unit: 元}
  deposit: {from: 0, to: 100, unit: "%"}
  Lead time: {from: 1, to: 10, unit: weeks}
parties:
  buyer:
    wants:
      Price: {weight: 30, prefer: low}
      deposit: {weight: 1, prefer: low, limit: 77}
      Lead time: {weight: 5, prefer: low}
""")


def test_a_counter_offer_does_not_mark_a_limit():
    reached = set()
    for seed in range(12):
        talk = haggler.Conversation(MANDATE, seed=seed)
        for price, deposit in [(1.6, 95), (1.5, 85), (1.45, 78), (1.4, 77)]:
            turn = talk.propose({"Price": price, "deposit": deposit, "Lead time": 10})
            assert turn.offer["Lead time"] % 1 == 0
            if turn.offer["Price"] != price:
                held = turn.offer["deposit"]
        reached.add(held)
    assert len(reached) > 4
    assert 50 < min(reached) <= max(reached) < 77


def test_terms_are_restated_as_people_say_them():
    assert haggler.read_offer("一块五一个", MANDATE).terms == {"Price": 1.5}
    assert "lead time of 4.3 weeks" in haggler.Conversation(MANDATE).reply("1.5 and a month").text
