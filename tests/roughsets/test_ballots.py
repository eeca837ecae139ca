import polars as pl

from haggler.files import EXAMPLES
from haggler.roughsets import decide


def test_a_column_for_each_member_decides_as_a_row_for_each_vote(tmp_path):
    long = pl.read_csv(EXAMPLES / "committee.csv").drop("weight")
    long.pivot("member", values="vote").write_csv(tmp_path / "wide.csv")
    wide, expected = decide(tmp_path / "wide.csv"), decide(long)
    assert wide.reduct == expected.reduct
    assert wide.by_name.cases.equals(expected.by_name.cases)
    assert "as members' votes" in wide.notes[0]
    assert decide(tmp_path / "wide.csv", "Finance").roles.decision == "Finance"
