import re

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg
from tests.browser.hand import Mouse, drawn, spot
from tests.oracles import sample_problem


def test_the_slider_moves_the_charts_and_the_headline_and_its_model_goes_to_predict(arrive):
    visitor = arrive(viewport={"width": 1280, "height": 720}).open("/regularisation?reg_on=features&reg_penalty=lasso")
    page, problem = visitor.page, sample_problem("houses")
    fit, weights, errors = (visitor.chart(f"penalty-{name}") for name in ("fit", "weights", "errors"))
    expect(fit).to_be_in_viewport(ratio=1)
    slider, mouse = page.get_by_role("slider", name="Drag the penalty's strength"), Mouse(page)
    before = drawn(fit)[1]

    mouse.drag(spot(slider, 0.1), spot(slider, 0.85))
    lambda_ = float(slider.get_attribute("aria-valuetext").split("= ")[1].replace(",", ""))
    finding = linreg.penalty_path(problem.scaled(), "lasso").finding_at(lambda_)
    assert "reg_lambda" not in page.url
    assert np.std(drawn(fit)[1]) < 0.7 * np.std(before)
    assert drawn(errors)[0] == pytest.approx(lambda_) and drawn(weights)[0] == pytest.approx(lambda_)
    expect(page.locator("h1:visible")).to_have_text(finding.lead)

    mouse.release()
    expect(page).to_have_url(re.compile(f"reg_lambda={lambda_:.0f}"))
    visitor.sees(f"the weights at λ = {lambda_:,.0f}").press("Predict with this model", "link")
    expect(page).to_have_title("Predict · linreg")
    expect(page).to_have_url(re.compile(f"penalty=lasso.*lambda_={lambda_:.0f}"))
