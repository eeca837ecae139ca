"""What must hold of the pages' source, with no browser."""

import re
from pathlib import Path

import haggler

SCRIPTS = Path(haggler.__file__).parent / "web" / "static" / "js"
SOURCE = "".join(path.read_text(encoding="utf-8") for path in SCRIPTS.rglob("*.js"))


def test_every_text_has_a_chinese_translation_with_the_same_gaps():
    chinese = (SCRIPTS / "common" / "chinese.js").read_text(encoding="utf-8")
    pairs = re.findall(r'"([^"]+)":\s+"([^"]+)"', chinese)
    assert sorted(english for english, _ in pairs) == sorted(
        set(re.findall(r'\bt\(\s*"([^"]+)"', SOURCE))
    )
    for english, translated in pairs:
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", translated))


def test_no_script_turns_text_into_markup():
    assert not re.findall(r"(?:inner|outer|Adjacent)HTML|document\.write|DOMParser|eval\(", SOURCE)


def test_a_browser_keeps_its_copy_of_a_script(server):
    address = f"{server.url}/static/js/room/main.js"
    first = server.owner.get(address)
    assert first.headers["content-type"].startswith("text/javascript")
    again = server.owner.get(address, headers={"If-None-Match": first.headers["etag"]})
    assert again.status_code == 304
    assert server.owner.get(f"{server.url}/static/page.html").status_code == 404
