"""A real server on loopback, and a browser to visit it with. The benchmarks use these too."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Server:
    url: str
    pid: int
    log_path: Path

    @property
    def log(self):
        return self.log_path.read_text()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, cwd=ROOT, path=""):
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        server = Server(f"http://127.0.0.1:{port}{path}", process.pid, Path(log.name))
        try:
            for _ in range(600):
                try:
                    urllib.request.urlopen(f"{server.url}/_stcore/health", timeout=5).close()
                    break
                except OSError:
                    if process.poll() is not None:
                        raise RuntimeError(server.log) from None
                    time.sleep(0.05)
            yield server
        finally:
            process.kill()
            process.wait()


def streamlit_server(*options, script="app.py", path="", port=None):
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), "--server.address", "127.0.0.1"]
    return serving([*command, "--server.port", str(port), "--server.headless", "true", *options], port, path=path)


def linreg_server(*options, path=""):
    """The `linreg` command."""
    port = free_port()
    command = [sys.executable, "-m", "linreg.launcher", "--host", "127.0.0.1", "--port", str(port), "--headless"]
    return serving([*command, *options], port, path=path)


@contextmanager
def chromium():
    """The Chromium or Chrome on PATH, or else Playwright's own. The headless shell opens a page a third sooner."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
