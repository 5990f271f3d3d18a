"""The app on a Streamlit that has moved its private names."""

import re

from tests.client import Client
from tests.server import ROOT, streamlit_server

PUBLIC_IMPORT = re.compile(r"import streamlit as st\b")
WITHOUT_PRIVATE_NAMES = """
import sys

import streamlit.runtime
import streamlit.runtime.scriptrunner

sys.path.insert(0, {root!r})
vars(streamlit.runtime.scriptrunner).pop("RerunData", None)
vars(streamlit.runtime.scriptrunner).pop("get_script_run_ctx", None)

from pages import main

main()
"""


def test_only_the_server_folder_imports_them():
    for file in [*ROOT.glob("pages/**/*.py"), *ROOT.glob("linreg/**/*.py")]:
        imports = re.findall(r"(?m)^ *((?:from|import) streamlit\b.*)", file.read_text(encoding="utf-8"))
        assert file.parent == ROOT / "pages/ui/server" or all(map(PUBLIC_IMPORT.match, imports)), file


def test_the_app_opens_takes_a_file_and_logs_what_it_lost(tmp_path):
    (tmp_path / "app.py").write_text(WITHOUT_PRIVATE_NAMES.format(root=str(ROOT)))
    with streamlit_server(script=tmp_path / "app.py") as server, Client.connected(server, "data") as client:
        client.rerun()
        client.upload("mine.csv", b"x,y\n1,2\n2,5\n4,7\n")
        assert "mine.csv" in client.context
        assert server.log.count("does not allow run_context") == 1 and "Traceback" not in server.log
