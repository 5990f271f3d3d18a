import csv
import io

import numpy as np
from playwright.sync_api import expect

MESSY = "Sales 2024\r\n\r\nGröße;Stadt;Tag;Preis\r\n" + "".join(
    f"{size},5;{'Köln' if size % 3 else ' bonn'};0{size % 9 + 1}/0{size % 4 + 1}/2024;{size * 2 + size % 5},25 €\r\n"
    for size in range(30, 60)
)
NAMES = ["price ($) and cost ($)", "![x](x.png) :red[r]", "<img src=x.png><b>b</b>", "`a`` **b**", "%{x} &amp;"]


def test_from_upload_to_cost_curves(arrive):
    visitor = arrive().open().upload(MESSY.encode("cp1252")).sees("is a guess: 'Preis'").sees("Windows-1252")
    visitor.sees("Is the day or the month first?").press("Day first").sees("Preis from")
    assert "0.3" in visitor.curves()
    visitor.go("Data").sees("2024-04-09")
    visitor.upload(b"\x89PNG\r\n", "photo.png").sees("an image").sees("mine.csv")
    visitor.go("Scaling").sees("mine.csv")
    visitor.choose("Scaling", "Divide by max").sees("With max scaling")

    link = visitor.link()
    assert "Preis" not in link and "mine" not in link
    other = arrive().open(link).sees("made on an uploaded file")
    expect(other.page.locator("body")).not_to_contain_text("Preis")
    other.upload(MESSY.replace("\r", "").encode(), "copy.csv").sees("With max scaling").go("Data").sees("2024-04-09")


def test_a_refusal_is_in_front_of_a_scrolled_page_and_a_phones_sidebar(arrive):
    visitor = arrive(viewport={"width": 375, "height": 600}).open("/data?data_view=table")
    visitor.page.get_by_test_id("stDataFrame").hover()
    expect(visitor.page.get_by_role("button", name="Search")).to_be_visible()
    expect(visitor.page.get_by_role("button", name="Download as CSV")).to_be_hidden()
    assert visitor.main.evaluate("main => main.scrollTop") > 200
    visitor.page.get_by_test_id("stExpandSidebarButton").click()
    message = visitor.upload(b"\x89PNG\r\n", "photo.png").main.get_by_role("alert")
    expect(message).to_be_in_viewport(ratio=1)
    assert message.evaluate(
        "it => { const box = it.getBoundingClientRect(); return document.elementFromPoint(box.x + 9, box.y + 9) == it }"
    )
    visitor.press("Dismiss")
    expect(message).to_be_hidden()


def test_names_and_cells_stay_text(arrive):
    rng, out = np.random.default_rng(0), io.StringIO()
    rows = [[*rng.normal(size=3).round(3), NAMES[i % 3], round(rng.normal(), 3)] for i in range(40)]
    csv.writer(out).writerows([NAMES, *rows])
    visitor = arrive().open("/?view=weights").upload(out.getvalue().encode(), "<i>n.csv")
    for name in NAMES[1], NAMES[2], NAMES[4]:
        expect(visitor.chart("weights")).to_contain_text(name)
    for title in "Data", "Scaling", "Polynomial", "Normal equation", "Predict":
        visitor.go(title).sees("<i>n.csv")
        for place, tab in enumerate(visitor.main.get_by_role("tab").all()):
            if place:
                before = visitor.page.url
                tab.click()
                expect(visitor.page).not_to_have_url(before)  # so its run has begun
            assert not visitor.settled().main.locator("img, b, i, .katex:has-text('cost')").count()
    expect(visitor.main.get_by_test_id("stWidgetLabel")).to_contain_text(NAMES[1:])
    expect(visitor.chart("contributions").locator(".xtitle")).to_contain_text(NAMES[0])
    assert not [url for url in visitor.requests if "x.png" in url]


def test_a_paste_past_streamlits_limit_gets_our_message_and_a_shorter_one_is_read(arrive):
    visitor, sockets = arrive(permissions=["clipboard-read", "clipboard-write"]), []
    visitor.page.on("websocket", lambda socket: sockets.append(socket))
    costs = visitor.open("/check").main.locator("textarea")
    example = costs.input_value()
    visitor.page.evaluate("navigator.clipboard.writeText('1\\t2\\n'.repeat(7e6))")  # 28 MB
    costs.press("ControlOrMeta+V")
    visitor.sees("Nothing was pasted: this box takes up to 2 MB").press("Paste cells")
    cells = visitor.box("Cells copied from a spreadsheet")
    cells.press("ControlOrMeta+V")
    expect(visitor.page.get_by_test_id("stPopoverBody")).to_contain_text("up to 20 MB. Save the table as a file")
    expect(costs).to_have_value(example)
    expect(cells).to_have_value("")

    cells.fill("a\tb\n1,234\t5\n2,500\t7\n3,125\t8\n")
    expect(visitor.page.get_by_test_id("stPopoverBody")).not_to_contain_text("Nothing was pasted")
    visitor.press("Use these cells").sees("Pasted cells")
    expect(cells).to_have_value("")
    assert len(sockets) == 1
    visitor.page.keyboard.press("Escape")

    visitor.go("Data").press("The comma marks thousands").sees("3,125")
    visitor.main.get_by_text("Change how the file is read").click()
    visitor.sees("Read again").page.wait_for_function(  # a menu closes while its expander is still opening
        "[...document.querySelectorAll('details')].every(each => !each.getAnimations().length && !each.style.height)"
    )
    visitor.choose("Decimal mark", "comma").press("Read again").sees("3.125")
