"""How the line's three charts move: while the line is dragged, and once gradient descent takes over.

A pose is a line's two `ends`. All that is drawn is a quadratic in them, so six coefficients describe each number.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.charts.line import CONTOURS, ERRORS, PREVIEW, SLICE, TRAIL, LineCharts
from linreg.charts.motion.frames import Change, DraggableLine, Frame, Handle, Readout, step_frames
from linreg.charts.motion.rate_slider import rate_text
from linreg.course.line import Guess
from linreg.descent import Run, Setup, at_each_rate, outcome
from linreg.descent.landscape import watched_steps
from linreg.words.line import COST_DIGITS, LINE_DIGITS, WHAT_A_COST_IS, LineStepFinding, cost_against_lowest

_FLOWN_OFF = 300  # standard deviations of the target
_SIX_POSES = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1)]
_ROUNDING_NOISE = 1e-10  # as a share of a figure's change across those poses


def coefficients(values: Sequence[Floats]) -> list[Floats]:
    """Of 1, u, v, u², uv and v², for the quadratic that takes these values at the six poses."""
    centre, right, left, up, down, corner = values
    return [
        centre,
        (right - left) / 2,
        (up - down) / 2,
        (right + left) / 2 - centre,
        (corner - right) - (up - centre),
        (up + down) / 2 - centre,
    ]


def draggable_line(charts: LineCharts) -> DraggableLine:
    scaled, problem = charts.scaled, charts.scaled.problem
    left, right = charts.best.ends
    guesses = [Guess.from_ends(scaled, left + u, right + v) for u, v in _SIX_POSES]
    drawings = [charts.drawing(guess) for guess in guesses]
    changes = [
        Change(*trace, {name: coefficients([drawing[trace][name] for drawing in drawings]) for name in "xy"})
        for trace in drawings[0]
    ]

    def terms(measure: Callable[[Guess], object]) -> list[Floats]:
        return coefficients([np.atleast_1d(np.array(measure(guess), dtype=float)) for guess in guesses])

    def readout(label: str, measure: Callable[[Guess], float], digits: int) -> Readout:
        noise = _ROUNDING_NOISE * float(np.ptp([measure(guess) for guess in guesses]))
        return Readout(label, terms(measure), digits, noise)

    w, b, cost = terms(lambda guess: guess.w), terms(lambda guess: guess.b), terms(lambda guess: guess.cost)
    per_y = 1 / problem.target_std
    low, high = scaled.transform([problem.low, problem.high])[:, 0].tolist()
    per_w, per_b, still = (low * per_y, high * per_y), (per_y, per_y), (0.0, 0.0)

    def on_line(label: str, x: list[float], up: tuple[float, float]) -> Handle:
        return Handle(label, ERRORS, terms(lambda _: x), terms(lambda guess: guess.predict(x)), still, up)

    return DraggableLine(
        centre=(left, right),
        changes=changes,
        handles=[
            on_line("The whole line", [problem.low[0], problem.high[0]], per_b),
            on_line("The line's left end", [problem.low[0]], (per_y, 0.0)),
            on_line("The line's right end", [problem.high[0]], (0.0, per_y)),
            Handle("The dot in the bowl", CONTOURS, w, b, per_w, per_b),
            Handle("The dot on the slice", SLICE, w, cost, per_w, still),
        ],
        readouts=[
            readout("Cost", lambda guess: guess.cost, COST_DIGITS),
            readout("w, the slope", lambda guess: guess.w, LINE_DIGITS),
            readout("b, the intercept", lambda guess: guess.b, LINE_DIGITS),
        ],
        while_held=[Change(CONTOURS, trace, {"opacity": 0}) for trace in (PREVIEW, TRAIL)],
        headline=(cost_against_lowest("{0}", scaled.min_cost), WHAT_A_COST_IS),
    )


def line_rate_frames(charts: LineCharts, setup: Setup, alphas: Sequence[float]) -> list[Frame]:
    """For each rate, the verdict and the path of the run with this setup."""
    frames = []
    for run in at_each_rate(setup, alphas):
        line = charts.window.line(run)
        path = {"x": line.x, "y": line.y}
        changes = [Change(CONTOURS, PREVIEW, path), Change(CONTOURS, TRAIL, path | {"customdata": line.steps})]
        frames.append(Frame(run.alpha, rate_text(run), changes))
    return frames


def descent_frames(run: Run) -> list[Frame]:
    """The line's pose at each step and the words on it, until it has flown far off the chart."""
    steps = watched_steps(run.last_step)
    lines = [Guess(run.scaled, w, b) for b, w in run.theta_at(steps).tolist()]
    if run.diverged:
        flown = (index for index, line in enumerate(lines) if index and max(map(abs, line.ends)) > _FLOWN_OFF)
        lines = lines[: next(flown, len(lines)) + 1]
    frames, result = [], outcome(run)
    for frame, line in zip(step_frames(run.num_iters, steps[: len(lines)].tolist()), lines, strict=True):
        b, w = run.scaled.unscale(np.array([line.b, line.w])).tolist()
        finding = LineStepFinding(int(frame.value), w, b, line.finding, result, is_last=line is lines[-1])
        headline = finding.headline if frame.value else None  # step 0 is the reader's own line
        frames.append(replace(frame, pose=line.ends, headline=headline))
    return frames
