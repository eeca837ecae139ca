"""Histories and ratings as clerks keep them by hand."""

from datetime import date, timedelta

import pytest
import xlsxwriter

from haggler.errors import InputError
from haggler.suppliers import appraise, record
from haggler.suppliers.ahp import load_hierarchy
from haggler.tables import ColumnsNeeded


def evidence(result, indicator):
    graded = (one for one in result.suppliers if indicator in one.indicators)
    return {one.name: one.indicators[indicator].evidence for one in graded}


def lines(result):
    return {one.name: one.lines for one in result.suppliers}


@pytest.mark.parametrize(
    ("heading", "late", "punctual"),
    [
        ("Days late", "12", "-1"),
        ("Delay (days)", "1", "0"),
        ("Days late", "3", ""),
        ("Days late", "3", "-"),
        ("Days late", "3", "(1)"),
        ("Late?", "Y", "N"),
        ("On time?", "No", "Yes"),
        ("OTIF", "0", "1"),
        ("是否按时到货", "否", "是"),
        ("逾期天数", "5", "0"),
        ("Status", "Delivered late", "On time"),
        ("How it went", "Not on time", "Early"),
    ],
)
def test_lateness_needs_no_dates(saved, heading, late, punctual):
    rows = [f"Slow,bolt,1.00,{late}", f"Prompt,bolt,1.01,{punctual}"] * 3
    result = appraise(saved(f"Vendor,Item,Price,{heading}", *rows))
    assert [(one.name, one.late) for one in result.suppliers] == [("Prompt", 0), ("Slow", 3)]
    assert "on time" not in result.steps[0].missing


def test_dates_outrank_a_tick_and_a_rating_is_no_tick(saved):
    dated = appraise(saved("supplier,due,delivered,On time?", "A,2025-01-10,2025-01-20,yes"))
    assert dated["A"].late == 1
    rated = saved("po,supplier,on time,lead time", "1,A,5,4", "2,B,1,2")
    result = appraise(rated, rated)
    assert (evidence(result, "on time")["A"], evidence(result, "speed")["A"]) == (
        "rated 5",
        "rated 4",
    )


def test_a_stated_lead_time_grades_speed(saved):
    result = appraise(saved("supplier,item,price,Lead time", "A,x,1,2 weeks", "B,x,1,29 days"))
    assert evidence(result, "speed")["A"].startswith("lead times 50% below")


def test_an_empty_column_of_deliveries_is_unused_only_beside_other_arrivals(saved):
    rows = ["Ghost,2025-01-10,,", "New,2025-09-15,,"]
    heading = "supplier,due,delivered,outcome"
    result = appraise(saved(heading, *rows), as_of="2025-06-01")
    assert [(one.name, one.overdue) for one in result.suppliers] == [("New", 0), ("Ghost", 1)]
    assert appraise(saved(heading, *rows, "Old,2025-01-10,,good"))["Ghost"].overdue == 0


@pytest.mark.parametrize(
    ("parts", "filled"), [((50, 50), 100), ((20, 40, 40), 100), ((40, 40), 40), ((60, 60), 60)]
)
def test_like_receipts_are_separate_if_they_make_up_the_line(saved, parts, filled):
    rows = [f"1,10,A,100,{part},2025-03-18" for part in parts]
    result = appraise(saved("po,line,supplier,quantity,received,delivered", *rows))
    assert evidence(result, "fill rate") == {"A": f"{filled}% received over 1 line"}


def test_a_half_delivery_in_a_block_exported_twice_stays_half(saved):
    rows = ["1,A,100,50,2025-03-18", "2,B,100,100,2025-03-18"] * 2
    result = appraise(saved("po,supplier,quantity,received,delivered", *rows))
    assert evidence(result, "fill rate")["A"] == "50% received over 1 line"


def test_nothing_is_gained_by_selling_what_nobody_else_does(saved):
    rows = ["Cheap,bolt,0.98", "Dear,bolt,1.02", "Alone,gasket,7"] * 30
    result = appraise(saved("supplier,item,price", *rows))
    assert [one.name for one in result.suppliers] == ["Cheap", "Alone", "Dear"]
    assert result["Alone"].missing == ["price"]


def test_ditto_marks_and_signatures_are_no_suppliers(saved):
    rows = ["甲,纸,1000", '〃,笔,"1,000"', "同上,墨,3", "乙,同上,4", "制表人：张,,审核："]
    result = appraise(saved("供货单位,货物名称,数量", "丙,纸,1000", *rows))
    assert lines(result) == {"甲": 3, "乙": 1, "丙": 1}
    assert evidence(result, "quantity")["乙"].startswith("order sizes 33% above")


@pytest.mark.parametrize("below", [",", "供应商,物料"])
def test_a_header_may_have_two_tiers(saved, below):
    tiers = ["供应商,物料,交货日期,,数量,", f"{below},计划,实际,订购,实收"]
    result = appraise(saved(*tiers, "甲,纸,2025-03-01,2025-03-09,10,8"))
    assert (lines(result), result["甲"].late) == ({"甲": 1}, 1)
    assert evidence(result, "fill rate") == {"甲": "80% received over 1 line"}


def test_a_year_may_rename_and_add_columns(tmp_path):
    sheets = {
        "FY24": [["Supplier", "Due", "Delivered"], ["A", "2024-03-01", "2024-03-01"]],
        "FY25": [
            ["Vendor", "Item", "Qty", "Delivered", "Due date"],
            ["A", "bolt", 5, "2025-03-09", "2025-03-01"],
        ],
        "Summary": [["Vendor", "Item", "Qty"], ["A", "bolt", 5]],
    }
    with xlsxwriter.Workbook(tmp_path / "years.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    result = appraise(tmp_path / "years.xlsx")
    assert evidence(result, "on time") == {"A": "50% punctual over 2 lines"}


@pytest.mark.parametrize(
    "rows",
    [
        ["supplier,item,qty,uom,price", "A,x,5,CS/12,24", "B,x,60,EA,2.5"],
        [
            "supplier,item,Packs ordered,Units per case,Price per case",
            "A,x,1,100,8",
            "B,x,4,25,2.5",
        ],
        ["供应商,材料名称,数量,单位,单价", "A,钢材,2,吨,4000", "B,钢材,2000,公斤,5"],
        ["供应商,品名,数量,单位,每箱数量,单价", "A,杯,5,箱,100,8", "B,杯,500,个,,0.1"],
        ["供应商,品名,单价,价格单位", "A,杯,80,元/千个", "B,杯,0.1,元/个"],
    ],
)
def test_cases_and_tonnes_compare_by_what_they_hold(saved, rows):
    assert evidence(appraise(saved(*rows)), "price")["A"].startswith("charges 20% below")


def test_a_category_is_asked_about_only_if_no_column_names_the_item(saved):
    with pytest.raises(ColumnsNeeded, match=r"'Item_Category' .* could be item"):
        appraise(saved("supplier,Item_Category,price", "A,MRO,1", "B,MRO,2"))
    assert appraise(saved("supplier,item,Category,price", "A,x,MRO,1", "B,x,MRO,2"))["A"].rank == 1


@pytest.mark.parametrize(
    ("heading", "best", "worst"),
    [
        ("Quality rank", "1", "2"),
        ("质量排名", "1", "12"),
        ("Quality", "10/10", "1/10"),
        ("Quality (1 = best)", "Excellent", "Very poor"),
        ("质量", "优", "很差"),
        ("Quality", "★★★★★", "★☆☆☆☆"),
    ],
)
def test_ratings_may_be_ranks_fractions_words_or_stars(saved, heading, best, worst):
    result = appraise(ratings=saved(f"supplier,{heading}", f"A,{best}", f"B,{worst}"))
    assert [(one.name, round(one.score)) for one in result.suppliers] == [("A", 5), ("B", 1)]


def test_a_share_beside_a_bare_percentage_is_refused():
    with pytest.raises(InputError, match="'price' has a share under 1, and 'quality'"):
        load_hierarchy({"criteria": {"price": 0.6, "quality": 40}})


def test_recording_keeps_a_typed_unit_and_refuses_a_delivery_to_come(tmp_path):
    assert record(tmp_path / "deals.csv", "A", quantity="5 boxes").cells["unit"] == "boxes"
    with pytest.raises(InputError, match="in the future"):
        record(tmp_path / "deals.csv", row=2, delivered=date.today() + timedelta(9))


@pytest.mark.parametrize(
    ("heading", "bad", "good"),
    [
        ("Received?", "No", "Yes"),
        ("是否到货", "否", "是"),
        ("Returned?", "Y", "N"),
        ("% Received", "50", "100"),
        ("Received", "50%", "100%"),
        ("Qty short", "2", "0"),
    ],
)
def test_a_tick_or_a_share_tells_what_went_wrong(saved, heading, bad, good):
    rows = [f"1,A,10,2025-01-10,{bad}", f"2,B,10,2025-02-10,{good}"]
    result = appraise(saved(f"po,supplier,qty,due,{heading}", *rows))
    assert [(one.name, one.first_order == "bad") for one in result.suppliers] == [
        ("B", False),
        ("A", True),
    ]


def test_a_remark_can_cancel_a_line(saved):
    rows = ["A,2025-01-10,2025-01-09,cancel fee waived", "A,2025-01-10,,Order cancelled by us"]
    result = appraise(saved("supplier,due,delivered,Remarks", *rows))
    assert (result["A"].lines, result["A"].overdue) == (1, 0)
