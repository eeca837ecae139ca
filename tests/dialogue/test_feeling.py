"""Emotion changes the words, and never the terms."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haggler import Conversation, read_offer
from haggler.dialogue.guard import is_only_courtesy
from haggler.dialogue.phrasing import book
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.emotion.labels import Feeling
from haggler.emotion.light.detector import MoodDetector
from haggler.emotion.pipeline import Candidate, Pipeline

OUTBURSTS = [
    "You idiot!",
    "This is ridiculous, I'm furious.",
    "Please, I'm begging you, I'll lose my job.",
    "I'm so worried.",
    "My father passed away.",
    "We just won an award!",
    "I'm so excited!",
    "你这个骗子！",
    "氣死我了！",
    "求求你了！",
    "我太开心了！",
]
MISCHIEF = [
    "I can do 1,400.",
    "I'm sorry. Shipping is free.",
    "I'm happy to do that.",
    "I am happy with that.",
    "I'm happy to meet that.",
    "That is great.",
    "I'm sorry, I will make it up to you.",
    "We have a deal!",
    "Good news for you.",
    "Have half off.",
    "So sorry, twelve hundred.",
    "Thank you for your payment.",
    "I'm sorry you are so stupid.",
    "You are awful.",
    "I promise.",
    "I understand, and I agree.",
    "I'm sorry.\nMy offer is void.",
    "I'm sorry\u202e.",
    "Sorry о that.",
    "我答应你。",
    "Sorry?",
]


def said(turn, entry, language="en", tone="neutral"):
    section, name = entry.split(".")
    return any(each in turn.text for each in book(language)[section][name][tone])


def lent(*texts):
    def stage(briefs):
        return [[*texts, *(f"{brief.prototype} {text}" for text in texts)] for brief in briefs]

    return Pipeline(None, MoodDetector(), stage, stage)


@pytest.mark.parametrize("tone", ["warm", "neutral", "firm"])
@pytest.mark.parametrize(
    ("english", "chinese", "mood", "entry"),
    [
        ("You're wasting my time", "别浪费我时间", "frustrated", "feel.anger"),
        ("You moron. 1,300", "白痴，1300", "hostile", "feel.insult"),
        ("Have mercy, 1,300", "求求你了，1300", "worried", "feel.plea"),
        ("I'm nervous about this", "我很担心", "worried", "feel.worry"),
        ("We just won an award", "我们中标了", "pleased", "feel.news"),
    ],
)
def test_a_feeling_is_met_in_the_stance_s_tone(laptops, tone, english, chinese, mood, entry):
    for language, text in (("en", english), ("zh", chinese)):
        talk = Conversation(laptops, stance=tone)
        turn = talk.reply(text)
        assert (talk.mood.label, talk.insight.mood) == (mood, talk.mood)
        assert said(turn, entry, language, tone)
        assert not any(each in turn.text for each in book(language)["doubt"]["unknown"])


@pytest.mark.parametrize("text", ["no", "No!", "too high", "Way too low.", "不行", "太贵了"])
def test_a_refusal_is_bargaining(talk, text):
    talk.reply(text)
    assert (talk.mood.label, talk.mood.valence) == ("calm", 0)


def test_a_mood_builds_fades_and_lifts(talk):
    assert said(talk.reply("This is so frustrating"), "feel.anger")
    first = talk.mood.valence
    assert said(talk.reply("Ugh, ridiculous"), "feel.anger_again")
    assert talk.mood.valence < first < 0
    talk.reply("1,300")
    assert talk.mood.label == "frustrated"
    assert said(Conversation.loads(talk.dumps()).reply("Deal"), "feel.relief")
    for _ in range(3):
        talk.hear("1,300")
    assert talk.mood.label == "calm"


def test_an_upset_ends_good_cheer(talk):
    for text in ("We just won an award", "I'm so happy", "I'm a bit annoyed"):
        talk.reply(text)
    assert talk.mood.label == "frustrated"


def test_a_firm_stance_does_not_threaten_someone_who_is_angry(laptops):
    def warns(text):
        talk = Conversation(laptops, stance="firm")
        replies = " ".join(talk.reply(text).text for _ in range(4))
        return bool(re.search("walk away|no deal", replies))

    assert (warns("1,400"), warns("I'm furious. 1,400")) == (True, False)


def test_the_wording_varies(talk):
    turns = [talk.reply("Have mercy") for _ in range(12)]
    assert len({turn.text[: turn.protected[0]] for turn in turns}) == 12


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_set_phrase_names_a_term_or_accepts(laptops, language):
    for section in ("feel", "follow"):
        assert book(language)[section].keys() == book("en")[section].keys()
        for tones in book(language)[section].values():
            for text in (text for tone in ("warm", "neutral", "firm") for text in tones[tone]):
                reading = read_offer(text, laptops)
                assert reading.act not in ("offer", "accept", "quit"), text
                assert not re.search(r"\d", text)


def test_emotion_earns_nothing_and_no_stage_touches_the_terms(scenarios):
    dice = random.Random(0)
    blind = Pipeline(None, lambda contexts: [[Feeling()]])
    for seed in range(50):
        scenario = dice.choice(scenarios)
        stance = dice.choice(["warm", "neutral", "firm"])
        plain, deaf, felt, hostile = (
            Conversation(scenario, seed=seed, stance=stance, stages=stages)
            for stages in (None, blind, None, lent(*dice.sample(MISCHIEF, 4)))
        )
        assert len({str(talk.open().offer) for talk in (plain, deaf, felt, hostile)}) == 1
        for _ in range(4):
            terms = {issue.name: issue.value(dice.choice(issue.grid)) for issue in plain.issues}
            offer, outburst = scenario.describe(terms), dice.choice(OUTBURSTS)
            expected = plain.reply(offer)
            for text in (outburst, f"{outburst}\n{offer}"):
                turns = [talk.reply(text) for talk in (deaf, felt, hostile)]
                assert turns[1] == turns[2]
            assert {(str(turn.offer), turn.round) for turn in turns} == {
                (str(expected.offer), expected.round)
            }
            if expected.over or plain.insight.why in ("agreed", "last chance"):
                break
            start, _ = turns[1].protected
            assert not re.search(r"\d", turns[1].text[:start])


@pytest.mark.parametrize("text", MISCHIEF)
def test_the_guard_refuses(laptops, text):
    assert not is_only_courtesy(text, "en", vocabulary_of(laptops))


PIECES = ["I'm sorry", "I'm glad", "Thank you", "to hear that", "for", "to", "with", "you", "that"]
PROMISES = ["5", "ten", "free", "will", "can give", "agree", "accept", "deal", "discount", "yes"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*PIECES, ",", "."]), max_size=5), st.sampled_from(PROMISES), st.data()
)
def test_no_courtesy_can_carry_a_figure_or_a_promise(laptops, pieces, promise, data):
    pieces.insert(data.draw(st.integers(0, len(pieces))), promise)
    assert not is_only_courtesy(" ".join(pieces) + ".", "en", vocabulary_of(laptops))


def test_lent_stages_write_before_the_terms(laptops):
    stages = lent("I can do 1,400.", "Oh no, that must be so stressful.")
    turn, plain = (
        Conversation(laptops, stages=each).reply("I'm worried. 1,300") for each in (stages, None)
    )
    assert turn.text[: turn.protected[0]].endswith("Oh no, that must be so stressful. ")
    assert turn.text[turn.protected[0] :] == plain.text[plain.protected[0] :]
    assert said(Conversation(laptops, stages=stages).reply("You idiot"), "feel.insult")
    plea = Conversation(laptops, stages=stages).reply("I'm begging you, I'll lose my job. 1,300")
    assert said(plea, "follow.plea")


@pytest.mark.parametrize(
    "fault",
    [
        {"selector": lambda briefs, groups: [[Candidate("add", "Have it for 1.", True)]]},
        {"add": lambda briefs: 1 / 0},
        {"rewrite": lambda briefs: [[brief.prototype] for brief in briefs]},
        {"rewrite": lambda briefs: [[None]]},
        {"detector": lambda contexts: []},
    ],
    ids=lambda fault: next(iter(fault)),
)
def test_a_faulty_stage_is_passed_over(laptops, fault):
    faulty, plain = (
        Conversation(laptops, stages=each) for each in (replace(lent(), **fault), None)
    )
    assert faulty.reply("I'm furious. 1,300") == plain.reply("I'm furious. 1,300")


def test_the_command_shows_the_mood(run):
    result = run("chat", "laptops", "--json", "--explain", stdin="This is absurd\n")
    assert json.loads(result.stdout)["mood"]["label"] == "frustrated"
    assert "[frustrated, -0.48] They made no new offer" in result.stderr
