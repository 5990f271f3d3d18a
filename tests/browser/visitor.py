"""Using the app as a person does."""

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from pages.ui.menu import MENU

expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, browser, root, **options):
        self.root = root
        self.page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options).new_page()
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url.replace("ws", "http", 1)))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.main = self.page.get_by_test_id("stMain")

    def open(self, address="/"):
        self.page.goto(address if address.startswith("http") else self.root + address)
        expect(self.page.locator(".lr-card, .lr-lead, .lr-notice").first).to_be_visible(
            timeout=60_000
        )  # a cold start is slow
        return self.settled()

    def move_to(self, address):
        """Follows a link within the visit, which is far quicker than loading the app again."""
        self.page.evaluate(
            """href => {
              const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
              link.className = "lr-link";
              link.click();
              link.remove();
            }""",
            self.root + address,
        )
        return self

    def settled(self):
        self.page.wait_for_selector("[data-test-script-state=notRunning]")
        return self

    def sees(self, words):
        expect(self.main).to_contain_text(words)
        return self.settled()

    def box(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def type(self, label, words):
        self.box(label).fill(words)
        self.box(label).press("Enter")
        return self

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label, exact=True)
        entry = self.page.get_by_role("option", name=option).first
        menu.click()
        try:
            entry.click(timeout=5000)
        except PlaywrightTimeout:  # a menu closes if the page moves under it
            menu.click()
            entry.click()
        return self

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        return self

    def go(self, title):
        (group,) = (group for group, titles in MENU.items() if title in titles.values())
        if group:
            self.page.get_by_test_id("stHeader").get_by_text(group, exact=True).locator("visible=true").click()
            self.press(title, "menuitem")
        else:
            self.page.get_by_test_id("stHeader").get_by_role("link", name=title).click()
        expect(self.page).to_have_title(f"{title} · linreg")
        return self.settled()

    def upload(self, content, name="mine.csv", within="stSidebar"):
        chooser = self.page.get_by_test_id(within).locator("input[type=file]")
        chooser.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})
        return self.sees(name)

    def download(self, label):
        with self.page.expect_download() as caught:
            self.press(label)
        return caught.value.path().read_bytes()

    def link(self):
        """What Copy link puts on the clipboard."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.settled().page.locator(".lr-copy").click()
        expect(self.page.locator(".lr-copy")).to_have_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def chart(self, name):
        chart = self.page.locator(f".st-key-{name} .js-plotly-plot")
        expect(chart.locator(".main-svg").first).to_be_visible()
        return chart

    def curves(self, name="cost-curves"):
        """The names of a chart's traces."""
        return self.chart(name).evaluate("chart => chart.figure.data.map(trace => trace.name)")
