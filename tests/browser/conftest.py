import pytest

from tests.browser.visitor import Visitor
from tests.server import chromium, streamlit_server


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server():
    with streamlit_server() as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def arrive(browser, server):
    """Makes a new visitor. None may meet an error, or have anything fetched from another host."""
    visitors = []

    def arrive(root=server.url, **options):
        visitors.append(Visitor(browser, root, **options))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        failures = not visitor.page.is_closed() and visitor.page.get_by_test_id("stException").count()
        visitor.page.context.close()
        assert not failures and not visitor.errors
        assert not [url for url in visitor.requests if not url.startswith((visitor.root, "blob:", "data:"))]
