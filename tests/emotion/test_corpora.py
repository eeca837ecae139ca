import io
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from haggler import InputError
from haggler.emotion.corpora import DOWNLOADS, Corpora, Dialogue, detokenise

DAILY = {
    "dialogues_test.txt": "Hello , Kim ! __eou__ I ’ m cross.Go away . __eou__\n",
    "dialogues_emotion_test.txt": "4 1 \n",
}
EMPATHETIC = (
    "conv_id,utterance_idx,context,prompt,speaker_idx,utterance,selfeval,tags\n"
    'hit:1,1,lonely,A move.,1,I moved_comma_ and " nobody calls.,5|5,\n'
    "hit:1,2,lonely,A move.,2,That is hard.,5|5,,Other|replies\n"
    "hit:2,1,nostalgic,A song.,1,I heard our song.,5|5,\n"
)


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return Corpora(folder)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_the_public_corpora_have_their_published_sizes(shared):
    corpora = Corpora(shared / "data/emotion")
    daily = corpora.dailydialog("train")
    assert len(daily) == 11_118
    assert [n for n, each in enumerate(daily, 1) if None in each.labels] == [7852]
    assert sum(len(each.turns) for each in corpora.dailydialog("test")) == 7740
    assert len(corpora.goemotions("test")) == 5427
    assert [len(each.references) for each in corpora.yelp("test")] == [4] * 1000
    assert sum(len(each.turns) for each in corpora.cped("valid")) == 11_137
    assert corpora.empatheticdialogues("test")[0].labels[:2] == ("sad", None)


def test_official_archives_download_on_request_with_their_licence(tmp_path, monkeypatch, caplog):
    inner = zipped({f"test/{name}": text for name, text in DAILY.items()})
    (whole := tmp_path / "whole").mkdir()
    (whole / "ijcnlp_dailydialog.zip").write_bytes(zipped({"ijcnlp_dailydialog/test.zip": inner}))
    for split in ("train", "validation", "test"):
        (tmp_path / f"{split}.zip").write_bytes(inner)
    write(tmp_path, {"test.csv": EMPATHETIC})
    with tarfile.open(tmp_path / "empatheticdialogues.tar.gz", "w:gz") as tar:
        tar.add(tmp_path / "test.csv", "empatheticdialogues/test.csv")
    monkeypatch.setenv("HAGGLER_CACHE", str(tmp_path / "cache"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name, source in DOWNLOADS.items():
            mock = f"http://127.0.0.1:{server.server_port}"
            files = {f"{mock}/{url.rpartition('/')[2]}": None for url in source.files}
            monkeypatch.setitem(DOWNLOADS, name, replace(source, files=files))
        with pytest.raises(InputError, match=r"--download.*CC BY-NC-SA"):
            Corpora().dailydialog("test")
        daily = Corpora(download=True).dailydialog("test")
        empathetic = Corpora(download=True).empatheticdialogues("test")
        with pytest.raises(InputError, match="answered 404"):
            Corpora(download=True).goemotions("test")
        server.shutdown()
    assert "CC BY-NC-SA 4.0" in caplog.text
    assert daily == [Dialogue(("Hello, Kim!", "I'm cross. Go away."), ("happy", "angry"))]
    assert daily == Corpora().dailydialog("test") == Corpora(whole).dailydialog("test")
    assert empathetic == [
        Dialogue(('I moved, and " nobody calls.', "That is hard."), ("sad", None)),
        Dialogue(("I heard our song.",), (None,)),
    ]


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    clean = write(tmp_path, DAILY).dailydialog("test")
    saved = {name: "\ufeff" + text.replace("\n", "\r\n\r\n") for name, text in DAILY.items()}
    assert write(tmp_path, saved).dailydialog("test") == clean


@pytest.mark.parametrize(
    ("corpus", "files", "message"),
    [
        (
            "dailydialog",
            DAILY | {"dialogues_emotion_test.txt": "4"},
            "line 1: 2 turns have 1 labels",
        ),
        ("dailydialog", DAILY | {"dialogues_emotion_test.txt": "4 9"}, "line 1: labels are"),
        ("dailydialog", DAILY | {"dialogues_emotion_test.txt": "4 1\n0"}, "line 2: 1 dialogues"),
        ("dailydialog", {"test.zip": "not a zip"}, "test.zip: this is damaged"),
        ("empatheticdialogues", {"test.csv": EMPATHETIC + "hit:3,1"}, "line 5: a row starts"),
        ("empatheticdialogues", {"test.jsonl": '{"emotion": 1}'}, "line 1: this is not JSON"),
        ("empatheticdialogues", {"test.jsonl": "\n"}, "the file is empty"),
        ("goemotions", {"emotions.txt": "joy", "test.tsv": "a\t0\nb\t1"}, "line 2: a text needs"),
        (
            "cped",
            {"test_split.csv": "Dialogue_ID,Utterance,Sentiment,TV_ID\n1,好,good,3"},
            "row 2: 'good'",
        ),
    ],
)
def test_a_malformed_line_is_named(tmp_path, corpus, files, message):
    with pytest.raises(InputError, match=message):
        getattr(write(tmp_path, files), corpus)("test")


def test_tokenised_text_is_put_back_as_people_type_it():
    assert detokenise("i wo n't pay $ 5 , it 's bad !") == "i won't pay $5, it's bad!"
