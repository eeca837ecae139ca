import json
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

import haggler
from haggler.errors import InputError
from haggler.suppliers import appraise
from haggler.suppliers.regression import regress
from haggler.suppliers.tree import fit_tree

EXAMPLES = Path(haggler.__file__).parent / "examples/suppliers"
DAY = date(2024, 1, 1)


def history(*groups):
    """Each group is a supplier, an item, a price, a number of lines and how many were late."""
    return pl.DataFrame(
        {"supplier": name, "item": item, "unit price": price}
        | {"due": DAY, "delivered": DAY + timedelta(at < late)}
        for name, item, price, lines, late in groups
        for at in range(lines)
    )


def test_the_public_delivery_history(shared):
    folder = shared / "data/orders"
    mapping = {"delivered": "Delivered to Client Date", "order": "PO / SO #"}
    found = appraise(folder / "SCMS_Delivery_History_Dataset.csv", columns=mapping).suppliers
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["per_vendor"]
    assert {one.name for one in found} == expected.keys()
    for one in found:
        facts = vars(one) | {"last_delivery": str(one.last_delivery)}
        assert {key: facts[key] for key in expected[one.name]} == expected[one.name]


def test_the_papers_grades_and_ranking(worked):
    paper = worked["supplier_grades"]
    names = ["halo", "credibility", "recognition", "satisfaction", "esteem"]
    rows = [str(row + 1) for row in range(10)]
    sheet = pl.DataFrame(paper["reputation_ratings"], names, orient="row")
    result = appraise(sheet.with_columns(supplier=pl.Series(rows)))
    sums = [sum(one.grade for one in result[row].indicators.values()) for row in rows]
    assert sums == [factors[0] for factors in paper["factor_sums"]]

    sheet = pl.DataFrame(paper["factor_sums"], list("abc"), orient="row")
    criteria = {name: {"grades": [5, 10, 15, 20, 25]} for name in "abc"}
    tree = {"criteria": criteria, "judgements": {"a vs b": 2, "a vs c": 4, "b vs c": 2}}
    result = appraise(ratings=sheet.with_columns(supplier=pl.Series(rows)), hierarchy=tree)
    assert [int(one.name) for one in result.suppliers] == paper["ranking_rows"]
    scores = [5 * result[row].score for row in rows]
    assert scores == pytest.approx(paper["score_with_weights_4_2_1"], abs=1e-4)


def test_one_good_order_does_not_outrank_three_hundred():
    result = appraise(history(("new", "x", 5.0, 1, 0), ("old", "x", 10.0, 300, 30)))
    old, new = result.suppliers
    assert old.name == "old"
    assert new.high - new.low > old.high - old.low


def test_prices_are_compared_within_an_item_and_equals_tie():
    groups = [("a", "ship", 900.0), ("b", "ship", 1e3), ("c", "nut", 0.9), ("d", "nut", 1.0)]
    result = appraise(history(*((*group, 9, 1) for group in groups)))
    assert [(one.name, one.rank) for one in result.suppliers] == [
        *zip("acbd", (1, 1, 3, 3), strict=True)
    ]
    assert {"fill rate", "halo"} <= result.left_out.keys()
    assert result.weights["supply capability"] == pytest.approx(2 / 3)


def test_each_tipping_point_is_where_the_leader_changes():
    files = EXAMPLES / "orders.csv", EXAMPLES / "ratings.csv"
    result = appraise(*files)
    raw = {node.name: node.weight for _, node, *_ in result.hierarchy.walk()}
    for tip in result.sensitivity[:5]:
        siblings = raw[tip.criterion] * (1 / tip.weight - 1)
        for past, leader in ((0.98, result.suppliers[0].name), (1.02, tip.new_leader)):
            share = tip.weight + past * (tip.tips_at - tip.weight)
            moved = appraise(*files, weights={tip.criterion: siblings * share / (1 - share)})
            assert moved.suppliers[0].name == leader
    without = appraise(*files, weights={"halo": 0})
    assert all(without[one.name].rank == one.rank_without_halo for one in result.suppliers)


def outcomes(chances, lines):
    random = np.random.default_rng(0)
    who = random.integers(len(chances), size=lines)
    return pl.DataFrame({"supplier": who, "outcome": random.random(lines) < np.array(chances)[who]})


def test_learning_finds_a_real_pattern():
    result = appraise(outcomes([0.9, 0.15, 0.85, 0.2], 400))
    assert result.learning.source == "tree"
    assert result.learning.validation.accuracy > result.learning.validation.baseline + 0.2
    assert (result["0"].stance.tone, result["1"].stance.tone) == ("warm", "firm")


def test_an_outcome_never_predicts_itself():
    learning = appraise(outcomes([0.5] * 400, 600)).learning
    assert learning.source == "score"
    assert learning.validation.accuracy < 0.58


def test_too_few_outcomes():
    result = appraise(outcomes([0.5, 0.5], 10))
    assert "Too few" in result.learning.summary
    assert result["0"].emotion == pytest.approx((result["0"].score - 3) / 2, abs=0.006)


def test_regression_agrees_with_scipy():
    x, y = np.random.default_rng(1).normal(size=(2, 40))
    ours, theirs = regress(y, {"x": x}), stats.linregress(x, y)
    slope = ours.terms[1]
    assert (slope.coefficient, slope.standard_error, ours.r_squared, ours.p) == pytest.approx(
        (theirs.slope, theirs.stderr, theirs.rvalue**2, theirs.pvalue)
    )


def test_a_stray_rating_is_not_a_new_scale():
    with pytest.raises(InputError, match=r"row 3.*55"):
        appraise(pl.DataFrame({"supplier": list("abcd"), "esteem": [6, 3, 55, 4]}))


def test_the_command_writes_safe_files_that_decide_reads(run, tmp_path):
    text = (EXAMPLES / "orders.csv").read_text().replace("Alder Fasteners", "=<b>A")
    (tmp_path / "o.csv").write_text(text)
    done = run("suppliers", "o.csv", "--json", "--out", "s.xlsx", "--report", "s.html")
    assert len(json.loads(done.stdout)["suppliers"]) == 8
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 3
    assert "=<b>A" not in page
    book = openpyxl.load_workbook(tmp_path / "s.xlsx")
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)
    column = book.active.max_column + 1
    for row, vote in enumerate(["vote", *["yes"] * 4, *["no"] * 4], 1):
        book.active.cell(row, column, vote)
    book.save(tmp_path / "s.xlsx")
    assert json.loads(run("decide", "s.xlsx", "--json").stdout)["reduct"]
    assert run("suppliers", "o.csv", "--out", "o.csv").returncode == 2


@pytest.mark.parametrize(("lines", "late"), [(1, 0), (6, 1), (15, 0), (9, 7)])
def test_a_first_outcome_moves_the_score_its_own_way(lines, late):
    before = history(("a", "x", 1.0, lines, late))
    scores = [
        appraise(pl.concat([before, pl.DataFrame(added)], how="diagonal"))["a"].score
        for added in ({"supplier": "a", "outcome": "bad"}, {}, {"supplier": "a", "outcome": "good"})
    ]
    assert scores[0] < scores[1] < scores[2]


@pytest.mark.parametrize("seed", range(5))
def test_the_trees_first_split_is_scikit_learns(seed):
    random = np.random.default_rng(seed)
    cases = random.uniform(1, 5, (200, 3)).round(1)
    good = cases @ [0.5, 0.3, 0.2] + random.normal(0, 0.5, 200) > 3
    ours = fit_tree(dict(zip("012", cases.T, strict=True)), good)
    theirs = DecisionTreeClassifier(max_depth=1, min_samples_leaf=20).fit(cases, good).tree_
    assert (int(ours.factor), ours.threshold) == pytest.approx(
        (theirs.feature[0], theirs.threshold[0])
    )
