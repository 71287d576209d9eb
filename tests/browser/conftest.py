import pytest

from tests.browser.lab import browser_page, find_chromium


@pytest.fixture(scope="session", autouse=True)
def chromium():
    if not find_chromium():
        pytest.skip("no Chromium or Chrome on PATH, and CHROMIUM does not name one")


@pytest.fixture
def page():
    with browser_page() as page:
        yield page
