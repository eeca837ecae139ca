from datetime import date

import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from haggler.errors import InputError
from haggler.files import refuse_overwriting
from haggler.tables import TableOptions, lookalikes, read_table, write_table

CLEAN = "supplier,price,due\nMüller Söhne,1234.5,2024-03-25\nCafé Noël,2,2024-04-01\n"
EXPECTED = [("Müller Söhne", 1234.5, date(2024, 3, 25)), ("Café Noël", 2, date(2024, 4, 1))]


def typed(table):
    columns = table.text("supplier"), table.numbers("price").values, table.dates("due").values
    return list(zip(*columns, strict=True))


def column(cells, **options):
    return read_table(pl.DataFrame({"x": cells}), TableOptions(**options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        "Orders\n\n" + CLEAN.replace("\nC", "\n,,\nC") + "Total,1236.5,\n",
        "SUPPLIER;Price (€);Due\r\nMüller Söhne;1.234,50 €;25.03.24\r\nCafé Noël;2 €;1.4.24\r\n",
        'supplier, price, due\nMüller Söhne, "$1,234.50", 3/25/2024\nCafé Noël, $2, 1 Apr 2024\n',
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(tmp_path, text, encoding):
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert typed(read_table(tmp_path / "t.csv")) == EXPECTED


def test_frames_parquet_and_workbooks_agree(tmp_path):
    frame = pl.DataFrame(EXPECTED, ["supplier", "price", "due"], orient="row")
    frame.write_parquet(tmp_path / "t.parquet")
    write_table(tmp_path / "t.xlsx", frame)
    pandas = pd.DataFrame(EXPECTED, columns=frame.columns).set_index("supplier")
    for source in (frame, pandas, tmp_path / "t.parquet", tmp_path / "t.xlsx"):
        assert typed(read_table(source)) == EXPECTED


def test_chinese_in_gbk(tmp_path):
    (tmp_path / "t.csv").write_bytes("供应商,日期\n东方钢铁,2024年3月5日\n".encode("gbk"))
    assert read_table(tmp_path / "t.csv").dates("日期").values.to_list() == [date(2024, 3, 5)]


def test_a_stored_number_is_not_ambiguous_and_the_right_sheet_is_found(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Cover page"])
    sheet = book.create_sheet("Data")
    for row in (["Title"], [], ["supplier", "price"], ["A", 1.234]):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx", expect=["supplier"])
    assert (table.numbers("price").values.item(), table.rows.item()) == (1.234, 4)


def test_ambiguity_names_the_option_that_settles_it():
    with pytest.raises(InputError, match="--decimal"):
        column(["1.234", "5"]).numbers("x")
    with pytest.raises(InputError, match="--date-order"):
        column(["01/02/2024"]).dates("x")
    assert column(["1.234"], decimal="comma").numbers("x").values.item() == 1234
    assert column(["01/02/2024"], date_order="mdy").dates("x").values.item() == date(2024, 1, 2)


def test_unreadable_cells_are_counted_and_never_zero():
    reading = column(["(3.5)", "tbd", "1.5k", "inf"]).numbers("x")
    assert reading.values.to_list() == [-3.5, None, None, None]
    assert reading.unreadable == 3
    assert "'tbd' (row 2)" in reading.note


@given(st.lists(st.integers(-(10**11), 10**11), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_money_round_trips(cents, marks):
    cells = [f"{n / 100:,.2f} €".translate(str.maketrans(",.", marks)) for n in cents]
    assert column(cells).numbers("x").values.to_list() == [n / 100 for n in cents]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ('a,b\n1,"x\n2,3\n', "never closes"), ("a,b\n1,2\n3,4,5\n6,7\n", "row 3")],
)
def test_broken_files_name_the_cause(tmp_path, text, cause):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "t.csv")


def test_formulas_stay_text(tmp_path):
    frame = pl.DataFrame({"name": ["=1+1", "{=A1}", "@x"], "n": ["-1", "2", "3"]})
    for name in ("t.csv", "t.xlsx"):
        write_table(tmp_path / name, frame)
        assert read_table(tmp_path / name).frame.equals(frame)
    assert "\n'=1+1,-1" in (tmp_path / "t.csv").read_text(encoding="utf-8")
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_lookalikes():
    names = ["Acme Ltd.", "ACME Limited", "Northwind", "Nortwind", "Supplier A", "Supplier B"]
    assert lookalikes(names) == [names[:2], names[2:4]]


def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    (tmp_path / "in.csv").touch()
    (tmp_path / "link.csv").hardlink_to(tmp_path / "in.csv")
    inputs = [None, "missing", tmp_path / "in.csv"]
    refuse_overwriting([None, tmp_path / "new.csv"], inputs)
    with pytest.raises(InputError, match=r"link\.csv: this is one of the inputs"):
        refuse_overwriting([None, tmp_path / "link.csv"], inputs)
