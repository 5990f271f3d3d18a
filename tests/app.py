"""The app without a browser: open a link, and read what the page shows."""

import html
import json
import re
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from tests.oracles import ROOT


def open_page(page="rates", query=""):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    app.switch_page(f"pages/{page}.py")
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    return checked(app.run())


def checked(app):
    assert not app.exception, "\n".join(app.exception[0].stack_trace) + app.exception[0].message
    assert not re.search(r"\b(nan|inf|None(?! of))\b", words(app)), words(app)
    return app


def words(app):
    """The page's text, with table cells set apart by bars."""
    markup = " ".join(element.proto.body for element in app.main.get("html") if "<style" not in element.proto.body)
    plain = re.sub(r"<[^>]+>", "", re.sub(r"</(p|h1|tr)>", "\n", re.sub(r"</t[dh]>", " | ", markup)))
    return html.unescape(plain) + "\n".join(element.value for element in app.main.markdown)


def charts(app):
    sent = (element.proto for element in app.get("bidi_component"))
    return [json.loads(each.bytes)["figure"] for each in sent if each.component_name == "linreg_chart"]


def upload(app, content, name="mine.csv"):
    app.sidebar.file_uploader[0].set_value((name, content, "text/csv"))
    return checked(app.run())


def press(app, label):
    return checked(next(button for button in app.button if button.label.startswith(label)).click().run())


def headline(app):
    """The leading sentence and its detail."""
    (header,) = (
        element.proto.body for element in app.main.get("html") if '<header class="lr-lead"' in element.proto.body
    )
    lead, detail = re.search(r"<h1>(.*)</h1><p>(.*)</p>", header).groups()
    return html.unescape(re.sub(r"<[^>]+>", "", f"{lead} {detail}").strip())


def follow(app, label):
    """Opens the link whose text starts like this."""
    markup = " ".join(element.proto.body for element in app.main.get("html"))
    page, query = re.search(rf'href="\./(\w*)\?([^"]*)">{re.escape(label)}', markup).groups()
    return open_page(page or "rates", html.unescape(query))
