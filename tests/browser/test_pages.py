"""A new visitor takes seconds to load the app, so each of these checks several things."""

import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect
from pytest import approx

from tests.test_export import rows_of, run_script


def test_first_screen_and_a_change_of_rates(arrive):
    visitor = arrive().open().sees("0.3 reaches the lowest cost first")
    box = visitor.chart("cost-curves").bounding_box()
    assert box["y"] + box["height"] < 660  # what a browser leaves of a 768-pixel screen
    visitor.type("Learning rates to compare", "5e-7, 0.5, 2").sees("0.5 reaches the lowest cost")
    assert {"5e-7", "0.5", "2"} <= set(visitor.curves())
    visitor.choose("Scaling", "No scaling").sees("size (sq ft)")
    visitor.main.get_by_text("More options").click()
    visitor.press("Suggest rates").sees("No learning rate here has finished")
    expect(visitor.box("Learning rates to compare")).to_have_value(re.compile("3e-7, 1e-6$"))

    visitor.box("Learning rates to compare").focus()  # and on to a tab by the keyboard alone
    for _ in range(20):
        visitor.page.keyboard.press("Tab")
        if visitor.page.evaluate("document.activeElement.role") == "tab":
            break
    visitor.page.keyboard.press("ArrowRight")
    visitor.page.keyboard.press("Enter")
    visitor.sees("The fastest learning rate of all")

    visitor.box("Learning rates to compare").fill("0.0123")  # typed just before a page switch
    visitor.go("Normal equation")
    expect(visitor.page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("α = 0.0123"))


def test_settings_hold_across_pages_reload_back_and_a_copied_link(arrive):
    visitor = arrive().open("/?data=houses")
    visitor.choose("Data set", "Palmer penguins").sees("11 left out")
    visitor.type("Steps (iterations)", "50").sees("Step 50 of 50")
    visitor.go("Normal equation").sees("Palmer penguins").sees("after 50 steps")
    expect(visitor.box("Steps (iterations)")).to_have_value("50")
    visitor.type("Steps (iterations)", "70").sees("after 70 steps")
    link = visitor.link()
    assert "/normal_equation?data=penguins&target=body_mass&features=flipper_length,bill_length," in link
    assert parse_qsl(urlsplit(link).query) == parse_qsl(urlsplit(visitor.page.url).query)
    visitor.page.reload()
    visitor.sees("after 70 steps")
    visitor.page.go_back()
    expect(visitor.sees("after 50 steps").box("Steps (iterations)")).to_have_value("50")
    visitor.page.go_back()
    visitor.sees("Learning rates for").sees("Step 50 of 50")
    visitor.page.go_back()
    expect(visitor.box("Steps (iterations)")).to_have_value("1,000")
    visitor.page.go_forward()
    expect(visitor.box("Steps (iterations)")).to_have_value("50")


def test_a_link_in_a_table_keeps_the_upload_and_back_returns(arrive):
    visitor = arrive().open("/scaling").upload(b"x,y\n1,2\n2,5\n4,7\n")
    link = visitor.main.get_by_role("table").get_by_role("link").first
    rate = link.inner_text()
    link.click()
    expect(visitor.box("Learning rates to compare")).to_have_value(rate)
    visitor.sees("mine.csv · y from 1 feature · 3 rows · No scaling").page.go_back()
    expect(visitor.page).to_have_title("Scaling · linreg")
    visitor.sees("mine.csv · y from 1 feature · 3 rows")
    expect(visitor.page.get_by_role("combobox", name="Scaling")).to_have_value("Z-score")


def test_polynomial_and_lab(arrive):
    visitor = arrive().open("/polynomial").press("cos(x/2)", "radio").sees("near y = cos(x/2)")
    expect(visitor.page.get_by_test_id("stSidebar").get_by_role("combobox")).to_have_count(1)  # the scaling
    visitor.page.get_by_role("slider", name="Degree").press("ArrowRight")
    visitor.sees("Degree 3").press("Every degree", "tab")
    expect(visitor.chart("error-by-degree")).to_contain_text("validation")

    visitor.go("Lab").press("The steps", "tab").sees("def take_step")
    visitor.press("100 steps").sees(re.compile(r"iteration 100, takes the cost from [\d.]+ to 695\.99"))
    visitor.press("Cost and gradient", "tab").type("b", "786.1811367994083").sees("J = 0.5")


def test_predict_a_row_and_a_file_and_download_a_sweep(arrive, tmp_path):
    visitor = arrive().open("/predict?data=penguins&features=flipper_length,sex")
    before = visitor.page.locator("h1").inner_text()
    visitor.page.get_by_role("textbox", name="flipper length").fill("250")
    visitor.page.keyboard.press("Enter")
    visitor.sees("outside the range").press("Predict a file", "tab").sees("Upload a table that has")
    visitor.upload(b"SEX,id,flipper length (mm)\nMale,=1+1,250\nother,b,200\nfemale,c,\n", "new.csv", "stMain")
    header, *rows = rows_of(visitor.sees("1 of 3 rows predicted").download("Rows with predictions"))
    assert (header[3], header[-1]) == ("predicted body mass (g)", "note")
    assert f"{round(float(rows[0][3]), -1):,.0f}" in visitor.page.locator("h1").inner_text() != before
    assert [row[1] for row in rows] == ["'=1+1", "b", "c"]
    assert "category" in rows[1][-1] and "missing" in rows[2][-1]

    visitor.move_to("/?alphas=0.01,0.3&view=downloads").sees("The script takes every step")
    printed = run_script(visitor.download("NumPy script"), tmp_path)
    costs, weights = rows_of(visitor.download("Cost curves")), rows_of(visitor.download("Weights"))
    for column, (cost, *parameters) in enumerate(printed, start=1):
        assert cost == approx(float(costs[-1][column]), rel=1e-10)
        assert parameters == approx([float(row[column + 1]) for row in weights[1:]], rel=1e-10)
    assert len(rows_of(visitor.download("Scaled table"))) == 2931
    visitor.chart("cost-curves").hover()
    with visitor.page.expect_download() as caught:
        visitor.chart("cost-curves").locator("[data-title^=Save]").click()
    assert caught.value.suggested_filename == "linreg-cost-curves.png"
    visitor.press("Results", "tab").sees(f"{printed[1][0]:.3f}")


def test_nothing_overflows_a_phone(arrive):
    visitor = arrive(viewport={"width": 375, "height": 700})
    visitor.open()
    views = {"?gap=1": "reaches the lowest cost", "data?gap=1": "tends to be", "predict?gap=1": "predicts"}
    for address, words in (views | {"polynomial?lesson=overfitting&guess=2": "Degree 2"}).items():
        expect(visitor.move_to(f"/{address}").sees(words).main.locator(".main-svg:visible").first).to_be_visible()
        assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth")
    menu = visitor.page.get_by_test_id("stExpandSidebarButton")
    assert menu.evaluate("button => getComputedStyle(button, '::after').content") == '"linreg menu"'
    menu.click()
    visitor.press("Lessons", "link").sees("Each lesson")


def test_controls_that_load_after_a_second_run_show_their_settings(arrive):
    visitor, held = arrive(), []
    visitor.page.route(
        re.compile(r"/(Selectbox|Multiselect|TextInput|Checkbox|PlotlyChart)\.[^/]*js"),
        lambda route: held.append(route),
    )
    visitor.open("/?data=cars&features=weight&scaling=max&alphas=0.5&iters=77&gap=1")
    visitor.press("The weights", "tab").sees("The dashed line of the same colour")
    assert held
    for route in held:
        route.continue_()
    expect(visitor.page.get_by_role("combobox", name="Scaling")).to_have_value("Divide by max")
    expect(visitor.box("Steps (iterations)")).to_have_value("77")
    visitor.type("Learning rates to compare", "0.25").sees("the fastest, 0.25")
    assert "0.25" in visitor.curves()  # Plotly outlives the element that brought it
    expect(visitor.page.locator(".lr-lead h1")).to_have_css("font-size", "22.5px")
    visitor.sees("Auto MPG · fuel economy (mpg) from 1 feature · 392 rows · Divide by max")
    assert "gap=1" in visitor.page.url
