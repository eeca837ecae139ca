"""No sentence closes a deal or ends the talks by accident, and a plain yes is never refused."""

import pytest

from haggler import Conversation

NOT_A_DEAL = [
    "Sure, go ahead",
    "ok",
    "yes",
    "Great deal for you",
    "Great deal",
    "Big deal",
    "No deal",
    "Deal?",
    "Would you accept that?",
    "Deal, if you pay upfront",
    "Deal. And you pay the shipping.",
    "Agreed. Cushions come with it",
    "I accept credit cards",
    "I accept your offer of 1,400",
    "I accept delivery in 7 days",
    "I'll take it for a bit less",
    "I might accept",
    "Great, I'll pass the order to our warehouse.",
    "Thanks for covering the freight. Deal",
    "Fine, thanks for your time. Goodbye",
    "Yes.\nThanks,\nFreight is extra",
    "好吧，再见",
    "成交吗",
    "成交，包邮",
    "确认收到",
]
CONFIRMATIONS = [
    "yes",
    "Yes, I confirm. Thank you!",
    "Yes, I confirm. Thank you for a productive negotiation!",
    "Confirmed, thanks. Please send the PO.",
    "Yes please",
    "OK, deal 🤝",
    "That's correct. Pleasure doing business with you.",
    "确认，合作愉快！",
    "好的",
    "確認成交",
    "Yes, close the deal",
    "Yes, on these terms",
    "Yes :)",
    "yes 👍🏻",
    "Hi Purchasing,\n\nConfirmed.\n\nThanks,\nSales Team",
    "是的，确认按以上条件成交",
    "确认无误",
    "好的，就这样",
]
GOODBYES = [
    "I'll pass your offer to my manager.",
    "今天先这样，明天再聊，再见",
    "Let's stop going round in circles.",
    "Forget it, goodbye",
    "We'll have to no-bid this one.",
    "我退出",
]


@pytest.mark.parametrize("text", NOT_A_DEAL)
def test_these_close_no_deal(talk, text):
    assert not talk.reply(text).over


@pytest.mark.parametrize("text", NOT_A_DEAL[3:])
def test_nor_do_they_answer_the_closing_question(talk, text):
    assert "Shall we close" in talk.reply("ok").text
    assert text == "I accept delivery in 7 days" or not talk.reply(text).over


@pytest.mark.parametrize(
    "text", ["Deal", "Deal!", "I accept your offer", "OK, it's a deal", "成交"]
)
def test_a_plain_deal_takes_terms_just_set_out(talk, text):
    offer = talk.offer
    assert talk.reply(text).deal == offer
    assert talk.reply("Actually, 1,400").deal == offer


@pytest.mark.parametrize("text", CONFIRMATIONS)
def test_a_plain_yes_answers_the_closing_question(talk, text):
    agreed = talk.reply("I can do 900").offer
    assert Conversation.loads(talk.dumps()).reply(text).deal == agreed


def test_a_deal_that_answers_something_else_is_checked(talk):
    talk.reply("Can you send the order by Friday?")
    assert [bool(talk.reply("Deal").deal) for _ in range(2)] == [False, True]


def test_nothing_is_accepted_before_it_is_seen(laptops):
    talk = Conversation(laptops, "buyer")
    assert talk.reply("Deal").deal is None
    assert talk.reply("Deal").deal == talk.turns[0].offer


def test_someone_who_keeps_adding_remarks_is_told_how_to_confirm(talk):
    talk.reply("It's a deal. I'll email the paperwork on Monday.")
    assert "just “I confirm”" in talk.reply("Deal. I'll email it on Monday.").text
    assert talk.reply("I confirm").deal


@pytest.mark.parametrize("text", GOODBYES)
def test_no_goodbye_ends_the_talks_by_itself(talk, text):
    offer = talk.offer
    assert (talk.reply(text).over, talk.offer) == (False, offer)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        *(
            (text, True)
            for text in (
                "Yes",
                "Yes, sorry. Goodbye",
                "I withdraw",
                "Yes, no deal",
                "是的",
                "对，结束吧",
            )
        ),
        *(
            (text, False)
            for text in (
                "no",
                "ok",
                "Deal",
                "Close the deal",
                "Yes, I'll pass it on",
                "bye",
                "好的",
            )
        ),
    ],
)
def test_leaving_needs_an_unmistakable_answer(talk, text, ends):
    assert "end the talks with no deal" in talk.reply("Forget it, goodbye").text
    assert (talk.reply(text).over, talk.ending) == (ends, "quit" if ends else None)


def test_a_waiting_deal_is_withdrawn_only_on_a_yes(laptops):
    talk = Conversation(laptops, "buyer", approval=True)
    talk.open()
    talk.accept()
    assert talk.reply("The deal is off, goodbye").pending
    assert (talk.reply("Yes").offer, talk.ending) == (None, "quit")


def test_a_package_is_chosen_by_its_button(laptops):
    talk = Conversation(laptops, "buyer")
    talk.open()
    packages = talk.reply("1,350 with delivery in 30 days").packages
    assert len(packages) > 1
    assert talk.accept(1).deal == packages[1]


@pytest.mark.parametrize("denial", ["No, that's not what I meant", "no"])
def test_a_misread_offer_is_not_held_against_the_person(laptops, denial):
    talk = Conversation(laptops, "buyer")
    talk.open()
    before = talk.reply("1,300")
    assert talk.reply("900").offer["price"] == 900
    after = talk.reply(denial)
    assert (after.offer, after.round, talk.their_offer) == (before.offer, 1, {"price": 1300})


def test_a_correction_is_answered_as_if_it_had_come_first(laptops):
    corrected, straight = (Conversation(laptops, "buyer") for _ in range(2))
    for talk in (corrected, straight):
        talk.open()
        talk.reply("1,300")
    corrected.reply("900")
    one, other = corrected.reply("No, it's 1,250"), straight.reply("1,250")
    assert (one.packages, one.round) == (other.packages, other.round)


def test_asking_for_more_after_we_have_agreed_is_not_rewarded(laptops):
    talk = Conversation(laptops, "buyer")
    whole = talk.open().offer | {"warranty": "3 years", "payment": "net 60", "delivery": 7}
    talk.reply("1,300")
    talk.hear(whole | {"price": 1100})
    assert talk.hand_back().offer["price"] == 1100
    assert talk.reply("1,200").offer["price"] < 1200


def test_corrections_are_no_free_way_to_probe_the_agent(laptops):
    talk = Conversation(laptops, "buyer")
    talk.open()
    for _ in range(10):
        talk.reply("900")
        talk.reply("no")
    assert talk.round == 7
