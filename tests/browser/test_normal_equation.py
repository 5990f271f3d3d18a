from playwright.sync_api import expect

from tests.browser.hand import Mouse, spot
from tests.oracles import figures_in, plain_loop, sample_problem, scale_by_hand


def test_the_headline_and_the_weights_follow_the_learning_rate(arrive):
    visitor = arrive().open("/normal_equation?iters=100")
    page, problem = visitor.page, sample_problem("houses")
    slider, mouse = page.get_by_role("slider", name="Drag the learning rate"), Mouse(page)
    visitor.chart("distance-from-exact")

    mouse.drag(spot(slider, 0.6), spot(slider, 0.1))
    expect(page.locator("h1:visible")).to_contain_text("After 100 steps, gradient descent has not reached")
    alpha = figures_in(slider.get_attribute("aria-valuetext"))[0]
    w, *_ = plain_loop(scale_by_hand(problem.X, "zscore"), problem.y, alpha, 100)
    size = page.locator(".st-key-both-answers tbody tr").nth(1).locator("td").nth(1)
    expect(size).to_have_text(f"{w[0] / problem.X[:, 0].std():.8g}")
    assert "exact_rate" not in page.url
