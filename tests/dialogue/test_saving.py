import json
from pathlib import Path

import pytest

from haggler import Conversation, InputError
from haggler.dialogue import conversation

SCRIPT = ["hi", "1,350, 30 days", "€5", "一千二百八", "no", "900", "no", "1,200, net 30", "why?"]
SCRIPT += ["1,100", "deal", "deal"]

# Written by release 0.1.0, each in the state that its name gives.
HERE = Path(__file__).parent
NAMES = ["queried", "agreed", "pending", "declined", "overheard", "deal", "deadline"]
FORMAT_2 = dict(zip(NAMES, (HERE / "saved_format_2.jsonl").read_text().splitlines(), strict=True))
FORMAT_1 = (HERE / "saved_format_1.json").read_text()


@pytest.mark.parametrize("agent", ["closer", "haggler", "random", "time(exponent=2)+frequency"])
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


def test_a_second_chat_cannot_erase_a_deal_and_nobody_else_can_read_the_file(talk, tmp_path):
    talk.save(path := tmp_path / "talk.json")
    other = Conversation.load(path)
    deal = talk.reply("Deal").deal
    talk.save(path)
    other.reply("1,300")
    with pytest.raises(InputError, match="another chat"):
        other.save(path)
    assert Conversation.load(path).deal == deal
    assert path.stat().st_mode & 0o077 == 0


def proposals(saved):
    return [event for event in saved["events"] if event["kind"] == "proposed"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(format=4), "up to format 3"),
        (lambda saved: saved.update(agent="os:system"), "no bidding part"),
        (lambda saved: saved.update(agent=None), "Give that agent again"),
        (lambda saved: saved["setup"].update(seed="x"), "seed is damaged"),
        (lambda saved: saved["events"].pop(0), "damaged"),
        (lambda saved: saved["events"].append({"kind": "chose", "package": 9}), "damaged"),
        (lambda saved: proposals(saved)[-1]["packages"][0].update(price=1400), "past its limit"),
        (lambda saved: saved.clear(), "not a saved conversation"),
    ],
)
def test_a_damaged_file_is_refused(talk, damage, message):
    talk.reply("1,300")
    saved = json.loads(talk.dumps())
    damage(saved)
    with pytest.raises(InputError, match=f"cannot be resumed.*{message}"):
        Conversation.loads(json.dumps(saved))


def test_a_snapshot_stays_small_and_counts_every_message(talk, laptops, monkeypatch):
    monkeypatch.setattr(conversation, "MOST_MESSAGES", 50)
    sizes = []
    while not talk.reply("hello").over:
        sizes.append(len(talk.snapshot()))
        talk = Conversation.restore(laptops, talk.snapshot())
    assert (len(sizes), max(sizes) < 1.1 * min(sizes)) == (49, True)
    with pytest.raises(InputError, match="snapshot"):
        Conversation.loads(talk.snapshot())


@pytest.mark.parametrize("text", [FORMAT_1, *FORMAT_2.values()], ids=["format 1", *NAMES])
def test_an_older_conversation_opens_whole(text):
    old = json.loads(text)
    talk = Conversation.loads(Conversation.loads(text).dumps())
    kept = ("text", "offer", "deal", "round", "message")
    assert [[getattr(turn, name) for name in kept] for turn in talk.turns] == [
        [turn[name] for name in kept] for turn in old["thread"]["turns"]
    ]
    ledger = old["ledger"]
    assert (talk.offer, talk.ending) == (ledger["standing"], ledger["ending"])
    assert (talk.round, talk.pending) == (len(ledger["offers"]) // 2, ledger.get("pending", False))


def test_older_conversations_go_on_from_where_they_were():
    talks = {name: Conversation.loads(text) for name, text in FORMAT_2.items()}
    assert talks["queried"].reply("$1,290").reading.terms == {"price": 1290, "delivery": 21}
    assert talks["agreed"].reply("yes").deal["price"] == 950
    assert talks["pending"].approve().deal["price"] == 970
    declined = talks["pending"].deal
    assert talks["declined"].propose(declined).offer != declined
    assert talks["overheard"].hand_back().reading.terms["price"] == 1100
    assert talks["deadline"].reopen().offer
    oldest = Conversation.loads(FORMAT_1)
    oldest.reply("1,000")
    assert oldest.accept().deal
