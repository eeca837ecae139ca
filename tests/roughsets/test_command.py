import json
import re
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest

from haggler.errors import InputError
from haggler.reports.decision import write_decision_report
from haggler.roughsets import DecisionTable, decide, summary
from haggler.tables import read_table


@pytest.fixture
def awards():
    """Past awards that went to cheap bids of some grade."""
    random = np.random.default_rng(1)
    frame = pl.DataFrame(
        {
            "grade": random.integers(3, size=200),
            "region": random.choice(["north", "south"], 200),
            "price": random.uniform(900, 1500, 200).round(2),
        }
    )
    won = (pl.col("grade") > 0) & (pl.col("price") < 1200)
    return frame.with_columns(award=pl.when(won).then(pl.lit("yes")).otherwise(pl.lit("no")))


def drawings(path):
    return [
        ElementTree.fromstring(svg) for svg in re.findall(r"(?s)<svg.*?</svg>", path.read_text())
    ]


def ribbons(drawing):
    return len(drawing.findall("{*}path"))


def test_the_example_prints_its_rules_and_writes_its_files(run, tmp_path):
    done = run("decide", "committee", "--rules", "rules.csv", "--report", "page.html")
    assert "If price is at most 2, then vote is reject." in done.stdout
    assert re.search(r"Harbour Parts +none +tie", done.stdout)
    assert read_table(tmp_path / "rules.csv").frame["rule"].str.starts_with("If ").all()
    assert list(map(ribbons, drawings(tmp_path / "page.html"))) == [32, 30]


def test_the_group_table_as_json(run, worked, tmp_path):
    frame, example = worked("group_table")
    frame.write_csv(tmp_path / "group.csv")
    result = json.loads(run("decide", "group.csv", "--certainty", "path", "--json").stdout)
    assert result["core"] == result["reduct"] == ["CA1", "CA2"]
    kept = [agent["id"] for agent in result["agents"] if agent["kept"]]
    assert kept == example["certainty"]["path"]["kept"]
    assert set(result["agents"][0]) >= {"id", "certainty", "strength", "coverage", "kept"}


def test_a_supplier_scorecard_with_votes_added_is_valid_input(run, tmp_path):
    run("suppliers", "orders", "--ratings", "ratings", "--out", "scorecard.csv")
    card = pl.read_csv(tmp_path / "scorecard.csv")
    votes = card.join(pl.DataFrame({"member": ["Finance", "Quality", "Sales"]}), how="cross")
    votes = votes.with_columns(vote=(pl.col("on time") >= 4) | (pl.col("member") == "Sales"))
    votes.write_csv(tmp_path / "votes.csv")
    result = decide(tmp_path / "votes.csv")
    assert result.roles.conditions == card.columns[1:]
    assert result.by_name.cases["decision"].to_list() == (card["on time"] >= 4).cast(str).to_list()
    assert result.network.agents["id"].is_unique().all()


@pytest.mark.parametrize("name", ["zoo", "breast-cancer", "lymphography", "soybean"])
def test_reading_a_public_table_changes_none_of_its_answers(shared, name):
    expected = json.loads((shared / "data/tables/expected.json").read_text())[name]
    result = decide(shared / f"data/tables/{name}.csv", minimum=True, all_reducts=True)
    assert result.core == expected["core"]
    assert len(result.reduct) == expected["min_reduct_size"]
    assert len(result.reducts) == expected["n_reducts"]


def test_names_and_ids_are_never_the_answer(awards):
    contrary = awards.head(10).with_columns(pl.col("award").replace({"yes": "no", "no": "yes"}))
    frame = pl.concat([awards, contrary]).with_row_index("line", 1)
    frame = frame.select(
        pl.format("Firm {}", pl.col("line") % 150).alias("who"),
        (pl.col("line") * 7919 % 10007).alias("Tender No."),
        pl.all(),
    )
    result = decide(frame, tolerance="auto")
    assert result.reduct == ["grade", "price"]
    assert decide(frame).roles.conditions == ["grade", "region", "price"]


def test_a_name_that_settles_the_other_columns_names_the_cases(awards):
    bids = awards.head(12).with_columns(offer=pl.format("Offer {}", pl.int_range(12)))
    result = decide(pl.concat([bids] * 3), "award")
    assert result.roles.case == "offer"
    assert result.by_name.cases.height == 12


def test_a_sheet_as_people_type_it_gives_the_same_result(awards, tmp_path):
    lines = [
        f"{grade};{region};{price:.2f} €;{award.upper() if at > 150 else award}".replace(".", ",")
        for at, (grade, region, price, award) in enumerate(awards.rows())
    ]
    text = "Awards 2024\n\ngrade;region;price;award\n" + "\n".join(lines)
    (tmp_path / "typed.csv").write_text(text, encoding="utf-16")
    typed, clean = decide(tmp_path / "typed.csv", "AWARD"), decide(awards)
    assert list(typed.network.rules) == list(clean.network.rules)
    assert typed.cuts.points == {"price": [1200]}
    cuts = next(section for section in summary.sections(typed, 5) if section.title == "Cuts")
    assert cuts.rows == [("price", "under 1200; 1200 or more")]


def test_weight_is_support_only_after_the_decision(awards):
    weighed = awards.with_columns(weight=2)
    assert decide(weighed).network.support == 400
    before = decide(weighed.select("weight", *awards.columns))
    assert before.network.support == 200
    assert "--support" in before.notes[0]


def test_a_weight_that_goes_with_the_voter_is_support_wherever_it_stands(tmp_path):
    result = typed(tmp_path, "member,weight,size,vote\nA,3,1,yes\nB,1,1,no\nA,3,2,no\nB,1,2,no\n")
    assert (result.roles.support, result.network.support) == ("weight", 8)


def test_abstentions_are_counted_and_have_no_say(awards):
    blank = awards.with_columns(pl.when(pl.int_range(200) > 1).then("award"))
    result = decide(blank)
    assert (result.network.support, result.network.agents.height) == (198, 200)
    assert result.notes == ["Rows with no decision or no support have no say: 2 (row 1, 2)."]


def test_an_exact_reduct_that_fits_noise_points_to_a_better_one(planted):
    frame, chosen = planted(5000, values=3, noise=0.05)
    assert f"--tolerance auto keeps {', '.join(chosen)}," in decide(frame).notes[0]


def test_the_drawing_of_a_large_table_stays_small(planted, tmp_path):
    frame, _ = planted(20_000, values=15, noise=0.1)
    write_decision_report(tmp_path / "page.html", decide(frame, tolerance="auto"))
    before, after = drawings(tmp_path / "page.html")
    assert 0 < ribbons(after) <= ribbons(before) <= 240
    assert len(before.findall(".//{*}rect")) <= 50


def test_users_text_stays_text(tmp_path):
    frame = pl.DataFrame({"<b>a": ["<script>", "</svg>"], "d": ["=1+1", "<i>"]})
    write_decision_report(tmp_path / "page.html", decide(frame))
    assert not re.search("<script>|<b>|<i>", (tmp_path / "page.html").read_text())
    assert len(drawings(tmp_path / "page.html")) == 2


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("a,award\n1,x\n2,y", {"decision": "awrd"}, "no decision column named 'awrd'.*'award'"),
        ("a,d,support\n1,x,1\n2,y,-4", {}, r"row 3: the support in 'support' is negative \(-4\)"),
        ("a,d,w\n1,x,1\n2,y,lots", {"support": "w"}, "row 3.*not a number"),
        ("a,d\n1,x\n2,x", {}, "only one decision class"),
        ("a,d\n", {}, "the table is empty"),
        ("", {}, "the file is empty"),
        ("name,d\np,x\nq,y", {}, "no column could explain 'd'"),
        ("a,d\n" + "\n".join(f"1,note {n}x" for n in range(30)), {}, "not look like a decision"),
    ],
)
def test_bad_files_are_named_with_the_cause(tmp_path, text, settings, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=f"bad.csv.*{message}"):
        decide(tmp_path / "bad.csv", **settings)


def test_the_command_never_overwrites_its_input(run, tmp_path):
    (tmp_path / "votes.csv").write_text("a,d\n1,x\n2,y\n")
    done = run("decide", "votes.csv", "--rules", "votes.csv")
    assert (done.returncode, done.stdout) == (2, "")
    assert (tmp_path / "votes.csv").read_text() == "a,d\n1,x\n2,y\n"


def typed(tmp_path, text):
    (tmp_path / "typed.csv").write_text(text, encoding="utf-8")
    return decide(tmp_path / "typed.csv")


def test_a_decision_called_awarded_is_not_the_header_and_notes_are_not_the_decision(tmp_path):
    result = typed(tmp_path, "Price,Status,Notes\nlow,Awarded,ok\nhigh,Lost,dear\nhigh,Lost,\n")
    assert (result.rows, result.roles.decision, result.roles.conditions) == (3, "Status", ["Price"])


@pytest.mark.parametrize(
    "prices",
    ["$900;$950;$1,100.50;$1,500;$1,700", "60%;70%;80%;90%;95%", "900;950;1100;1500;n/a"],
)
def test_the_few_numbers_of_a_small_table_are_not_names(tmp_path, prices):
    rows = zip("ABCDE", prices.split(";"), "yyynn", strict=True)
    result = typed(tmp_path, "\n".join(map(";".join, [("supplier", "price", "award"), *rows])))
    assert result.reduct == ["price"]
    assert "at most" in result.network.rules[0].sentence


def test_votes_as_people_type_them(tmp_path):
    result = typed(tmp_path, "size,vote\n1,yes\n1,Ｙ\n1,-\n2,No\n2,no.\n2,N/A\n2,#N/A\n")
    assert result.network.cases.select("decision", "support").rows() == [("yes", 2), ("No", 2)]
    assert "3 cells in 'vote' could not be read" in result.notes[0]
    assert typed(tmp_path, "size,class\n1,+\n2,-\n").network.support == 2


def test_a_header_that_looks_like_a_pattern(tmp_path):
    frame = pl.DataFrame({"^x.*$": [1, 2, 1, 2], "*": [1, 1, 2, 2], "d": [0, 1, 0, 1]})
    assert decide(frame).reduct == ["'^x.*$'"]
    frame.write_parquet(tmp_path / "part.parquet")
    for refused in (lambda: DecisionTable(frame, "d"), lambda: decide(tmp_path)):
        with pytest.raises(InputError, match="Rename it"):
            refused()
