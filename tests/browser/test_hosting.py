import re
import shutil
import threading
import tomllib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.server import ROOT, free_port, linreg_server, serving


def test_safe_defaults():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["client"]["showErrorDetails"] == "none"
    assert config["browser"]["gatherUsageStats"] is False
    assert not {"enableCORS", "enableXsrfProtection", "enableStaticServing"} & set(config["server"])


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_behind_nginx_as_the_docs_say(arrive, tmp_path):
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), re.DOTALL)[
        1
    ]
    port = free_port()
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with linreg_server("--server.baseUrlPath", "linreg", path="/linreg") as app:
        location = location.replace("http://127.0.0.1:8501", app.url.removesuffix("/linreg"))
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        with serving(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"], port, path="/linreg") as proxy:
            visitor = arrive(proxy.url).open("/scaling?data=cars").sees("Auto MPG")
            sizes = "performance.getEntriesByType('resource').map(file => file.transferSize)"
            visitor.page.wait_for_selector(".js-plotly-plot .xtick")
            assert 1e6 < sum(visitor.page.evaluate(sizes)) < 3e6
            visitor.upload(b"x,y\n" + b"1,2\n2,5\n4,7\n" * 100_000).go("Learning rates").sees("300,000 rows")
            assert "0.3" in visitor.curves()
            assert visitor.press("Take it home", "tab").download("Weights").startswith(b"\xef\xbb\xbfparameter,")
            assert visitor.link().startswith(f"{proxy.url}/?data=upload-")
            visitor.page.goto("about:blank")


@contextmanager
def uploader_in_another_site(browser, server, tmp_path):
    """The Data page in a frame, after a small file has been chosen in it."""
    (tmp_path / "index.html").write_text(f'<iframe src="{server.url}/data" width="1200" height="700"></iframe>')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as course, browser.new_context() as context:
        threading.Thread(target=course.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://localhost:{course.server_port}/")  # to a browser, another site than 127.0.0.1
        app = page.frame_locator("iframe")
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,2\n2,5\n4,7\n"}
        expect(app.locator(".lr-lead")).to_be_visible(timeout=60_000)
        app.locator("input[type=file]").first.set_input_files(file)
        yield app
        course.shutdown()


def test_an_upload_in_another_sites_frame_is_refused_for_its_real_cause(browser, server, tmp_path):
    with uploader_in_another_site(browser, server, tmp_path) as app:
        box = app.get_by_test_id("stFileUploader").first
        expect(box.get_by_role("alert")).to_be_attached()
        assert "inside another site" in box.evaluate("box => getComputedStyle(box, '::after').content")


def test_the_documented_settings_allow_it(browser, tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    flags = re.search(r"linreg (--server.xsrfCookieSameSite.*)", manual)[1].split()
    with linreg_server(*flags) as server, uploader_in_another_site(browser, server, tmp_path) as app:
        expect(app.locator(".lr-lead")).to_contain_text("mine.csv")
