"""Real Chromium. Every test also fails on a script error, or a request to another host."""

import shutil
from urllib.parse import urlsplit

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    # The first negotiation in a new checkout compiles the engine.
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens an address as a new person, with their own cookies and storage."""
    contexts, faults = [], []

    def visit(url, width=1280, height=800, locale="en-GB"):
        context = browser.new_context(viewport={"width": width, "height": height}, locale=locale)
        context.set_default_timeout(60_000)
        contexts.append(context)
        home = urlsplit(url).netloc

        def check_host(request):
            if urlsplit(request.url.removeprefix("blob:")).netloc != home:
                faults.append(request.url)

        def check_console(message):
            # Chromium logs each refusal by the API, which the pages expect and handle.
            refused = message.text.startswith("Failed to load") and " 500 " not in message.text
            if message.type == "error" and not (refused and "/api/" in message.location["url"]):
                faults.append(message.text)

        context.on("request", check_host)
        context.on("console", check_console)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def press():
    """Clicks the button or link with this name."""

    def press(scope, name):
        button, link = (
            scope.get_by_role(role, name=name, exact=True) for role in ("button", "link")
        )
        button.or_(link).first.click()

    return press


@pytest.fixture
def say():
    """Sends a message, and waits until the server has answered."""

    def say(scope, text):
        box = scope.locator(".composer textarea")
        box.fill(text)
        box.press("Enter")
        scope.locator(".pending").wait_for(state="detached")

    return say


@pytest.fixture
def lose_the_answer():
    """For `page.route`: the server gets the request, and the page never hears back."""

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    return lose_the_answer


@pytest.fixture
def accept():
    """Accepts the standing offer, and waits until the server has answered."""

    def accept(page):
        page.locator(".standing > .agree").click()
        page.get_by_role("dialog").locator(".agree").click()
        page.locator(".state .notice").wait_for()
        page.locator(".pending").wait_for(state="detached")

    return accept


@pytest.fixture
def watch(server, visit):
    """Signs in, and opens a tender's board."""

    def watch(tender, tab="", **options):
        page = visit(server.sign_in_url, **options)
        page.locator(".steps").wait_for()
        page.goto(f"{server.url}/#/rooms/{tender}{tab}")
        return page

    return watch


@pytest.fixture
def sent(server):
    """What a room's supplier has sent, as the server has it."""

    def sent(room):
        messages = server.owner.get(f"/rooms/{room['id']}").json()["messages"]
        return [message["text"] for message in messages if message["sender"] == "supplier"]

    return sent


@pytest.fixture
def cartons(server):
    return server.owner.post("/mandates", json={"example": "cartons"}).json()["id"]


@pytest.fixture
def room(server):
    """A new room on the laptops example, as its owner is sent it."""
    return server.open_rooms("Acme Supply")["rooms"][0]
