"""Which column is which, and when to ask."""

import json
import os
import pty
import subprocess
import sys

import pytest

from haggler.errors import InputError
from haggler.files import EXAMPLES
from haggler.suppliers import appraise
from haggler.tables import ColumnsNeeded

HEADER, *LINES = (EXAMPLES / "suppliers/orders.csv").read_text().splitlines()
ODD = "Vendor,Due,Got here", "A,2024-01-05,2024-01-09", "B,2024-02-05,2024-02-05"


def ranking(result):
    return [(one.name, one.score) for one in result.suppliers]


@pytest.mark.parametrize(
    "header",
    [
        "Company,Description,Raised on,Needed by,Arrived,Units,Units in,Rate,Verdict",
        "Vendor Name,Product,Date,Delivery Date,Received,Qty,Qty Rcvd,Net Price,Result",
        "SupplierName,Part,PO_Placed,Delivery date (planned),Delivery date (actual),"
        "Quantity (ordered),Quantity (received),Price each,outcome",
        "供應商,品名,訂單日期,預計交貨日,實際到貨日,訂購數量,實收數量,單價,結果",
    ],
)
def test_headings_as_people_write_them(saved, header):
    assert ranking(appraise(saved(header, *LINES))) == ranking(appraise(saved(HEADER, *LINES)))


@pytest.mark.parametrize("role", HEADER.split(","))
def test_a_column_under_an_unknown_heading_is_asked_about(saved, role):
    history = saved(HEADER.replace(role, "Foo"), *LINES)
    with pytest.raises(ColumnsNeeded, match="'Foo' \\(") as asked:
        appraise(history)
    assert role in asked.value.steps[0].questions["Foo"]
    answered = appraise(history, columns={role: "Foo"})
    assert ranking(answered) == ranking(appraise(saved(HEADER, *LINES)))


def test_with_no_known_heading_each_column_is_asked_about_in_turn(saved):
    history = saved("a,b,c,d,e,f,g,h,i", *LINES)
    truth, answers = dict(zip("abcdefghi", HEADER.split(","), strict=True)), {}
    while len(answers) < len(truth):
        with pytest.raises(ColumnsNeeded) as asked:
            appraise(history, columns=answers)
        questions = asked.value.steps[0].questions
        found = {truth[name]: name for name, roles in questions.items() if truth[name] in roles}
        assert found
        answers |= found
    assert appraise(history, columns=answers).suppliers[0].name == "Alder Fasteners"


def test_an_unknown_column_that_groups_lines_is_asked_about(saved):
    with pytest.raises(ColumnsNeeded, match=r"'Job' .* could be order"):
        appraise(saved("supplier,Job,outcome", "A,J1,good", "A,J1,good", "A,J2,bad", "B,J3,good"))


def test_what_could_change_a_price_is_asked_about(saved):
    rows = [
        "supplier,item,quantity,received,unit,Factor,price",
        "A,x,9,9,EA,1,0.1",
        "B,x,9,9,BX,50,4",
    ]
    with pytest.raises(ColumnsNeeded, match=r"'Factor' .* could be pack size"):
        appraise(saved(*rows))
    with pytest.raises(ColumnsNeeded, match=r"'Price \(EUR\)' .* could be unit price"):
        appraise(saved("supplier,item,Price (USD),Price (EUR)", "A,x,10,9", "B,x,8,7"))


def test_a_question_can_be_declined(saved):
    for answer in ({"ignore": ["got here"]}, {"columns": {"delivered": ""}}, {"ask": False}):
        assert appraise(saved(*ODD), **answer).steps[0].missing["on time"] == ["delivered"]


def test_without_asking_an_unclear_column_is_left_out(saved):
    history = saved("supplier,Date,outcome", "A,01/02/2025,good")
    with pytest.raises(InputError, match="--date-order"):
        appraise(history)
    assert "Until then, it is not used" in appraise(history, ask=False).notes[0]


def test_columns_that_change_nothing_are_not_asked_about(saved):
    header = "supplier,item,due,delivered,quantity,Invoice date,Plant,Freight,Buyer,Notes"
    rows = [
        f"{name},x,2024-01-05,2024-01-09,5,2024-02-0{n},100{n},{n}.5,p,q"
        for n, name in enumerate("AB", 1)
    ]
    assert len(appraise(saved(header, *rows)).suppliers) == 2


def test_an_unknown_rating_is_asked_about(saved):
    sheet = saved("No.,supplier,trust,Workmanship,Overall", "1,A,3,5,4", "2,B,3,1,2")
    with pytest.raises(ColumnsNeeded) as asked:
        appraise(sheet)
    assert list(asked.value.steps[0].questions) == ["Workmanship"]
    assert appraise(sheet, rating_columns={"quality": "Workmanship"})["A"].rank == 1


@pytest.mark.parametrize(
    "top",
    [
        "supplier,quality (1=best 5=worst)",
        "supplier,quality 1 = excellent / 5 = poor",
        "supplier,quality (lower is better)",
        "供应商,质量（1最好，5最差）",
        "Rated from 1 (best) to 5 (worst)\n\nsupplier,quality",
    ],
)
def test_ratings_where_one_is_best(saved, top):
    assert ranking(appraise(ratings=saved(top, "A,1", "B,4"))) == [("A", 5), ("B", 2)]


def test_ratings_where_one_is_worst(saved):
    sheet = saved("supplier,quality (1=worst 10=best)", "A,1", "B,10")
    assert ranking(appraise(ratings=sheet)) == [("B", 5), ("A", 1)]


def test_a_script_is_told_what_to_type(run, saved):
    refused = run("suppliers", saved(*ODD))
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--column 'delivered=Got here'" in refused.stderr
    (step,) = json.loads(run("suppliers", saved(*ODD), "--columns", "--json").stdout)["steps"]
    assert (step["roles"]["due"], step["samples"]["Got here"][0]) == ("Due", "2024-01-09")


def test_a_person_is_asked(saved):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "haggler", "suppliers", saved(*ODD)]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE) as process:
        os.write(ours, b"9\n1\n")
        shown = b""
        while b"Next" not in shown:
            shown += os.read(ours, 65536)
        assert b"add: --column 'delivered=Got here'" in process.stderr.read()
    for end in (ours, theirs):
        os.close(end)
    assert b"No grade for on time" in shown
    assert b"100% punctual" in shown
