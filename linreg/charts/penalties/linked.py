"""Three linked panels on a penalty's path: the fit, the weights and the errors. A slider over λ moves them together."""

from collections.abc import Sequence

import numpy as np

from linreg.charts.figure import Spec, chart, cloud_note, figure
from linreg.charts.motion.frames import Change, Frame
from linreg.charts.penalties.errors_panel import ErrorsPanel
from linreg.charts.penalties.fit_panel import fit_panel
from linreg.charts.penalties.panel import Panel
from linreg.charts.penalties.weights_panel import MOST_PATHS, WeightsPanel
from linreg.fit.penalties.path import PenaltyFits, PenaltyPath
from linreg.words.finding import sentences
from linreg.words.numbers import in_full, number

PENALTY_PANELS = "penalty-fit", "penalty-weights", "penalty-errors"  # the charts that `penalty_frames` moves

_MARGIN = {"l": 68, "r": 8, "t": 8, "b": 52, "pad": 2}


@chart
def penalty_fit(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """At this λ or the best: the curve through the points for powers of x, or else predicted against actual."""
    return _drawn(fit_panel(path), path, lambda_)


@chart
def penalty_weights(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """The scaled weights against λ, the largest named at this λ or the best. Of many, 20 are drawn."""
    return _drawn(WeightsPanel(path), path, lambda_)


@chart
def penalty_errors(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """Training and held-out error against λ, with a star at the best."""
    return _drawn(ErrorsPanel(path), path, lambda_)


def penalty_frames(path: PenaltyPath, lambdas: Sequence[float] | None = None) -> list[Frame]:
    """What the three panels show at each λ of the path, or at each of these."""
    fits = path.at(*(path.lambdas if lambdas is None else lambdas))
    moving = [panel.moving(fits) for panel in (fit_panel(path), WeightsPanel(path), ErrorsPanel(path))]
    return [
        Frame(
            float(lambda_),
            _frame_text(path, fits, at),
            [Change(name, -1, values[at]) for name, values in zip(PENALTY_PANELS, moving, strict=True)],
        )
        for at, lambda_ in enumerate(fits.lambdas)
    ]


def penalty_note(path: PenaltyPath) -> str:
    """What the panels leave out, if anything."""
    weights = len(path.problem.varying)
    return sentences(
        cloud_note(len(fit_panel(path).rows), path.problem.m),
        f"Of {weights:,} weights, the {MOST_PATHS} that matter most are drawn." if weights > MOST_PATHS else "",
    )


def _frame_text(path: PenaltyPath, fits: PenaltyFits, at: int) -> str:
    errors = f"held-out error {number(fits.errors[at], 4)}, training {number(fits.training_errors[at], 4)}"
    kept = f", keeps {np.count_nonzero(fits.weights[at]):,} of {path.problem.n:,}" if path.kind == "lasso" else ""
    return f"{in_full(float(fits.lambdas[at]))}: {errors}{kept}"


def _drawn(panel: Panel, path: PenaltyPath, lambda_: float | None) -> Spec:
    (*still, moved), xaxis, yaxis = panel.parts()
    (values,) = panel.moving(path.at(path.best if lambda_ is None else lambda_))
    for name, value in values.items():
        part, _, key = name.partition(".")
        moved[part] = moved[part] | {key: value} if key else value
    return figure([*still, moved], xaxis, yaxis, margin=_MARGIN, height=320)
