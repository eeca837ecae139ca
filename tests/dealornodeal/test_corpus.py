import functools
import hashlib
import http.server
import itertools
import json
import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("torch")

import haggler
from haggler.dealornodeal import Game, corpus, read_corpus, summarise, train
from haggler.dealornodeal.games import distinct
from haggler.dealornodeal.words import Vocabulary, join_words, split_words


def triples(least, most):
    return st.tuples(*[st.integers(least, most)] * 3)


@given(triples(1, 3), triples(0, 6), triples(0, 6))
def test_scores_and_the_frontier_match_brute_force(counts, values, partner_values):
    game = Game(counts, values, partner_values)
    points = {
        split: (
            sum(n * v for n, v in zip(split, values, strict=True)),
            sum(n * v for n, v in zip(game.rest(split), partner_values, strict=True)),
        )
        for split in itertools.product(*(range(count + 1) for count in counts))
    }
    for split, (own, other) in points.items():
        beaten = any(a >= own and b >= other and a + b > own + other for a, b in points.values())
        assert game.score(split) == (own, other, not beaten)


def test_a_game_is_a_scenario_that_other_agents_can_play():
    game = Game([2, 3, 1], [2, 0, 6], [1, 2, 2])
    result = haggler.negotiate(game.scenario, ["linear", "linear"])
    assert result.utilities["agent"] * 10 == pytest.approx(game.score((*result.deal.values(),)).own)
    with pytest.raises(haggler.InputError, match="counts must be 3 whole numbers from 1"):
        Game((2, 0, 1), (2, 0, 6), (1, 2, 2))


def test_the_published_counts(shared):
    read = read_corpus(shared / "data/dialogue/dealornodeal")
    words = Vocabulary.of(read.train)
    assert len(words.words) == 463
    assert sum(len(words.transcript(each)) for each in read.validation) == 61_609
    assert sum(len(words.transcript(each)) for each in read.test) == 57_638
    tested = {each.game for each in read.test}
    assert len(distinct(tested)) == 200
    assert not any({game, game.swapped} & tested for game in read.practice)
    assert summarise(read.validation)["pareto"] == pytest.approx(0.77, abs=0.05)


def test_casino_scores_match_its_own_and_it_trains(shared, tmp_path):
    records = json.loads((shared / "data/dialogue/casino/casino_valid.json").read_text())[:3]
    for name in ("train", "valid"):
        (tmp_path / f"casino_{name}.json").write_text(json.dumps(records))
    people = [person for each in records for person in each["participant_info"].values()]
    for dialogue, person in zip(read_corpus(tmp_path).train, people, strict=True):
        assert not dialogue.split or dialogue.score.own == person["outcomes"]["points_scored"]
    result = train(tmp_path, tmp_path / "models", epochs=4, width=16)
    assert result["validation"]["perplexity"] < result["words"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("[\n{", "line 2"), ("{}", "a list of dialogues"), ("[{}]", "dialogue 1: .*participant_info")],
)
def test_malformed_casino(tmp_path, text, message):
    (tmp_path / "casino_train.json").write_text(text)
    with pytest.raises(haggler.InputError, match=message):
        read_corpus(tmp_path)


@pytest.fixture
def small(data, tmp_path):
    for path in data.iterdir():
        (tmp_path / path.name).write_text("\n".join(path.read_text().splitlines()[:20]))
    return tmp_path


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</output>", "", "no <output>"),
        ("<input> ", "<input> 1 ", "count and a value for each of 2 items"),
        ("<input> ", "<input> 1", "different counts"),
        ("<selection>", "bye", "must end with"),
        ("THEM:", "YOU:", "in turn"),
        ("<output> ", "<output> item0=9 ", "share out every item"),
        ("<eos>", "on " * 2000 + "<eos>", "more than 2,000 words"),
    ],
    ids=lambda text: text[:12],
)
def test_a_malformed_line_is_named_by_number(small, old, new, message):
    lines = (small / "val.txt").read_text().splitlines()
    lines[6] = lines[6].replace(old, new)
    (small / "val.txt").write_text("\n" + "\n".join(lines))
    with pytest.raises(haggler.InputError, match=f"val.txt, line 8: .*{message}.*Mend or remove"):
        read_corpus(small)


def test_files_as_windows_saves_them(small):
    clean = read_corpus(small)
    for path in small.glob("*.txt"):
        path.write_bytes(path.read_text().replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    assert read_corpus(small) == clean


def test_download_states_the_licence_and_checks_sums(small, monkeypatch, caplog):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=small)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}"

        def serve(files):
            monkeypatch.setattr(corpus, "DOWNLOAD", replace(corpus.DOWNLOAD, files=files))

        try:
            serve({f"{root}/train.txt": "0" * 64})
            with pytest.raises(haggler.InputError, match=r"checksum.*--data"):
                train()
            serve({f"{root}/gone.txt": "0" * 64})
            with pytest.raises(haggler.InputError, match=r"404.*--data"):
                train()
            serve(
                {
                    f"{root}/{path.name}": hashlib.sha256(path.read_bytes()).hexdigest()
                    for path in small.glob("*.txt")
                }
            )
            assert train(epochs=1, width=16)["model"].startswith(str(small / "cache"))
        finally:
            server.shutdown()
    assert "non-commercial" in caplog.text


def test_typed_text_becomes_the_corpus_words_and_back():
    words = split_words("I’d like 2 Hats, OK?")
    assert words == ("i'd", "like", "2", "hats", ",", "ok", "?")
    assert join_words(words) == "I'd like 2 hats, ok?"
