import uuid

import pytest

from tests.page.gm_page import GmPage
from tests.support.browser import PATIENCE_MS, browser, built  # noqa: F401


@pytest.fixture(scope="session", autouse=True)
def built_page():
    built("page")


@pytest.fixture
def tab(browser):  # noqa: F811
    """A fresh browser profile. A script error or a breach of the security policy fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield page
    assert faults == []


@pytest.fixture
def unopened(tab, shared_server):
    return GmPage(tab, shared_server, f"table-{uuid.uuid4().hex[:8]}")


@pytest.fixture
def gm(unopened):
    """The page, open on an empty table."""
    return unopened.open()
