import re
import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.server import ROOT, free_port, serving


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_the_longest_link_with_a_table_passes_nginx_with_its_default_limits(arrive, server, tmp_path):
    manual, port = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), free_port()
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    location = location.replace("http://127.0.0.1:8501", server.url).replace("/linreg/", "/")
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    cells = np.random.default_rng(0).integers(100, 1000, (555, 4))
    content = pd.DataFrame(cells, columns=list("abcy")).to_csv(index=False, sep=";").encode()
    with serving(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"], port) as proxy:
        teacher = arrive(proxy.url).open(f"/scaling?question={'问' * 175}").upload(content).press("For a class")
        teacher.page.get_by_text("Put the table in the link").click()
        expect(teacher.page.get_by_text("It opens with no upload. Anyone with the link can read")).to_be_visible()
        teacher.page.keyboard.press("Escape")
        link = teacher.link()
        teacher.page.goto("about:blank")
        assert 7500 < len(link) < 7700

        student, statuses = arrive(proxy.url), []
        student.page.on("response", lambda response: statuses.append(response.status))
        student.open(link).sees("y from 3 features · 555 rows").choose("Scaling", "Divide by max")
        student.sees("With max scaling").page.reload()  # with the address that the app wrote
        student.sees("555 rows").sees("With max scaling").press("For a class")
        assert student.download("This table") == content.replace(b";", b",")
        # Chromium shortens so long a Referer, but other clients may send all of it.
        assert student.page.request.get(link, headers={"Referer": link}).ok
        assert not {400, 414, 431, 502} & set(statuses)
        student.page.goto("about:blank")
