"""A first visit on a slow phone: the bytes that it downloads, and the time until its first chart is drawn."""

import statistics
import sys
import time

from playwright.sync_api import Browser

from benchmarks.timing import print_table
from tests.server import ROOT, Server, chromium, linreg_server, streamlit_server

MEGABITS, LATENCY_MS, CPU_SLOWDOWN = 5, 100, 4
VISITS = 3


def visit(browser: Browser, server: Server, is_slow: bool = True) -> tuple[int, float]:
    with browser.new_context(viewport={"width": 390, "height": 664}) as context:
        page, sizes = context.new_page(), []
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        tools.on(
            "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]) * 3 // 4)
        )
        if is_slow:
            speed = MEGABITS * 1e6 / 8
            conditions = {"latency": LATENCY_MS, "downloadThroughput": speed, "uploadThroughput": speed}
            tools.send("Network.emulateNetworkConditions", conditions | {"offline": False})
            tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        began = time.perf_counter()
        page.goto(server.url, wait_until="commit")
        page.locator(".js-plotly-plot .xtick").first.wait_for(timeout=120_000)
        seconds = time.perf_counter() - began
        page.wait_for_load_state("networkidle")
        return sum(sizes), seconds


def main(visits: int = VISITS) -> None:
    with (
        streamlit_server(script=ROOT / "benchmarks" / "empty_page.py") as empty,
        streamlit_server() as uncompressed,
        linreg_server() as ours,
        chromium() as browser,
    ):
        servers = {"An empty page with one chart": empty, "streamlit run app.py": uncompressed, "linreg": ours}
        for server in servers.values():
            visit(browser, server, is_slow=False)  # so that no server is cold
        rounds = [[visit(browser, server) for server in servers.values()] for _ in range(visits)]
    medians = [
        [statistics.median(each) for each in zip(*results, strict=True)] for results in zip(*rounds, strict=True)
    ]
    print_table(
        f"A first visit at {MEGABITS} Mbit/s, with {LATENCY_MS} ms of latency and a {CPU_SLOWDOWN}× slower processor",
        ["", "Downloaded", "First chart", "Over the empty page's time"],
        [
            [name, f"{size / 1e6:.2f} MB", f"{seconds:.1f} s", f"{seconds / medians[0][1]:.2f}"]
            for name, (size, seconds) in zip(servers, medians, strict=True)
        ],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
