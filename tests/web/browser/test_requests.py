"""Writing a mandate in money, and quoting for one."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def fill_in(page, group, values):
    scope = page.get_by_role("group", name=group, exact=True) if group else page
    for label, value in values.items():
        scope.get_by_label(label, exact=True).fill(value)


def saved(server, page):
    expect(page).to_have_url(re.compile(r"#/mandates/(?!new)[\w-]+$"))
    return server.owner.get(f"/mandates/{page.url.rsplit('/', 1)[1]}").json()


@pytest.fixture
def open_page(server, visit, press):
    def open_page(step="Mandate", **options):
        page = visit(server.sign_in_url, **options)
        page.route("**/rehearsal", lambda route: route.abort())
        press(page, step)
        return page

    return open_page


def test_a_request_is_typed_mended_and_kept_over_a_reload(server, open_page, press):
    page = open_page()
    press(page, "Write a mandate")
    press(page, "Save and rehearse")
    expect(page.get_by_label("Title")).to_be_focused()
    fill_in(page, None, {"Title": "Fasteners", "Description": "Zinc plated.", "Budget": "1,000"})
    fill_in(page, "Line 1", {"Item": "bolt", "Quantity": "5,000", "Highest price": "€0.21"})
    press(page, "+ Add a line")
    with page.expect_file_chooser() as chooser:
        press(page, "Add from a spreadsheet")
    sheet = b"Parts\nProduct,Qty,UOM,Max price\nnut,200,kg,2.10\n"
    chooser.value.set_files({"name": "parts.csv", "mimeType": "text/csv", "buffer": sheet})
    expect(page.get_by_role("group", name="Line 2").get_by_label("Item")).to_have_value("nut")
    fill_in(page, "Lead time", {"At most, in days": "4 weeks"})
    press(page, "+ Add a list of options")
    fill_in(
        page, "A list of options", {"Name": "warranty", "Option 1": "none", "Option 2": "1 year"}
    )
    page.get_by_label("Worth to you").last.fill("150")
    page.reload()
    press(page, "Save and rehearse")
    limit = page.get_by_label("Highest price").first
    expect(limit).to_be_focused()
    expect(limit).to_have_accessible_description(re.compile("the currency is USD"))

    limit.fill("0.21")
    expect(page.get_by_text("the lines come to 1,470 USD")).to_be_visible()
    press(page, "Save and rehearse")
    request = saved(server, page)["request"]
    assert [(line["item"], line["quantity"], line["limit"]) for line in request["lines"]] == [
        ("bolt", "5000", "0.21"),
        ("nut", "200", "2.1"),
    ]
    assert [(term["limit"], term["options"]) for term in request["terms"]] == [
        ("28", {}),
        (None, {"none": "0", "1 year": "150"}),
    ]
    expect(page.get_by_role("row", name="lead time")).to_contain_text("at most 28 days")
    expect(page.get_by_text("The total must be at most 1,000 USD.")).to_be_visible()


def test_editing_loses_nothing_that_the_form_does_not_show(server, open_page, press):
    request = {
        "name": "Chairs",
        "currency": "EUR",
        "sell": [{"item": "chair", "quantity": 4, "limit": 60, "aliases": ["seat"]}],
        "terms": {
            "payment terms": {"usual": 15, "interest": "7.5%"},
            "guarantee": {"limit": 12, "per_unit": -10, "unit": "months"},
        },
        "rates": {"USD": 0.9},
        "counterpart": {"style": ["tough"]},
    }
    before = server.owner.post("/mandates", json={"scenario": request}).json()
    page = open_page()
    page.goto(f"{server.url}/#/mandates/{before['id']}/edit")
    press(page, "Save and rehearse")
    assert saved(server, page)["scenario"] == before["scenario"]


def test_the_example_and_its_errors_in_chinese_on_a_phone(open_page, press):
    page = open_page("谈判授权", width=375, locale="zh-CN")
    press(page, "试用示例")
    expect(page.get_by_text("总额不得高于 21,500 CNY。")).to_be_visible()
    press(page, "编辑")
    fill_in(page, "第 1 行", {"数量": "很多"})
    press(page, "保存并演练")
    expect(page.get_by_label("数量").first).to_have_accessible_description(
        re.compile("请填写一个数字")
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_supplier_s_form_shows_quantities_and_no_range(server, visit, press):
    mandate = server.owner.post("/mandates", json={"example": "cartons"}).json()["id"]
    page = visit(server.open_rooms("Acme", mandate=mandate)["rooms"][0]["link"])
    carton = page.get_by_label("carton", exact=True)
    expect(carton).to_have_accessible_description("USD each, for 5,000 piece")
    fill_in(page, None, {"carton": "1.45", "tape": "2.30", "lead time": "30", "payment": "30"})
    press(page, "Send offer")
    expect(page.locator(".pending")).to_have_count(0)
    expect(page.get_by_role("log")).to_contain_text("1.45")
