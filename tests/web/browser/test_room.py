"""The supplier's room: on a phone, by keyboard, in Chinese and on a bad connection."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def sent(server, room):
    messages = server.owner.get(f"/rooms/{room['id']}").json()["messages"]
    return [message["text"] for message in messages if message["sender"] == "supplier"]


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(30):
        if control.evaluate("control => control === document.activeElement"):
            expect(control).to_have_css("outline-style", "solid")
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {control}")


def test_the_terms_stay_in_view_on_a_phone(server, room, visit, press, say):
    guest = server.guest(room["link"])
    for _ in range(8):
        guest.post("/room/messages", json={"text": "Let me think. " * 20 + "m" * 200})
    page = visit(room["link"], width=360, height=640)
    say(page, "1,300 in 30 days")
    terms = page.get_by_role("region", name="Standing terms").get_by_role("definition")
    expect(terms).to_have_count(4)
    expect(page.locator(".bubble").last).to_be_in_viewport()

    def check():
        for term in terms.all():
            expect(term).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.locator(".bubble").first.scroll_into_view_if_needed()
    check()
    press(page, "Offer form")
    page.get_by_role("button", name="Leave the talks").scroll_into_view_if_needed()
    check()
    press(page, "Chat")
    page.get_by_role("textbox").focus()
    page.set_viewport_size({"width": 360, "height": 320})
    expect(page.get_by_role("textbox")).to_be_in_viewport(ratio=1)
    check()


def test_a_deal_by_keyboard_alone(server, room, visit):
    page = visit(room["link"])
    keys = page.keyboard
    tab_to(page, page.get_by_label("Write a message"))
    keys.type("Hello")
    keys.press("Shift+Enter")
    keys.type("there\n")
    tab_to(page, page.get_by_label("price"))
    keys.type("9999\n")
    expect(page.get_by_label("price")).to_have_accessible_description(re.compile("outside"))
    keys.press("Control+A")
    keys.type("1,300\n")
    tab_to(page, page.get_by_role("button", name="Accept offer #5"))
    keys.press("Enter")
    tab_to(page, page.get_by_role("dialog").get_by_role("button", name="Accept"))
    keys.press("Enter")
    expect(page.locator(".state")).to_contain_text("Awaiting approval")
    expect(page.locator(".standing:focus-within, .state:focus")).to_have_count(1)
    hello, offer, _ = sent(server, room)
    assert hello.split() == ["Hello", "there"]
    assert "1,300" in offer


def test_chinese_follows_the_browser_and_enter_waits_for_the_input_method(
    server, room, visit, press
):
    page = visit(room["link"], width=360, locale="zh-CN")
    box = page.get_by_label("输入消息")
    box.focus()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    method = page.context.new_cdp_session(page)
    method.send(
        "Input.imeSetComposition", {"text": "jiage", "selectionStart": 5, "selectionEnd": 5}
    )
    method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    method.send("Input.insertText", {"text": "价格1300美元"})
    # Safari ends the composition first, and then reports its Enter in this way.
    safari = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    method.send("Input.dispatchKeyEvent", safari)
    expect(box).to_have_value("价格1300美元")
    box.press("Enter")
    expect(page.get_by_role("log").locator(".bubble")).to_have_count(3)
    assert re.search("[一-鿿]", page.locator(".bubble").last.inner_text())
    assert sent(server, room) == ["价格1300美元"]

    box.fill("还没写完")
    press(page, "English")
    expect(page.get_by_label("Write a message")).to_have_value("还没写完")


def test_a_message_is_sent_once_through_a_lost_connection_and_a_reload(
    server, room, visit, lose_the_answer
):
    page = visit(room["link"])
    box = page.get_by_label("Write a message")
    box.fill("1,350 in 45 days")
    page.context.set_offline(True)
    box.press("Enter")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".pending")).to_have_count(0)

    page.route("**/room/messages", lose_the_answer)
    for text in ("1,300", "And how are you?"):
        box.fill(text)
        box.press("Enter")
    box.fill("Half a thought")
    expect(page.get_by_role("log").get_by_text("1,300", exact=True)).to_be_visible()
    expect(page.locator(".pending")).to_have_count(2)
    page.reload()
    expect(page.locator(".pending")).to_have_count(2)
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".pending")).to_have_count(0)
    expect(box).to_have_value("Half a thought")
    expect(page.locator(".mine .bubble")).to_have_text(sent(server, room))
    assert sent(server, room) == ["1,350 in 45 days", "1,300", "And how are you?"]


def test_a_message_refused_in_a_pause_goes_back_in_the_box(server, room, visit, say):
    page = visit(room["link"])
    server.owner.post(f"/rooms/{room['id']}/pause")
    say(page, "1,300")
    expect(page.get_by_label("Write a message")).to_have_value("1,300")
    expect(page.locator(".state")).to_contain_text("Paused")
    assert sent(server, room) == []


def test_an_acceptance_names_the_offer_that_was_shown(server, room, visit, press):
    page = visit(room["link"])
    press(page, "Accept offer #1")
    server.guest(room["link"]).post("/room/offers", json={"terms": {"price": 1300}})
    expect(page.locator(".standing")).to_contain_text("Accept offer #3")
    press(page.get_by_role("dialog"), "Accept")
    expect(page.get_by_role("alert")).to_contain_text("no longer on the table")
    assert server.owner.get(f"/rooms/{room['id']}").json()["deal"] is None
