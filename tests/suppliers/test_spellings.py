"""One fact, as different offices write it."""

from datetime import date

import pytest
from xlsxwriter import Workbook

from haggler.suppliers import appraise
from haggler.suppliers.terms import facts_of


def names(result):
    return [one.name for one in result.suppliers]


@pytest.mark.parametrize("piece", ["EA", "ea.", "each", "PCS", "pièce", "pza"])
def test_a_piece_compares_with_a_box(saved, piece):
    rows = ["supplier,item,qty,unit,price", f"A,x,1000,{piece},0.10", "B,x,10,BX/100,8"]
    assert "20% below" in appraise(saved(*rows))["B"].indicators["price"].evidence


@pytest.mark.parametrize(
    ("words", "overdue"),
    [
        *(
            (words, 1)
            for words in ("offen", "Not yet delivered", "never came", "在途", "no", "TBA")
        ),
        *((words, 0) for words in ("early May", "yes")),
    ],
)
def test_words_in_place_of_a_delivery(saved, words, overdue):
    rows = ["A,2025-01-10,2025-01-09", f"A,2025-01-10,{words}", "B,2025-05-10,2025-05-09"]
    assert appraise(saved("supplier,due,delivered", *rows))["A"].overdue == overdue


def test_cxl_cancels(saved):
    rows = ["1,A,2025-01-10,2025-01-09,Closed", "2,A,2025-01-10,,CXL"]
    assert appraise(saved("po,supplier,due,delivered,status", *rows))["A"].lines == 1


def test_a_running_total_that_reaches_the_quantity(saved):
    rows = ["1,A,x,100,30,2025-01-05", "1,A,x,100,100,2025-01-08"]
    result = appraise(saved("order,supplier,item,qty,received to date,receipt date", *rows))
    assert result["A"].indicators["fill rate"].evidence == "100% received over 1 line"


def test_currencies_that_only_the_totals_show(saved):
    result = appraise(saved("supplier,item,qty,price,total", "A,x,10,9,$90", "B,x,2,450,¥900"))
    assert "price" not in result["B"].indicators


def test_a_credit_that_only_the_total_shows(saved):
    rows = ["A,x,10,10,100", "B,x,10,10,100", "B,x,10,10,(100)"]
    assert appraise(saved("supplier,item,qty,price,total", *rows))["B"].returned == 1


@pytest.mark.parametrize(("mark", "returned"), [("", 1), (" Dr", 1), (" Cr", 0)])
def test_an_amount_marked_as_a_credit(saved, mark, returned):
    rows = [f"A,x,10,100.00{mark}", f"B,x,10,100.00{mark}", "B,x,10,100.00 CR"]
    assert appraise(saved("supplier,item,qty,amount", *rows))["B"].returned == returned


@pytest.mark.parametrize("label", ["Sum for Total Tools", "Total Tools Total"])
def test_the_subtotal_of_a_firm_called_total(saved, label):
    rows = ["Total Tools,x,10,12", f"{label},,10,12", "Acme,x,10,10"]
    assert names(appraise(saved("supplier,item,qty,price", *rows))) == ["Acme", "Total Tools"]


@pytest.mark.parametrize("nobody", ["FALSCH", "FAUX", "NULL", "(blank)"])
@pytest.mark.parametrize(
    "headings", ["Lieferant;Artikel;Menge;Preis", "Fournisseur;Produit;Quantité;Prix unitaire"]
)
def test_a_word_for_nothing_is_no_supplier(saved, headings, nobody):
    result = appraise(saved(headings, f"{nobody};x;1;5", "A;x;1;11", "B;x;1;10"))
    assert names(result) == ["B", "A"]


@pytest.mark.parametrize(
    "rows",
    [
        ["supplier,quality,trust", "B,5,4", "A,1,2", "", "Note: 1 is best"],
        ["supplier,quality", "B,5 - Poor", "A,1 - Excellent"],
        ["supplier,quality (1=high 5=low)", "B,5", "A,1"],
        ["supplier,quality (best 1 worst 5)", "B,5", "A,1"],
        ["Lieferant;Qualität (Schulnote 1-6)", "B;5", "A;1"],
    ],
)
def test_ratings_in_which_one_is_best(saved, rows):
    assert names(appraise(ratings=saved(*rows))) == ["A", "B"]


@pytest.mark.parametrize(
    ("first", "orders", "filled"),
    [(date(2023, 1, 10), 2, "50% received over 2"), (date(2023, 12, 20), 1, "100% received")],
)
def test_a_number_on_two_sheets_is_one_order_only_if_it_runs_on(tmp_path, first, orders, filled):
    with Workbook(tmp_path / "years.xlsx") as book:
        for day in (first, date(2024, 1, 10)):
            sheet = book.add_worksheet(str(day.year))
            sheet.write_row(0, 0, ["po", "line", "supplier", "delivered", "qty", "received"])
            sheet.write_row(1, 0, [1, 1, "A", str(day), 10, 5])
    only = appraise(tmp_path / "years.xlsx")["A"]
    assert only.orders == orders
    assert only.indicators["fill rate"].evidence.startswith(filled)


@pytest.mark.parametrize(("wait", "days"), [("10 Tage", 10), ("2 Wochen", 14), ("5 jours", 5)])
def test_a_wait_in_another_language(wait, days):
    assert facts_of({"Lieferzeit": wait}, {})["wait"].days == days


def test_a_high_price_is_not_the_best(saved):
    assert names(appraise(ratings=saved("supplier,price (1=high 5=low)", "A,1", "B,5")))[0] == "B"
