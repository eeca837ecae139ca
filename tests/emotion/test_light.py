from pathlib import Path

import pytest
import yaml

from haggler.dialogue.mood import label_of
from haggler.emotion.corpora import Comment, Corpora
from haggler.emotion.labels import Feeling, of_goemotions
from haggler.emotion.light.detector import MoodDetector
from haggler.emotion.light.words import WordModel, shipped, train_light
from haggler.errors import InputError

MESSAGES = yaml.safe_load(Path(__file__).with_name("messages.yaml").read_text("utf-8"))

read = MoodDetector().read


@pytest.mark.parametrize("mood", MESSAGES)
def test_messages_show_their_mood(mood):
    assert [text for text in MESSAGES[mood] if label_of(read(text)) != mood] == []


@pytest.mark.parametrize(
    ("slight", "plain", "strong", "denied"),
    [
        ("I'm a bit annoyed", "I'm annoyed", "I'm really annoyed", "I'm not at all annoyed"),
        ("我有点生气", "我生气了", "我非常生氣", "我一點也不生氣"),
    ],
)
def test_degree_and_negation(slight, plain, strong, denied):
    assert read(slight).confidence < read(plain).confidence < read(strong).confidence
    assert (read(strong).emotion, read(denied).emotion) == ("angry", "neutral")


@pytest.mark.parametrize(
    ("text", "nuance"),
    [
        ("Thanks for nothing, ＩＤＩＯＴ", "insult"),
        ("谢谢，you idiot", "insult"),
        ("I’m\nbegging you", "plea"),
        ("We just won the tender", "news"),
        ("多謝", "thanks"),
    ],
)
def test_nuances(text, nuance):
    assert read(text).nuance == nuance


def test_the_model_reads_what_no_cue_covers():
    cues_alone = MoodDetector(english=lambda contexts: [[Feeling()]])
    for text, emotion in (("I love this, so cool", "happy"), ("so sad, poor thing", "sad")):
        assert (cues_alone.read(text).emotion, read(text).emotion) == ("neutral", emotion)


def test_the_shipped_model_holds_its_accuracy(shared):
    texts, truth = of_goemotions(Corpora(shared / "data/emotion").goemotions("valid"))
    found = shipped()([texts])[0]
    assert sum(a.emotion == b for a, b in zip(found, truth, strict=True)) > 0.75 * len(texts)


class Tiny:
    def goemotions(self, split):
        rows = {"zork zork": "anger", "blip it": "joy", "the wug": "disapproval"}
        return [Comment(text, (label,)) for text, label in rows.items()] * 20


def test_a_trained_model_takes_the_shipped_one_s_place(tmp_path):
    assert WordModel.load(tmp_path) is shipped()
    path = Path(train_light(Tiny(), tmp_path)["file"])
    found = WordModel.load(tmp_path)([["zork", "blip", "wug"]])[0]
    assert [each.emotion for each in found] == ["angry", "happy", "neutral"]
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(InputError, match="damaged"):
        WordModel.load(tmp_path)
