import json
import re

import pytest
import typer

from haggler.cli import app
from haggler.scenarios import examples
from haggler.scenarios.loading import example_path


def leaves(command):
    children = getattr(command, "commands", {}).values()
    return [leaf for child in children for leaf in leaves(child)] or [command]


def test_every_command_has_an_example_in_its_help():
    for command in leaves(typer.main.get_command(app)):
        assert re.search(r"Example.*haggler ", f"{command.help} {command.epilog}", re.DOTALL), (
            command.name
        )


@pytest.mark.parametrize("name", examples())
def test_every_example_reaches_a_deal(run, name):
    result = json.loads(run("negotiate", name, "--json").stdout)
    assert result["deal"] == result["offers"][-1]["terms"]
    assert min(result["gains"].values()) >= 0


def test_from_init_to_a_deal_and_never_overwriting(run):
    assert run("init", "mine.yaml").returncode == 0
    assert "already exists" in run("init", "mine.yaml").stderr
    inspected = json.loads(run("inspect", "mine.yaml", "--json").stdout)
    assert (inspected["outcomes"], inspected["exact"]) == (21 * 5 * 3 * 2, True)
    assert inspected["nash"] in inspected["frontier"]
    assert re.search(
        r"Deal in round.*price: \d+ USD.*on the table",
        run("negotiate", "mine.yaml").stdout,
        re.DOTALL,
    )


def test_bad_input_exits_with_2_and_one_message(run, tmp_path):
    (tmp_path / "bad.yaml").write_text("issues: {price: [1, 2]}\nparteis: {}")
    done = run("negotiate", "bad.yaml", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert (
        done.stderr
        == "Error: bad.yaml, line 2: A scenario has no setting 'parteis'. Did you mean 'parties'?\n"
    )


def test_a_users_agent_cannot_disturb_the_json(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n    def accepts(self, offer, view): return False\n"
        "    def propose(self, view): print('hello'); return view.outcome_at(0.4)\n"
    )
    result = json.loads(
        run("negotiate", "laptops", "--agents", "mine.py:Mine,linear", "--json").stdout
    )
    assert result["agents"]["buyer"] == "Mine"


@pytest.mark.parametrize("command", ["negotiate", "rehearse"])
def test_pages_are_offline_and_names_stay_text(run, tmp_path, command):
    text = (
        example_path("laptops")
        .read_text()
        .replace("buyer", "<script>x</script>[bold]")
        .replace("upfront", "<img>")
    )
    (tmp_path / "odd.yaml").write_text(text)
    assert "<script>x</script>[bold]" in run(command, "odd.yaml", "--report", "page.html").stdout
    page = (tmp_path / "page.html").read_text()
    assert page.count("<svg") >= 3
    assert not re.search(r"<script|<img|(src|href)=", page)
