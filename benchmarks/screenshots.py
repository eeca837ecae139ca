"""Makes the pictures in docs/images from a real server, in Chromium.

python benchmarks/screenshots.py
"""

import shutil
import tempfile
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright
from rooms import Server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
MESSAGES = {
    "Alder Fasteners": [
        "Thanks for having us! 1,350 with 30 days and 1 year",
        "1,260 if you pay net 30",
        "We can do 1,180, 21 days, 2 years",
        "1,120 then",
        "Great, that works for us. Thank you!",
    ],
    "Birchwood Metals": [
        "Glad to hear from you. 1,380, paid upfront",
        "1,320 with 21 days",
        "1,290 and 2 years",
        "I'm worried we'd lose money below 1,240",
    ],
    "Eastgate Supply": [
        "1,400, 45 days, no warranty",
        "That is ridiculous. 1,390",
        "This is so frustrating. 1,380, and no less",
    ],
}
CHINESE = ["您好，4200元，30天交货", "4050元，货到付款可以吗？"]


def negotiate(api, example, buyer, talks):
    mandate = api.post("/mandates", json={"example": example}).json()["id"]
    tender = {"mandate": mandate, "buyer": buyer, "suppliers": [{"name": name} for name in talks]}
    board = api.post("/tenders", json=tender).json()
    for room in board["rooms"]:
        supplier = {"Authorization": f"Bearer {room['link'].partition('#')[2]}"}
        for text in talks[room["supplier"]]:
            api.post("/room/messages", json={"text": text}, headers=supplier).raise_for_status()
    return board


def shoot(page, url, ready, name, **options):
    page.goto(url)
    page.locator(ready).first.wait_for(timeout=120_000)
    page.screenshot(path=IMAGES / name, **options)


def main(browser, url, key):
    owner = {"Authorization": f"Bearer {key}"}
    with httpx.Client(base_url=f"{url}/api/v1", headers=owner, timeout=120, trust_env=False) as api:
        api.put("/history", files={"example": (None, "true")}).raise_for_status()
        laptops = negotiate(api, "laptops", "Example Trading", MESSAGES)
        steel = negotiate(api, "steel", "示例建材", {"样本钢铁": CHINESE})

    page = browser.new_page(viewport={"width": 1280, "height": 850}, locale="en-GB")
    page.goto(f"{url}/#key={key}")
    page.locator(".tile").first.wait_for()
    shoot(page, f"{url}/#/suppliers", ".ranking", "scorecard.png")
    shoot(page, f"{url}/#/rooms/{laptops['id']}", ".why", "rooms.png", full_page=True)
    for room, language in ((laptops["rooms"][1], "en"), (steel["rooms"][0], "zh")):
        page = browser.new_page(viewport={"width": 360, "height": 700}, locale=language)
        shoot(page, room["link"], ".bubble", f"phone-{language}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        chromium = shutil.which("chromium")
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS.split())
        main(browser, server.url, server.key)
        server.process.terminate()
        server.process.wait()
