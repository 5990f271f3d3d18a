from playwright.sync_api import expect

COSTS = "Iteration    0: Cost  2529.46\nIteration  100: Cost   695.99"


def test_a_student_pastes_costs_and_shares_the_link(arrive):
    visitor = arrive(viewport={"width": 1280, "height": 720}).open("/check")
    expect(visitor.chart("pasted-costs")).to_be_in_viewport(ratio=1)

    box, verdict = visitor.main.locator("textarea"), visitor.main.locator("h1")
    box.fill(COSTS)
    visitor.main.get_by_role("button", name="Check", exact=True).click()
    expect(verdict).to_have_text("Your costs match correct code.")
    box.fill("1, 2, 3")
    expect(verdict).to_be_hidden()
    box.fill(COSTS)
    visitor.settled().type("Your learning rate", "2.5e-7").sees("twice the learning rate")
    arrive().open(visitor.link()).sees("twice the learning rate")

    visitor.go("Scaling").go("Check my code").sees("twice the learning rate")
    visitor.main.get_by_text("Another table").click()
    visitor.sees("Ames houses").choose("Data set", "three houses").sees("unscaled features and twice the learning rate")
    expect(box).to_have_value(COSTS)
