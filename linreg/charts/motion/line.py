"""How the line's three charts move: under the hand, and once descent takes over.

A pose is a line's two `ends`. All that is drawn is a quadratic in them, so six coefficients describe each number.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.charts.line import CONTOURS, MISSES, PREVIEW, SLICE, TRAIL, Scene
from linreg.charts.motion.frames import Change, DraggableLine, Frame, Handle, Readout, step_frames
from linreg.course.line import Guess
from linreg.descent import Run
from linreg.descent.diagnosis import rate_verdict
from linreg.descent.landscape import watched_steps
from linreg.descent.rates import same_but_for_rate
from linreg.words.line import COST_DIGITS

_FLOWN_OFF = 300  # standard deviations of the target
_SIX_POSES = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1)]
_DUST = 1e-10  # of a figure's change across those poses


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


def puppet(scene: Scene) -> DraggableLine:
    scaled, problem = scene.scaled, scene.scaled.problem
    left, right = scene.best.ends
    guesses = [Guess.from_ends(scaled, left + u, right + v) for u, v in _SIX_POSES]
    drawings = [scene.drawing(guess) for guess in guesses]
    changes = [
        Change(*trace, {name: coefficients([drawing[trace][name] for drawing in drawings]) for name in "xy"})
        for trace in drawings[0]
    ]

    def terms(measure: Callable[[Guess], object]) -> list[Floats]:
        return coefficients([np.atleast_1d(np.array(measure(guess), dtype=float)) for guess in guesses])

    def readout(label: str, measure: Callable[[Guess], float], digits: int = 4) -> Readout:
        dust = _DUST * float(np.ptp([measure(guess) for guess in guesses]))
        return Readout(label, terms(measure), digits, dust)

    w, b, cost = terms(lambda guess: guess.w), terms(lambda guess: guess.b), terms(lambda guess: guess.cost)
    per_y = 1 / problem.target_std
    low, high = scaled.transform([problem.low, problem.high])[:, 0].tolist()
    per_w, per_b, still = (low * per_y, high * per_y), (per_y, per_y), (0.0, 0.0)

    def on_line(label: str, x: list[float], up: tuple[float, float]) -> Handle:
        return Handle(label, MISSES, terms(lambda _: x), terms(lambda guess: guess.predict(x)), still, up)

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
            readout("Cost J", lambda guess: guess.cost, COST_DIGITS),
            readout("Best possible", lambda _: scaled.min_cost, COST_DIGITS),
            readout("w", lambda guess: guess.w),
            readout("b", lambda guess: guess.b),
            readout("∂J/∂w", lambda guess: guess.slopes[0]),
        ],
        while_held=[Change(CONTOURS, trace, {"opacity": 0}) for trace in (PREVIEW, TRAIL)],
    )


def line_rate_frames(scene: Scene, like: Run, alphas: Sequence[float]) -> list[Frame]:
    """For each rate, the verdict and the path of a run like this one."""
    frames = []
    for run in same_but_for_rate(like, alphas):
        line = scene.window.line(run)
        path = {"x": line.x, "y": line.y}
        changes = [Change(CONTOURS, PREVIEW, path), Change(CONTOURS, TRAIL, path | {"customdata": line.steps})]
        frames.append(Frame(run.alpha, str(rate_verdict(run)), changes))
    return frames


def line_descent_frames(run: Run) -> list[Frame]:
    """The line's pose at each step, until it has flown far off the chart."""
    frames: list[Frame] = []
    steps = watched_steps(run.last_step).tolist()
    for frame, (b, w) in zip(step_frames(run.num_iters, steps), run.theta_at(steps).tolist(), strict=True):
        ends = Guess(run.scaled, w, b).ends
        if frames and run.diverged and max(map(abs, ends)) > _FLOWN_OFF:
            break
        frames.append(replace(frame, pose=ends))
    if frames[-1].value < run.num_iters:
        frames[-1] = replace(frames[-1], text=f"{frames[-1].text}, and then it flies off")
    return frames
