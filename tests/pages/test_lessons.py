"""A lesson's correct answer and every figure in it are worked out with plain NumPy, and must agree with its page."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from linreg.course import teaching_curve
from pages.ui.menu import path_of
from pages.ui.state import address, teaching
from pages.ui.state.lessons import LESSONS, PATH
from pages.ui.state.uploads.upload import Upload
from tests.app import checked, open_page, words
from tests.oracles import ROOT


def table(name, scaling="zscore", features=slice(-1)):
    """X with a column of ones, and y."""
    cells = pd.read_csv(ROOT / "data" / f"{name}.csv").to_numpy(float)
    X, y = cells[:, features], cells[:, -1]
    scaled = {"none": X, "max": X / X.max(axis=0), "zscore": (X - X.mean(axis=0)) / X.std(axis=0)}[scaling]
    return np.column_stack([scaled, np.ones(len(y))]), y


def cost(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2


def exact(X, y):
    return np.linalg.lstsq(X, y)[0]


def descend(X, y, alpha, steps, beta=0.0):
    """The parameters at every step, by the plain loop."""
    H, pull = X.T @ X / len(y), X.T @ y / len(y)
    thetas, velocity = [np.zeros(X.shape[1])], 0
    for _ in range(steps):
        velocity = beta * velocity + H @ thetas[-1] - pull
        thetas.append(thetas[-1] - alpha * velocity)
    return np.array(thetas)


def costs(X, y, alpha, steps, beta=0.0):
    best = exact(X, y)
    away = descend(X, y, alpha, steps, beta) - best
    return cost(X, y, best) + np.sum(away @ (X.T @ X / len(y)) * away, axis=1) / 2


def tolerance(X, y):
    return 1e-4 * cost(X, y, exact(X, y)) + 1e-9 * y.var() / 2


def steps_needed(X, y, alpha, steps, beta=0.0):
    is_above = costs(X, y, alpha, steps, beta) > cost(X, y, exact(X, y)) + tolerance(X, y)
    return np.inf if is_above[-1] else np.flatnonzero(is_above)[-1] + 1


def gap_after(X, y, alpha, steps):
    """For more steps than a loop can take: each direction of the bowl shrinks by its own factor."""
    _, singular, directions = np.linalg.svd(X, full_matrices=False)
    curvatures = singular**2 / len(y)
    return np.sum(curvatures * (directions @ exact(X, y)) ** 2 * abs(1 - alpha * curvatures) ** (2 * steps)) / 2


def limit(X):
    return 2 / np.linalg.eigvalsh(X.T @ X / len(X)).max()


def errors(x, y, degree, lambda_=0.0):
    """Training and five-fold held-out error of a polynomial, with ridge on its z-scored powers."""
    powers = (x if lambda_ else x - x.mean())[:, None] ** np.arange(1, degree + 1)

    def residuals(rows):
        X = (powers - powers[rows].mean(axis=0)) / powers[rows].std(axis=0)
        shrink = np.sqrt(lambda_ * rows.mean()) * np.eye(degree)
        w = exact(np.vstack([X[rows], shrink]), np.append(y[rows] - y[rows].mean(), np.zeros(degree)))
        return X @ w + y[rows].mean() - y

    folds = np.random.default_rng(0).permutation(len(y)) % 5
    held_out = np.concatenate([residuals(folds != fold)[folds == fold] for fold in range(5)])
    return np.sqrt(np.mean(residuals(folds >= 0) ** 2)), np.sqrt(np.mean(held_out**2))


def says(key, answer, *figures):
    lesson = LESSONS[key]
    assert lesson.guesses[lesson.correct - 1] == answer
    for figure in figures:
        assert re.search(rf"(?<![\d.,]){re.escape(figure)}(?![.,]?\d)", f"{lesson.introduction} {lesson.explanation}")


def test_line():
    X, y = table("houses", features=[0])
    least = cost(X, y, exact(X, y))
    says("line", f"To about {round(least, -2):,.0f}", f"{least:,.0f}")


def test_rates():
    X, y = table("houses")
    slow, right, wild = (steps_needed(X, y, alpha, 1200) for alpha in (0.01, 0.3, 1.1))
    assert right < slow < wild and costs(X, y, 1.1, 100)[-1] > 1e6
    assert costs(X, y, 0.001, 100)[-1] > 0.8 * cost(X, y, np.zeros(5))
    assert steps_needed(X, y, 0.6, 100) < right  # the task
    says("rates", "0.3", f"{right} steps", f"{slow:,}")


def test_blow_up():
    X, y = table("houses")
    curve = costs(X, y, 1.04, 200)
    assert curve[3] < curve[0] / 10 and (np.diff(curve[:4]) < 0).all() and curve[200] > curve[0]
    assert np.sum(1.04 * np.linalg.eigvalsh(X.T @ X / len(y)) > 2) == 1
    assert steps_needed(X, y, 0.9, 200) < 200  # the task
    says("blow_up", "Higher than it began", f"{limit(X):.2f}")


def test_zig_zag():
    X, y = table("houses", "max", [0])
    steepest = np.linalg.eigh(X.T @ X)[1][:, -1]
    creeping, jumping = (np.sign((descend(X, y, alpha, 100) - exact(X, y)) @ steepest) for alpha in (0.05, 1.7))
    assert (creeping[1:] == creeping[:-1]).all() and (jumping[1:] == -jumping[:-1]).all()
    assert (np.diff(costs(X, y, 1.7, 100)) < 0).all() and (np.diff(costs(X, y, 1.9, 100)) > 0).all()
    says("zig_zag", "It falls at every step")


def test_scaling():
    X, y = table("houses")
    best = min(steps_needed(X, y, alpha, 20) for alpha in np.arange(0.6, 1.03, 0.005))
    assert steps_needed(X, y, 0.855, 20) == best
    X, y = table("houses", "none")
    assert gap_after(X, y, limit(X), 96.5e6) > tolerance(X, y) > gap_after(X, y, 0.9995 * limit(X), 97.5e6)
    assert gap_after(X, y, 0.99999 * limit(X), 96.5e6) > tolerance(X, y)
    says("scaling", "About 100 million", f"{best} steps", "97 million")


def test_flat_curve():
    X, y = table("three_houses", "none")
    curve = costs(X, y, 5e-7, 10_000)
    assert 1 - curve[10_000] / curve[10] == approx(0.1, abs=0.01) and cost(X, y, exact(X, y)) < 1e-15
    assert gap_after(X, y, 5e-7, 76.5e6) > tolerance(X, y) > gap_after(X, y, 5e-7, 77.5e6)
    says("flat_curve", "To 0", f"{curve[1000]:.0f}", "77 million")


def test_weights():
    X, y = table("longley")
    found, best = descend(X, y, 0.3, 40_000)[-1], exact(X, y)
    assert cost(X, y, found) < 1.0001 * cost(X, y, best)
    off = abs(found / best - 1)
    assert np.sum(off > 0.06) == 2 and off[0] > 0.06
    spread = table("longley", "none")[0][:, 0].std()
    says("weights", "More than 5%", f"{found[0] / spread:.1f}", f"{best[0] / spread:.1f}")


def test_not_unique():
    X, y = table("three_houses", "none")
    X, house = X[:, :-1], np.array([1200, 3, 1, 40])

    def price(spread):
        centred = (X - X.mean(axis=0)) / spread
        w = np.linalg.pinv(centred, rcond=1e-10) @ (y - y.mean())
        assert centred @ w + y.mean() == approx(y)
        return (house - X.mean(axis=0)) / spread @ w + y.mean()

    raw = np.append(house, 1) @ exact(*table("three_houses", "none"))
    says("not_unique", "Another price", f"{raw:.0f}", f"{price(X.std(axis=0)):.0f}")


def test_curve():
    x, y = teaching_curve("1 + x²", 20, 0.1)
    line, curve = (np.vander(x, degree + 1) for degree in (1, 2))
    assert cost(curve, y, exact(curve, y)) < cost(line, y, exact(line, y)) / 5 and exact(curve, y)[0] > 0
    says("curve", "x² as a second feature")


def test_overfitting():
    points = teaching_curve("1 + x²", 20, 0.3)
    (training_low, held_out_low), (training_high, held_out_high) = errors(*points, 2), errors(*points, 15)
    assert training_high < training_low / 2 and held_out_high > 100 * held_out_low
    says("overfitting", "Degree 2")


def test_momentum():
    X, y = table("houses", "max")
    plain = min(steps_needed(X, y, share * limit(X), 1300) for share in (0.97, 0.99, 0.993, 0.996, 0.999))
    tuned = steps_needed(X, y, 1.81, 300, beta=0.84)
    nearby = [steps_needed(X, y, alpha, 200, beta) for alpha in (1.4, 1.7, 1.9, 2) for beta in (0.75, 0.8, 0.85, 0.9)]
    assert round(min(tuned, *nearby), -1) == round(tuned, -1)
    assert steps_needed(X, y, 1.1, 1300, beta=0.5) < 0.6 * plain  # the task
    says("momentum", f"About {round(tuned, -1)}", f"{round(plain, -2):,}", str(tuned))


def test_batches():
    X, y = table("houses")
    least = cost(X, y, exact(X, y))

    def late_gaps(size, rates):
        rng, theta, gaps = np.random.default_rng(5), np.zeros(5), []
        for alpha in rates:
            rows = rng.choice(len(y), size, replace=False)
            theta = theta - alpha * X[rows].T @ (X[rows] @ theta - y[rows]) / size
            gaps.append(cost(X, y, theta) - least)
        return np.array(gaps[-100:])

    steady = np.full(1000, 0.03)
    noisy = late_gaps(8, steady)
    assert noisy.min() > tolerance(X, y) and noisy.max() < least
    assert late_gaps(64, steady).mean() < noisy.mean() / 2
    says("batches", "It never quite settles", f"{len(y):,}", f"{steps_needed(X, y, 0.03, 500)} steps")


def test_penalty():
    points = teaching_curve("cos(x/2)", 20, 0.25)
    free, small, large = (errors(*points, 15, lambda_) for lambda_ in (0, 1.02e-5, 10))
    assert free[0] < small[0] < large[0] and free[1] > 6000 and small[1] < large[1]
    says("penalty", "Only on new points")


# What each outcome's page must say, so that the lesson and the page agree.
SHOWN = {
    "line": "1,596.4",
    "rates": "0.3 reaches the lowest cost first, after 37 steps",
    "blow_up": "1.04 | diverged",
    "zig_zag": "1.9 | diverged",
    "scaling": "97,122,625",
    "flat_curve": "76,656,027",
    "weights": "14.112727 | 15.061872",
    "not_unique": "281.683",
    "curve": "egree 2",
    "overfitting": "Degree 15 is too high",
    "momentum": "momentum needs 83 steps",
    "batches": "hovering",
    "penalty": "Without a penalty, the curve swings",
}
VERDICTS = (
    r'converges|(?<!"text":")converged|diverge[sd]|unfinished|too high|fastest|'  # a line may be labelled "converged"
    r"the best\)|predicts \d|best possible|lowest cost \d|limit \d"
)


def address_of(app, label):
    markup = " ".join(element.proto.body for element in app.main.get("html"))
    page, query = re.search(rf'href="\./(\w*)\?([^"]*)">{re.escape(html.escape(label))}<', markup).groups()
    return page or "rates", html.unescape(query)


def beside_the_lesson(app):
    """All that is sent for the page: its words, its controls' labels, and its charts and sliders."""
    markup = [each.proto.body for each in app.main.get("html") if not re.search("lr-card|<style", each.proto.body)]
    labels = [each.label for each in (*app.main.button, *app.main.text_input, *app.main.tabs)]
    components = [each.proto.bytes.decode() for each in app.main.get("bidi_component")]
    return " ".join(
        [*markup, *labels, *components, *(option for menu in app.main.selectbox for option in menu.options)]
    )


def test_the_path_from_the_first_screen_to_its_end():
    onward = address_of(open_page(), "Start the lessons")
    for place, lesson in enumerate(PATH, start=1):
        asking = open_page(*onward)
        assert f"Lesson {place} of {len(PATH)}" in words(asking) and lesson.question in words(asking)
        assert lesson.explanation not in words(asking)
        assert not re.search(VERDICTS, beside_the_lesson(asking)), lesson.key

        showing = open_page(*address_of(asking, lesson.guesses[lesson.correct - 1]))
        for expected in "Correct", lesson.explanation, SHOWN[lesson.key]:
            assert expected in words(showing)
        assert not re.search("was not used|not its settings", words(asking) + words(showing))
        onward = address_of(showing, "Next ›" if place < len(PATH) else "All lessons")
    assert onward[0] == "lessons" and all(lesson.title in words(open_page(*onward)) for lesson in PATH[::11])


def test_a_wrong_guess_and_none():
    shown = words(open_page("rates", "lesson=rates&guess=3"))
    assert "You guessed “1.1”" in shown and "first? 0.3." in shown
    assert not re.search("You guessed|Correct", words(open_page("rates", "lesson=rates&guess=0")))


def test_a_lesson_says_when_its_settings_have_been_changed():
    app = open_page("rates", "lesson=rates&guess=2&view=valley&try_rate=0.5")
    assert "not its settings" not in words(app)
    checked(app.text_input("iters").set_value("7").run())
    assert "not its settings" in words(app) and not app.session_state.visit.focus
    assert address_of(app, "Restore the lesson") == ("rates", "lesson=rates&guess=2")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("polynomial", "lesson=overfitting&guess=1&degree=2"),
        ("regularisation", "lesson=penalty&guess=3&reg_lambda=10"),
        ("line", "lesson=line&line=-1.5,4"),
    ],
)
def test_doing_what_a_lesson_asks_brings_no_warning(page, query):
    app = open_page(page, query)
    assert app.session_state.visit.focus and not re.search("not its settings|was not used", words(app))


def test_the_students_line_outlasts_their_guess():
    asking = open_page("line", "lesson=line&line=-1.5,4")
    assert open_page(*address_of(asking, "To about 1,600")).session_state.visit.settings["line"] == (-1.5, 4)


def test_a_lessons_settings_end_with_it():
    app = open_page("rates", "data=cars&try_rate=0.25")
    for page, query in ("rates", {"lesson": "rates"}), ("rates", {"lesson": "blow_up"}), ("lessons", {"data": "cars"}):
        visit = app.session_state.visit
        visit.page = page
        address.follow(visit, query)
    assert visit.settings["try_rate"] == 0.25


def test_a_setting_that_was_put_back_to_its_default_survives_a_reload():
    settings = open_page("rates", "data=three_houses&lesson=flat_curve&guess=1").session_state.visit.settings
    assert not settings["log_steps"] and settings["scaling"] == "zscore"


def test_on_another_page_a_lesson_only_offers_the_way_back():
    app = open_page("data", "lesson=rates")
    assert "tends to be" in words(app) and LESSONS["rates"].question not in words(app)
    assert address_of(app, "Back to the lesson") == ("rates", "lesson=rates")


def test_a_lesson_keeps_its_own_data_on_a_server_that_was_started_on_a_file(monkeypatch):
    monkeypatch.setattr("pages.ui.state.rerun.opened_file", lambda: Upload("mine.csv", b"x,y\n1,2\n2,5\n4,7\n"))
    assert "mine.csv" in words(open_page())
    shown = words(open_page("rates", "lesson=rates&guess=2"))
    assert "Ames houses" in shown and "not its settings" not in shown


def test_the_docs_give_each_lessons_address():
    docs = (ROOT / "docs" / "links.md").read_text(encoding="utf-8")
    for place, lesson in enumerate(PATH, start=1):
        assert f"| {place} | {lesson.title} | `/{path_of(lesson.before.page)}?lesson={lesson.key}` |" in docs


RELEASED = {  # each lesson's page, and the number of its correct guess
    "line": ("line", 2),
    "rates": ("rates", 2),
    "blow_up": ("rates", 3),
    "zig_zag": ("rates", 1),
    "scaling": ("rates", 3),
    "flat_curve": ("rates", 1),
    "weights": ("rates", 3),
    "not_unique": ("predict", 2),
    "overfitting": ("polynomial", 1),
    "momentum": ("rates", 1),
    "batches": ("rates", 2),
    "penalty": ("polynomial", 3),
}


def test_released_lesson_addresses_keep_their_meaning():
    assert {key: (LESSONS[key].before.page, LESSONS[key].correct) for key in RELEASED} == RELEASED


@pytest.mark.parametrize("link", (ROOT / "tests" / "pages" / "released_lesson_links.txt").read_text().splitlines())
def test_a_copied_link_of_a_released_lesson_shows_the_picture_that_the_lesson_speaks_of(link):
    page, query = link.split()
    visit = open_page(page, query).session_state["visit"]
    assert visit.focus and teaching.is_as_the_lesson_set_it(visit, teaching.lesson_view(visit.settings))


@pytest.mark.parametrize(
    ("page", "query", "expected"),
    [
        ("rates", "data=houses&scaling=zscore&alphas=0.001,0.3,1.1&iters=100", "after 37 steps"),
        ("rates", "data=three_houses&scaling=none&alphas=5e-7&iters=1000000000&log_steps=1", "76,656,027"),
        ("rates", "data=houses&features=size&scaling=max&alphas=0.05,1.7,1.9&iters=100&view=path", "Above 1.87"),
        ("polynomial", "curve=parabola&noise=0.3&size=20&degree=15&compare=2&centre=1&poly_view=errors", "too high"),
        ("predict", "data=three_houses&scaling=none&row=size:1200,bedrooms:3,floors:1,age:40", "predicts 264."),
    ],
)
def test_the_first_releases_lessons_still_open(page, query, expected):
    shown = words(open_page(page, query))
    assert expected in shown and "was not used" not in shown
