import datetime
import json

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haggler.errors import InputError
from haggler.roughsets import BudgetExceededError, DecisionTable

pytestmark = pytest.mark.filterwarnings("ignore:The reduct needs")

PUBLIC = "zoo vote lymphography tic-tac-toe breast-cancer mushroom kr-vs-kp soybean letter"


@pytest.mark.parametrize("name", PUBLIC.split())
def test_public_tables_match_their_known_answers(shared, name):
    expected = json.loads((shared / "data/tables/expected.json").read_text())[name]
    frame = pl.read_csv(shared / f"data/tables/{name}.csv", infer_schema=False)
    table = DecisionTable(frame, expected["decision"])
    reducts = table.reducts()
    assert table.core() == expected["core"]
    assert len(table.positive_region()) == expected["positive_region_rows"]
    assert len(table.minimum_reduct()) == expected["min_reduct_size"]
    assert len(reducts) == expected["n_reducts"]
    assert table.reduct() in reducts


def test_komorowski_hiring_table(worked):
    frame, expected = worked("hiring_table")
    table = DecisionTable(frame, "Decision")
    assert (table.reducts(), table.core()) == (expected["reducts"], expected["core"])


@settings(max_examples=150)
@given(data=st.data())
def test_reducts_match_brute_force(data, tables, brute):
    frame = data.draw(tables)
    table, reducts = DecisionTable(frame, "d", support="w"), brute(frame).reducts()
    assert table.reducts() == reducts
    assert table.reduct() in reducts
    assert table.minimum_reduct() in [r for r in reducts if len(r) == len(reducts[0])]
    assert set(table.core()) == set.intersection(*map(set, reducts))


@given(data=st.data())
def test_approximations_follow_their_definitions(data, tables, brute):
    frame = data.draw(tables)
    table, truth = DecisionTable(frame, "d", support="w"), brute(frame)
    columns = data.draw(st.lists(st.sampled_from(truth.conditions), unique=True))
    classes = truth.classes(columns)

    def dependency(columns):
        return sum(truth.votes(truth.positive(columns)).values()) / frame["w"].sum()

    assert table.classes(columns) == classes
    assert table.positive_region(columns) == truth.positive(columns)
    assert table.lower(1, columns) == [r for r in truth.positive(columns) if frame["d"][r] == 1]
    assert table.upper(1, columns) == sorted(r for c in classes if 1 in truth.votes(c) for r in c)
    assert table.dependency(columns) == pytest.approx(dependency(columns))
    for given_columns, names in ((columns, columns), (None, truth.conditions)):
        falls = {n: dependency(names) - dependency(set(names) - {n}) for n in names}
        assert table.significance(given_columns) == pytest.approx(falls)


@settings(max_examples=40)
@given(data=st.data())
def test_adding_rows_keeps_a_true_reduct_and_network(data, tables, brute):
    frame = data.draw(tables)
    ends = sorted(data.draw(st.sets(st.integers(2, frame.height), min_size=1, max_size=6)))
    table = DecisionTable(frame[: ends[0]], "d", support="w")
    for start, end in zip(ends, [*ends[1:], frame.height], strict=True):
        earlier = table.network()
        table.add(frame[start:end])
        assert brute(frame[:end]).is_reduct(table.reduct())
        for network, size in ((earlier, start), (table.network(), end)):
            fresh = DecisionTable(frame[:size], "d", support="w").network(network.columns)
            assert network.agents.equals(fresh.agents)
            assert network.cases.equals(fresh.cases)


def test_a_large_noisy_table_stays_reduced_as_rows_arrive(planted):
    frame, _ = planted(60_000, noise=0.01)
    contrary = frame.head(50).with_columns(~pl.col("d"))
    table = DecisionTable(frame[:55_000], "d")
    table.reduct()
    table.add(pl.concat([frame[55_000:], contrary]))
    whole = pl.concat([frame, contrary])

    def pure_rows(columns):
        return whole.select((pl.col("d").n_unique().over(columns) == 1).sum()).item()

    reduct = table.reduct()
    assert pure_rows(reduct) == 60_000 - 50
    assert all(pure_rows([c for c in reduct if c != name]) < 60_000 - 50 for name in reduct)
    assert (
        DecisionTable(whole, "d", workers=1).reduct()
        == DecisionTable(whole, "d", workers=3).reduct()
    )


def test_refused_rows_leave_the_table_as_it_was():
    table = DecisionTable(pl.DataFrame({"a": [0, 1], "b": [0, 0], "d": [0, 1]}), "d")
    with pytest.raises(InputError, match="'b' holds Int64 in the table but String"):
        table.add(pl.DataFrame({"a": [1], "b": ["x"], "d": [0]}))
    table.add(pl.DataFrame({"a": [0], "b": [0.0], "d": [0]}))
    assert table.classes() == [[0, 2], [1]]


@pytest.mark.parametrize(("rows", "values"), [(1000, 2), (2000, 4), (5000, 10), (60_000, 5)])
@pytest.mark.parametrize("seed", range(3))
def test_the_five_planted_columns_are_found(planted, rows, values, seed):
    frame, chosen = planted(rows, values, seed=seed)
    assert DecisionTable(frame, "d").reduct() == chosen


def test_an_approximate_reduct_sees_through_noise_and_ids(planted):
    frame, chosen = planted(20_000, noise=0.05)
    table = DecisionTable(frame.with_row_index("ticket"), "d")
    assert len(table.reduct()) > 10
    assert "ticket" not in table.reduct()
    assert table.approximate_reduct() == table.approximate_reduct(0.06) == chosen


def test_an_approximate_reduct_finds_columns_that_only_act_together(planted):
    frame, _ = planted(5000, values=2)
    frame = frame[:, :12].with_columns(d=pl.col("c1") ^ pl.col("c4") ^ pl.col("c9"))
    assert DecisionTable(frame, "d").approximate_reduct() == ["c1", "c4", "c9"]


@given(data=st.data(), tolerance=st.sampled_from([0, 0.05, 0.2]))
def test_an_approximate_reduct_is_irreducible_within_its_tolerance(data, tables, brute, tolerance):
    frame = data.draw(tables)
    truth = brute(frame)

    def agreement(columns):
        return sum(max(truth.votes(c).values()) for c in truth.classes(columns)) / frame["w"].sum()

    found = DecisionTable(frame, "d", support="w").approximate_reduct(tolerance)
    needed = agreement(truth.conditions) - tolerance - 1e-9
    assert agreement(found) >= needed
    assert all(agreement(set(found) - {name}) < needed for name in found)


def test_a_reduct_that_needs_an_id_says_so():
    frame = pl.DataFrame({"id": range(10), "a": [0, 1] * 5, "d": [0, 1] * 4 + [1, 0]})
    with pytest.warns(UserWarning, match="needs 'id'"):
        assert DecisionTable(frame, "d").reduct() == ["id"]
    assert DecisionTable(frame, "d").approximate_reduct() == ["a"]


def test_more_columns_than_a_word_has_bits():
    cells = np.eye(150, dtype=int)[:, :149]
    frame = pl.DataFrame(cells).with_columns(d=cells.sum(axis=1), copy="column_140")
    table = DecisionTable(frame, "d")
    assert len(table.core()) == 148
    assert [len(reduct) for reduct in table.reducts()] == [149, 149]


def test_exact_searches_stop_at_their_budget(planted):
    table = DecisionTable(planted(2000, noise=0.5)[0], "d")
    with pytest.raises(BudgetExceededError, match=r"budget of 0\.05 seconds") as stopped:
        table.minimum_reduct(seconds=0.05)
    assert table.dependency(stopped.value.found[0]) == 1
    with pytest.raises(BudgetExceededError, match="budget of 20 reducts"):
        table.reducts(most=20)


@pytest.mark.parametrize(
    "cells",
    [
        pl.Series([-128, 127, None], dtype=pl.Int8),
        pl.Series([2**64 - 1, 2**64 - 2, 2**64 - 3], dtype=pl.UInt64),
        pl.Series([2**60, 2**60 + 1, -(2**60)]),
        pl.Series([0.0, float("inf"), float("nan")]),
        pl.Series([True, False, None]),
        pl.Series(["a", "a ", ""]),
        pl.Series(["x", "y", None], dtype=pl.Categorical),
        pl.Series(["x", "y", "z"], dtype=pl.Enum(["z", "unused", "y", "x"])),
        pl.Series([datetime.date(2024, 1, 1), datetime.date(2024, 1, 2), None]),
        pl.Series(["1.5", "2.5", None]).str.to_decimal(scale=1),
    ],
    ids=lambda cells: str(cells.dtype),
)
def test_values_of_any_type_are_taken_as_they_are(cells):
    frame = pl.DataFrame({"a": cells, "d": ["p", "q", "r"]})
    table = DecisionTable(frame[:2], "d")
    table.add(frame[::-1])
    assert table.classes() == [[0, 4], [1, 3], [2]]
    assert [rule.certainty for rule in table.network().rules] == [1, 1, 1]


def test_a_value_that_first_appears_late_is_not_mistaken_for_another():
    for early, late in (("a", "b"), (0.5, 0.25)):
        frame = pl.DataFrame({"a": [early] * 5000 + [late], "d": [0] * 5000 + [1]})
        assert DecisionTable(frame, "d").reduct() == ["a"]


def test_pandas_frames_with_gaps_and_mixed_cells():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {0: [1, "x", None, np.nan], 1: pandas.array([1, None, 1, 1]), "d": list("pqrr")}
    )
    table = DecisionTable(frame.astype({"d": "category"}), "d")
    assert table.classes() == [[0], [1], [2, 3]]
    assert table.reducts() == [["0"]]


def test_rows_with_no_say_keep_their_numbers():
    frame = pl.DataFrame({"a": [0, 0, 0, 1], "d": [None, "x", "y", "y"], "w": [1, 1, 0, 1]})
    table = DecisionTable(frame, "d", support="w")
    assert table.positive_region() == [1, 3]
    assert table.network().agents["kept"].to_list() == [False, True, False, True]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"a": [1, 2], "dd": [1, 2], "w": [1, 1]}, "no decision column named 'd'.*'dd'"),
        ({"a": [1, 2], "d": [1, 2], "w": [1, -3]}, r"Row 1.*negative \(-3\)"),
        ({"a": [1, 2], "d": [1, 2], "w": [1, None]}, "Row 1.*missing"),
        ({"a": [1, 2], "d": [1, 2], "w": ["1", "1"]}, "not numbers"),
        ({"a": [1, 2], "d": [1, 2], "w": [0, 0]}, "No row has both"),
        ({"a": [1, 2], "d": ["x", "x"], "w": [1, 1]}, "only one decision class.*'x'"),
        ({"a": [], "d": [], "w": []}, "empty"),
        ({"d": [1, 2], "w": [1, 1]}, "no column but 'd'"),
        ({"a": [[1], [2]], "d": [1, 2], "w": [1, 1]}, "not plain values"),
    ],
)
def test_bad_tables_get_a_clear_message(columns, message):
    with pytest.raises(InputError, match=message):
        DecisionTable(pl.DataFrame(columns), "d", support="w")
