import numpy as np
import pytest

import linreg
from linreg import charts
from linreg.charts.motion import degree_view, penalty_frames
from linreg.course import teaching_curve
from linreg.fit import learning_curve, penalised_descent, two_weights
from tests.fit.penalised import hard_table, refit
from tests.oracles import sample_problem


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
def test_each_frame_is_the_figure_at_its_lambda_and_shows_that_fit(kind):
    X, y = hard_table("plain", 0)
    path = linreg.penalty_path(linreg.Problem(X, y).scaled(), kind)
    for frame in penalty_frames(path)[::33]:
        fit, *cursors = (change.values for change in frame.changes)
        assert fit["y"] == pytest.approx(refit(X, y, kind, frame.value / len(y))(X))
        assert charts.penalty_fit(path, frame.value).data[-1].y == pytest.approx(fit["y"])
        for draw, cursor in zip([charts.penalty_errors, charts.penalty_weights], cursors, strict=True):
            assert list(draw(path, frame.value).data[-1].x) == cursor["x"] == [frame.value] * 2
        assert " ".join(frame.headline) == str(path.finding_at(frame.value))
    for line in charts.penalty_weights(path).data[:-1]:
        assert line.y == pytest.approx(path.weights[:, path.problem.names.index(line.name)])


def test_the_curve_is_the_models():
    powers = linreg.Degrees(*teaching_curve("cos(x/2)", 20, 0.1)).powers(15)
    path = linreg.penalty_path(powers.scaled(), "ridge")
    _, plain, curve = charts.penalty_fit(path).data
    assert curve.y == pytest.approx(path.model().predict(powers.rows_at(curve.x)), abs=1e-9)
    assert plain.y == pytest.approx(powers.degrees.fit(15).predict(plain.x), abs=1e-5)


def test_the_star_is_at_the_best_and_twenty_weights_are_drawn():
    path = linreg.penalty_path(linreg.Problem(*hard_table("wide", 0)).scaled(), "lasso")
    star = charts.penalty_errors(path).data[-2]
    assert (star.x[0], star.y[0]) == (path.best, path.errors.min())
    assert len(charts.penalty_weights(path).data) == 21


def test_each_degree_has_numpys_curve_and_its_own_finding():
    x, y = teaching_curve("cos(x/2)", 20, 0.1)
    degrees = linreg.Degrees(x, y)
    view = degree_view(linreg.descend_polynomial(degrees, 2))
    figure = view.charts["polynomial"]
    for frame in view.frames[:12]:
        curve = np.polynomial.Chebyshev.fit(x, y, frame.value)(figure["data"][1]["x"])
        finding = linreg.explain(linreg.descend_polynomial(degrees, frame.value))
        drawn = frame.changes[0].values if frame.changes else figure["data"][1]
        assert drawn["y"] == pytest.approx(curve) and str(finding).startswith(" ".join(frame.headline))
        assert ("Gradient descent" in frame.headline[1]) == (frame.value == 2) == (not frame.changes)
        low, high = figure["layout"]["yaxis"]["range"]
        assert finding.swing or low < curve.min() < curve.max() < high


def test_the_shaded_ends_of_the_error_charts_have_the_verdict_that_they_name():
    degrees = linreg.Degrees(*teaching_curve("cos(x/2)", 20, 0.25))
    path = linreg.penalty_path(degrees.powers(15).scaled())
    by_degree = {degree: linreg.descend_polynomial(degrees, degree).finding for degree in range(1, 20)}
    by_lambda = dict(zip(path.lambdas, path.findings(path.fits), strict=True))
    for figure, findings in (charts.degree_errors(degrees), by_degree), (charts.penalty_errors(path), by_lambda):
        assert len(figure.layout.shapes) == 2
        for zone in figure.layout.shapes:
            ends = np.interp([zone.x0, zone.x1], [0, 1], figure.layout.xaxis.range)
            low, high = 10**ends if figure.layout.xaxis.type == "log" else ends
            assert {zone.label.text in each.lead for at, each in findings.items() if low < at < high} == {True}


def test_the_other_views_draw_their_findings():
    scaled = sample_problem("houses").scaled()
    pair = two_weights(scaled)
    diamond, *_, touch = charts.penalty_contours(pair, "lasso").data
    assert (touch.x[0], touch.y[0]) in zip(diamond.x, diamond.y, strict=True)
    circle, *_, touch = charts.penalty_contours(pair, "ridge").data
    assert np.hypot(circle.x, circle.y) == pytest.approx(np.hypot(touch.x[0], touch.y[0]))

    shapes = [np.ptp(ring.x) / np.ptp(ring.y) for ring in charts.penalised_bowl(penalised_descent(scaled, 1000)).data]
    assert shapes == pytest.approx([scaled.elongation, scaled.penalised(1000).elongation])
    curve = learning_curve(linreg.penalty_path(scaled))
    assert charts.learning(curve).data[1].y == pytest.approx(curve.errors)
