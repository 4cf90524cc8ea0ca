import shutil

import pytest

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    """An offline tab. What it shows must raise no error and ask for nothing."""
    page, faults = browser.new_page(offline=True, viewport={"width": 1280, "height": 1000}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def open_report(page, client, tmp_path):
    def open_report(name, **options):
        client.report(name, tmp_path / "report.html", **options)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return open_report
