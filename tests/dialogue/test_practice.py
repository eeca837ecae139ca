import json
from itertools import permutations

import pytest

import haggler
from haggler import Conversation, InputError
from haggler.dialogue.practice import Need, Practice
from haggler.scenarios.loading import examples


def test_the_brief_is_the_person_s_own(laptops):
    assert Practice(laptops, "buyer").brief[0] == Need("price", 60, "higher", "at least 1,000 USD")
    assert Practice(haggler.load("festival"), "council", "residents").person.name == "residents"


def test_the_better_deal_is_better_for_both(laptops, talk):
    talk.instruct({"price": 1100, "delivery": 21, "warranty": "none", "payment": "net 60"})
    talk.accept()
    debrief = Practice(laptops, "buyer").debrief(talk)
    assert debrief.score == round(100 * laptops.party("seller").utility(talk.deal), 1)
    for party in laptops.parties.values():
        assert party.allows(debrief.better_deal)
        assert party.utility(debrief.better_deal) > party.utility(talk.deal)


def test_a_deal_past_the_person_s_limit_is_pointed_out(laptops, talk):
    talk.reply("Deal")
    assert Practice(laptops, "buyer").debrief(talk).breaches == ["price"]


def test_a_deal_past_the_person_s_limit_scores_no_more_than_walking_away(laptops, talk):
    talk.instruct({"price": 990, "delivery": 30, "warranty": "none", "payment": "upfront"})
    talk.accept()
    debrief = Practice(laptops, "buyer").debrief(talk)
    assert (debrief.breaches, debrief.score) == (["price"], debrief.walk_away)


@pytest.mark.parametrize("name", examples())
def test_points_add_up_to_100_and_a_third_party_is_named(name):
    scenario = haggler.load(name)
    for agent, person in permutations(scenario.parties, 2):
        practice = Practice(scenario, agent, person)
        assert sum(need.weight for need in practice.brief) == 100
        assert {agent, person, *practice.left_out} == set(scenario.parties)


def test_with_no_deal_the_score_is_that_of_walking_away(laptops):
    debrief = Practice(laptops, "buyer").debrief(Conversation(laptops, "buyer"))
    assert (debrief.deal, debrief.score) == (None, 30)
    assert debrief.better_score > 30


def test_a_mandate_has_no_side_to_practise(bike):
    with pytest.raises(InputError, match="only one party"):
        Practice(bike, "seller")


def test_the_command_shows_a_brief_and_a_debrief(run):
    done = run(
        "chat",
        "laptops",
        "--for",
        "buyer",
        "--practice",
        "--stance",
        "firm",
        stdin="1,200\n\x1b[2J\nbye\n",
    )
    assert done.returncode == 0, done.stderr
    for expected in ("at least 1,000 USD", "deal", "Your score", "Both sides would have preferred"):
        assert expected in done.stdout
    assert "1,250" not in done.stdout
    assert "\x1b" not in done.stdout


def test_the_command_resumes_only_the_same_mandate(run):
    run("chat", "steel", "--save", "talk.json", stdin="四千二\n")
    result = json.loads(
        run("chat", "steel", "--save", "talk.json", "--json", stdin="成交\n").stdout
    )
    assert [turn["message"] for turn in result["turns"]] == [None, "四千二", "成交"]
    assert result["deal"] == result["turns"][1]["offer"]
    refused = run("chat", "steel", "--for", "卖方", "--save", "talk.json", stdin="")
    assert (refused.returncode, "another mandate" in refused.stderr) == (2, True)
