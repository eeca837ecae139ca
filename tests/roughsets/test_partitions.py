import json
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haggler.errors import InputError
from haggler.roughsets import DecisionTable, PartitionedTable, decide, partitions


def save(frame, folder, parts=4):
    for number, part in enumerate(frame.iter_slices(-(-frame.height // parts))):
        (folder / f"part={number}").mkdir(parents=True)
        part.write_parquet(folder / f"part={number}" / "votes.parquet")
    return folder


@settings(max_examples=15)
@given(data=st.data())
def test_answers_are_exact_however_poor_the_sample(data, tables, brute):
    frame = data.draw(tables)
    truth, whole = brute(frame), DecisionTable(frame, "d", support="w")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(partitions, "SAMPLE_ROWS", 3)
        table = PartitionedTable(frame.lazy(), "d", support="w", rows_per_task=24, workers=1)
    assert table.core() == whole.core()
    assert truth.is_reduct(table.reduct())
    assert table.core() == whole.core()
    assert table.dependency() == pytest.approx(whole.dependency())
    assert whole.criteria(table.criteria()) == table.criteria()
    assert table.agreement(table.approximate_reduct(0.1)) >= whole.agreement() - 0.1 - 1e-9


def test_a_cluster_gives_the_answers_of_a_table_in_memory(cluster, planted, tmp_path):
    frame, chosen = planted(6000, values=2)
    frame = pl.concat([frame, frame.head(20).with_columns(~pl.col("d"))])
    frame = frame.select(*chosen, pl.col("^c2.$").exclude(chosen), "d")
    frame = frame.with_columns(pl.col(chosen[0]).cast(pl.String).cast(pl.Categorical))
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    table = PartitionedTable(
        save(frame, tmp_path / "votes"), "d", conditions=frame.columns[:-1], rows_per_task=3100,
        scratch=scratch, cluster=cluster.scheduler_address,
    )  # fmt: skip
    whole = DecisionTable(frame, "d")
    assert table.reduct() in whole.reducts()
    ours, theirs = table.network(chosen), whole.network(chosen)
    assert ours.cases.drop("agents").rows() == theirs.cases.drop("agents").rows()
    assert ours.dropped_support == theirs.dropped_support == 20
    assert list(scratch.iterdir()) == []


def test_the_command_runs_a_folder_on_a_cluster(cluster, planted, run, tmp_path):
    frame, chosen = planted(20_000, values=3, noise=0.05)
    save(frame.with_row_index("ticket").rename({"d": "vote"}), tmp_path / "votes")
    address = cluster.scheduler_address
    done = run("decide", "votes", "--tolerance", "auto", "--cluster", address, "--json")
    result = json.loads(done.stdout)
    assert (result["reduct"], result["rows"], result["support"]) == (chosen, 20_000, 20_000)


def test_a_pattern_of_files_runs_on_the_callers_executor(planted, tmp_path):
    frame, chosen = planted(5000, values=2)
    save(frame.select(*chosen, "d"), tmp_path)
    with ThreadPoolExecutor(2) as executor:
        result = decide(f"{tmp_path}/*/*.parquet", "d", executor=executor)
    assert result.reduct == result.core == chosen
    assert "part" in result.roles.conditions


def test_faults_in_any_partition_are_named(tmp_path):
    with pytest.raises(InputError, match="no Parquet files"):
        PartitionedTable(tmp_path, "d")
    frame = pl.DataFrame({"a": [0, 1] * 4, "d": [0, 1] * 4, "w": [1] * 7 + [-2]})
    save(frame, tmp_path)
    with pytest.raises(InputError, match=r"row 8: the support in 'w' is negative"):
        PartitionedTable(tmp_path, "d", support="w", rows_per_task=2)
    with pytest.raises(InputError, match="more than 1 paths"):
        PartitionedTable(tmp_path, "d", rows_per_task=1).network(["a"])
    (tmp_path / "part=3" / "votes.parquet").write_text("not Parquet")
    with pytest.raises(InputError, match="cannot be read"):
        PartitionedTable(tmp_path, "d")
