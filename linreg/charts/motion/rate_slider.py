"""The learning rate as a slider: its track, and the run that follows it among the runs at other rates."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linreg.charts.answers import answer
from linreg.charts.bowl import Window, path_figure, path_trace
from linreg.charts.cost_curves import (
    COST_HOVER,
    CostView,
    cost_figure,
    drawn_steps,
    finish_point,
    first_to_converge,
    step_positions,
)
from linreg.charts.curves import OUTCOME, TIMELINE, curves_of
from linreg.charts.figure import DRAGGED_COLOUR, WARNING, Spec, Style, font, series
from linreg.charts.labels import Line, share_along, value_at
from linreg.charts.motion.frames import Change, Frame, Mark, SliderView, Zone, step_frames
from linreg.charts.one_run import FittedChart
from linreg.descent import (
    Plane,
    Run,
    Setup,
    Verdict,
    at_each_rate,
    best_run,
    explain_runs,
    outcome,
    remark,
    slider_rates,
    typable,
)
from linreg.descent.landscape import watched_steps
from linreg.descent.ranking import known_steps
from linreg.words.numbers import in_full, in_steps, number, step_count
from linreg.words.rates import limit_text

COSTS, MODEL, PATHS = "cost-curves", "model", "descent-paths"  # the charts' names on the page
_LISTED_STAR, _STAR, _LABEL, _CURVE = -4, -3, -2, -1  # among the cost chart's traces
_STYLE = Style(DRAGGED_COLOUR)
_SOLID: Spec = {"opacity": 1, "line.width": 4}
_HIGHLIGHT: Spec = {"opacity": 0.35, "line.width": 9}
_NOWHERE = np.array([np.nan])
_ZIGZAG = "#c08a00"

# For the same key it gives the same dictionary, which is empty at first.
Memory = Callable[[Hashable], dict[float, Any]]


class RateCharts:
    """The cost curves of some runs, with the MODEL or the PATHS beside them, and a slider that adds one more run."""

    def __init__(self, runs: Sequence[Run], view: CostView, beside: str | None = MODEL) -> None:
        self.runs, self.view, self.setup = runs, view, runs[0].setup
        curves = curves_of(runs)
        self._listed, self._fewest_steps = set(runs), min(map(known_steps, runs))
        self._headline_of_losers: dict[bool, tuple[str, str]] = {}
        self.winner = first_to_converge(curves, view)
        self.figures = {COSTS: cost_figure(curves, view, _empty_cost_traces(view, self.setup.num_iters))}
        self.window = Window.for_runs(runs) if beside == PATHS and Plane.of(runs[0]) else None
        self.model = FittedChart(runs[0]) if beside and not self.window else None
        if self.window:
            steps = watched_steps(self.setup.num_iters)
            path = path_trace(Line(_NOWHERE, _NOWHERE, steps), "the slider", _STYLE, width=3)
            self.figures[PATHS] = path_figure(curves, self.window, False, [path | {"name": "", "showlegend": False}])
        if self.model:
            self.figures[MODEL] = self.model.figure(runs[0], 0)

        # Until it is moved, the slider rests at half of the best rate, where it does not hide that rate's curve.
        # If they all diverge, it rests on the smallest.
        stops, best = slider_rates(self.setup), best_run(runs)
        self.resting_rate = typable(best.alpha / 2, 2) if best else min(run.alpha for run in runs)
        if not stops[0] <= self.resting_rate <= stops[-1]:
            self.resting_rate = typable(stops[-1] / 24, 2)  # about a tenth of the limit
        on_the_track = (run.alpha for run in runs if stops[0] <= run.alpha <= stops[-1])
        self.rates = tuple(sorted({*stops, *on_the_track, self.resting_rate}))

    def run_at(self, alpha: float) -> Run:
        return next(at_each_rate(self.setup, [alpha]))

    def with_run(self, run: Run) -> tuple[Run, ...]:
        """The runs that the finding speaks of."""
        return tuple(self.runs) if run in self._listed else (*self.runs, run)

    def slider_frames(self, alphas: Sequence[float], memory: Memory = lambda key: {}) -> list[Frame]:
        """With a `memory`, each part of a frame is worked out again only if what it depends on has changed."""

        def remembered(work_out: Callable[[Run], Any], *depends_on: Hashable) -> Callable[[Run], Any]:
            known = memory((work_out.__name__, self.setup.at(1), *depends_on))

            def part(run: Run) -> Any:
                if run in self._listed:  # there is no end to the rates that readers may list
                    return work_out(run)
                if run.alpha not in known:
                    known[run.alpha] = work_out(run)
                return known[run.alpha]

            return part

        own_frame = remembered(self._own_frame, self.window, self.model is None)
        curve = remembered(self._curve_changes, self.view, *self.figures[COSTS]["layout"]["yaxis"]["range"])
        headline = remembered(self._headline, *(run.setup for run in self.runs))
        frames = []
        for run in at_each_rate(self.setup, alphas):
            own = own_frame(run)
            changes = [*curve(run), *self._star_changes(run), *own.changes]
            frames.append(replace(own, changes=changes, headline=headline(run)))
        return frames

    def slider_view(self, alpha: float) -> SliderView:
        """For a notebook or a file, with the slider at this rate."""
        return SliderView("Learning rate", self.figures, self.slider_frames(sorted({*self.rates, alpha})), alpha)

    def player_frames(self, run: Run) -> list[Frame]:
        """The model at each step of the slider's run."""
        frames = step_frames(run.num_iters)
        changes = self._model_changes(run, [min(int(frame.value), run.last_step) for frame in frames])
        return [Frame(frame.value, frame.text, own) for frame, own in zip(frames, changes, strict=True)]

    def cost_changes(self, run: Run) -> list[Change]:
        return [*self._curve_changes(run), *self._star_changes(run)]

    def _own_frame(self, run: Run) -> Frame:
        """What the listed rates and the cost chart's axes do not change."""
        (changes,) = self._model_changes(run, [run.last_step])
        if self.window:
            path = self.window.line(run)
            changes.append(Change(PATHS, -1, {"x": path.x, "y": path.y, **_dash(run)}))
        return Frame(run.alpha, rate_text(run), changes, cells=verdict_cells(run) if self.setup.is_plain else ())

    def _curve_changes(self, run: Run) -> list[Change]:
        """The curve, and its name unless it has one already."""
        layout = self.figures[COSTS]["layout"]
        above_top = value_at(1.01, layout["yaxis"])  # so that no point in view has been moved by the clipping
        curve = self.view.line(run, above_top)
        own_steps = {} if curve.y[-1] < above_top else {"x": curve.x, "customdata": curve.steps}
        name = "" if run in self._listed else f"{in_full(run.alpha)} (slider)"
        return [
            Change(COSTS, _CURVE, {"y": curve.y, **own_steps, **_dash(run)}),
            Change(COSTS, _CURVE, self._look(run)),
            Change(COSTS, _LABEL, _label(name, curve, layout)),
        ]

    def _look(self, run: Run) -> Spec:
        """A listed curve is only highlighted, so that it still matches its name. The winner's name turns orange."""
        if run not in self._listed:
            return _SOLID
        return answer(_SOLID, _HIGHLIGHT) if self.winner and run == self.winner.run else _HIGHLIGHT

    def _star_changes(self, run: Run) -> list[Change]:
        """The slider's run takes the star if it converges before the listed ones."""
        wins = run.verdict is Verdict.CONVERGED and known_steps(run) < self._fewest_steps
        x, y = finish_point(run, self.view) if wins else ([math.nan], [math.nan])
        words = f"{in_full(run.alpha)} takes {in_steps(run.steps_needed)}" if wins else ""
        is_late = share_along(np.array(x), self.figures[COSTS]["layout"]["xaxis"])[0] > 0.5
        star: Spec = {"x": x, "y": y, "text": [words], "textposition": "top left" if is_late else "top right"}
        changes = [
            Change(COSTS, _STAR, answer(star)),
            Change(COSTS, _LABEL, answer({"visible": not wins}, {"visible": True})),  # the star names a winner
        ]
        if self.winner:
            colour = DRAGGED_COLOUR if run == self.winner.run else self.winner.style.colour
            look: Spec = {"marker.color": colour, "textfont.color": colour}
            look["marker.symbol"] = "circle" if wins else "star"
            changes.append(Change(COSTS, _LISTED_STAR, answer(look, {"visible": True})))
        return changes

    def _model_changes(self, run: Run, steps: Sequence[int]) -> list[list[Change]]:
        """For each step."""
        if self.model is None:
            return [[] for _ in steps]
        parts = self.model.moving_parts(run, steps)
        return [[Change(MODEL, -2, words), Change(MODEL, -1, predictions)] for words, predictions in parts]

    def _headline(self, run: Run) -> tuple[str, str]:
        """A stop that is known to lose counts in the finding only by whether it diverges, so such stops share one."""
        is_stop = run.alpha in self.rates and run not in self._listed
        loses = is_stop and not run.setup.is_stepped and known_steps(run) > self._fewest_steps
        if loses and run.diverged in self._headline_of_losers:
            return self._headline_of_losers[run.diverged]
        finding = explain_runs(self.with_run(run))
        if loses:
            self._headline_of_losers[run.diverged] = finding.headline
        return finding.headline


def rate_text(run: Run) -> str:
    """What stands beside the slider."""
    return answer(outcome(run).sentence, f"α = {in_full(run.alpha)}")


def verdict_cells(run: Run) -> list[str]:
    """A row in the table of verdicts."""
    return [in_full(run.alpha), run.verdict, step_count(run.steps_needed), number(run.final_cost), str(remark(run))]


def rate_view(runs: Sequence[Run]) -> SliderView:
    charts = RateCharts(runs, CostView())
    return charts.slider_view(charts.resting_rate)


def rate_zones(setup: Setup) -> list[Zone]:
    """Past half of its limit, each step of plain descent overshoots along the steepest direction."""
    if setup.limit is None:
        return []
    zigzags = [Zone(setup.limit / 2, setup.limit, answer("zig-zags"), _ZIGZAG)] if setup.is_plain else []
    return [*zigzags, Zone(setup.limit, math.inf, answer("too big"), WARNING)]


def rate_marks(setup: Setup, alphas: Sequence[float]) -> list[Mark]:
    """A few powers of ten, and the limit if there is one."""
    low, high = math.log10(min(alphas)), math.log10(max(alphas))
    last = math.log10(setup.limit / 2) if setup.limit else high
    powers = range(math.ceil(low), math.floor(last) + 1, math.ceil((high - low) / 5))
    marks = [Mark(10.0**power, number(10.0**power)) for power in powers]
    if setup.limit:
        marks.append(Mark(setup.limit, answer(f"limit {limit_text(setup.limit, alphas)}"), strong=True))
    return marks


def _dash(run: Run) -> Spec:
    return {"line.dash": answer("dot", "solid") if run.diverged else "solid"}


def _empty_cost_traces(view: CostView, last: int) -> list[Spec]:
    """For the slider's star, label and curve."""
    mark: Spec = {
        "meta": OUTCOME,
        "hoverinfo": "skip",
        "cliponaxis": False,
        "textfont": font(DRAGGED_COLOUR) | {"weight": 700},
    }
    star: Spec = {"marker": {"symbol": "star", "size": 17, "color": DRAGGED_COLOUR}}
    steps = drawn_steps(view.first, last)
    curve: Spec = {"meta": TIMELINE, "customdata": steps, "hovertemplate": f"{COST_HOVER}<extra>the slider</extra>"}
    return [
        series(_NOWHERE, _NOWHERE, mode="markers+text", **star, **mark),
        series(_NOWHERE, _NOWHERE, mode="text", **mark),
        series(step_positions(steps, view.log_steps), _NOWHERE, line=_STYLE.line(4), **curve),
    ]


def _label(words: str, curve: Line, layout: Spec) -> Spec:
    """Halfway between the curve's highest and lowest points, since the other curves have their names at their ends."""
    across, up = share_along(curve.x, layout["xaxis"]), np.maximum(share_along(curve.y, layout["yaxis"]), 0)
    progress = np.maximum.accumulate(abs(up - up[0]) + 0.05 * across)  # a level curve is named halfway across
    x, y = (np.interp((progress[0] + progress[-1]) / 2, progress, shares) for shares in (across, up))
    side = f"{'bottom' if y > 0.8 else 'top'} {'left' if x > 0.65 else 'right'}"
    y = min(y, max(up[0], 0.8))  # the top of the chart is for the names of the curves that leave it
    place = {"x": [value_at(x, layout["xaxis"])], "y": [value_at(y, layout["yaxis"])]}
    return {**place, "text": [f"\N{EN SPACE}{words}\N{EN SPACE}"], "textposition": side}
