from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import polars as pl
import pytest

from haggler.errors import InputError
from haggler.files import EXAMPLES
from haggler.suppliers import appraise, record
from haggler.tables import write_table

GERMAN = 'Einkauf\r\n\r\nLieferant;Preis;price;Notiz\r\nMüller Söhne;1;12,50 €;"a;b"\r\n'


def test_a_deal_and_then_its_outcome_change_the_appraisal(tmp_path):
    path = tmp_path / "new.csv"
    deal = record(path, "Acme", deal={"price": 4.125, "delivery": 14}, ordered="2025-01-01")
    assert (deal.cells["due"], deal.cells["unit price"]) == ("2025-01-15", "4.1250")
    before = appraise(path)["Acme"].score
    record(path, row=deal.row, outcome="bad")
    assert appraise(path)["Acme"].score < before
    with pytest.raises(InputError, match="never overwrites"):
        record(path, row=deal.row, outcome="good")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_the_file_keeps_its_form(tmp_path, encoding):
    path = tmp_path / "orders.csv"
    path.write_bytes(GERMAN.encode(encoding))
    record(path, "müller söhne", unit_price=3.5)
    assert path.read_bytes() == (GERMAN + "Müller Söhne;;3,5;\r\n").encode(encoding)
    record(path, "=X", outcome="good")
    assert path.read_bytes().decode(encoding).endswith(";3,5;;\r\n'=X;;;;good\r\n")


@pytest.mark.parametrize("facts", [{"outcome": "meh"}, {"due": "01/02/2025"}, {"item": "螺栓"}])
def test_a_refused_line_leaves_the_file_alone(tmp_path, facts):
    path = tmp_path / "orders.csv"
    path.write_bytes(GERMAN.encode("cp1252"))
    with pytest.raises(InputError):
        record(path, "A", **facts)
    assert path.read_bytes() == GERMAN.encode("cp1252")


def test_a_workbook_is_never_rewritten(tmp_path):
    path = tmp_path / "orders.xlsx"
    write_table(path, pl.DataFrame({"Vendor": ["Acme"], "outcome": ["good"]}))
    saved = path.read_bytes()
    record(path, "ACME", outcome="bad")
    assert path.read_bytes() == saved
    assert appraise(path)["Acme"].lines == 2


def test_deals_recorded_at_once_are_all_kept(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: record(tmp_path / "o.csv", name), "abcdef"))
    assert len(appraise(tmp_path / "o.csv").suppliers) == 6


def test_a_price_keeps_a_currency_that_differs_from_the_historys(tmp_path):
    path = tmp_path / "orders.csv"
    path.write_text("supplier,item,price\nA,x,$10\n")
    assert "currency" not in record(path, "A", item="x", unit_price="$12").cells
    assert record(path, "B", item="x", unit_price="80 RMB").cells["currency"] == "CNY"
    assert "price" not in appraise(path)["B"].indicators


def test_a_message_names_the_users_file(tmp_path):
    (tmp_path / "orders.csv").write_text('supplier,quantity\nA,"1,200"\n')
    with pytest.raises(InputError, match=r"orders\.csv, row 2.*--decimal"):
        record(tmp_path / "orders.csv", "A", quantity=5)


def test_a_delivery_in_weeks_is_not_recorded_as_days(run, tmp_path):
    (tmp_path / "s.yaml").write_text(
        "issues: {delivery: {values: [3], unit: weeks}}\n"
        "parties: {a: &a {wants: {delivery: {prefer: low}}}, b: *a}\n"
    )
    (tmp_path / "deal.json").write_text(run("negotiate", "s.yaml", "--json").stdout)
    done = run(
        "record", "h.csv", "--supplier", "A", "--ordered", "2025-01-01", "--deal", "deal.json"
    )
    assert "due = 2025-01-22" in done.stdout


@pytest.mark.parametrize(
    ("deal", "units", "days"),
    [
        (
            {"Cost": 9.5, "Delivery time": 14, "Warranty": 24},
            {"Cost": "EUR", "Warranty": "months"},
            14,
        ),
        (
            {"单价": 9.5, "交货期": 15, "付款方式": "月结30天", "运费": 50},
            {"单价": "€", "交货期": "天", "运费": "€"},
            15,
        ),
        (
            {"Payment": 60, "Wait": 2, "Chair": 9.5},
            {"Payment": "days", "Wait": "weeks", "Chair": "EUR"},
            14,
        ),
        ({"Shipping cost": 40, "Unit rate (EUR)": 9.5, "Lead time (working days)": 11}, {}, 16),
        (
            {"Total price": 950, "Volume": 100, "Arrival": "2 to 3 weeks"},
            {"Total price": "euros"},
            21,
        ),
        ({"Fee": 9.5, "Delivery date": "2025-01-31"}, {"Fee": "EUR"}, 30),
    ],
)
def test_a_deals_terms_are_known_by_their_meaning(tmp_path, deal, units, days):
    cells = record(tmp_path / "o.csv", "A", deal=deal, units=units, ordered="2025-01-01").cells
    due = str(date(2025, 1, 1) + timedelta(days))
    assert (cells["unit price"], cells["currency"], cells["due"]) == ("9.5", "EUR", due)


@pytest.mark.parametrize("name", ["Delivery time", "交货期", "Turnaround"])
def test_a_late_delivery_lowers_the_score_under_any_name(tmp_path, name):
    path = tmp_path / "orders.csv"
    path.write_bytes((EXAMPLES / "suppliers/orders.csv").read_bytes())
    before = appraise(path)["Cobalt Trading"].score
    record(path, "Cobalt Trading", deal={name: 7}, ordered="2026-08-01", delivered="2026-10-30")
    assert appraise(path)["Cobalt Trading"].score < before


def test_terms_that_are_no_price_or_delivery_give_none(tmp_path):
    deal = {"term": 12, "late penalty": 5, "delivery": "DDP", "deposit": 100}
    units = {"term": "months", "late penalty": "%", "deposit": "USD"}
    assert record(tmp_path / "o.csv", "A", deal=deal, units=units).cells == {"supplier": "A"}


def test_the_item_picks_its_price_from_a_deal_with_several_lines(tmp_path):
    deal, units = {"carton": 1.19, "tape": 2.5}, {"carton": "USD", "tape": "USD"}
    assert (
        record(tmp_path / "o.csv", "A", item="Tape", deal=deal, units=units).cells["unit price"]
        == "2.5"
    )


def test_a_typed_currency_and_basis_are_kept(tmp_path):
    path = tmp_path / "orders.csv"
    record(path, "A", item="x", unit_price="$10")
    record(path, "B", item="x", unit_price="1200 JPY")
    assert "price" in appraise(path).left_out
    record(path, "C", item="x", unit_price="$800/100")
    assert "20% below" in appraise(path)["C"].indicators["price"].evidence
