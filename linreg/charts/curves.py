"""What charts of several runs share: each run's name and style, and the traces that a player can draw step by step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from linreg.charts.answers import answer
from linreg.charts.figure import GREY, WARNING, Style
from linreg.descent import Run
from linreg.errors import InputError
from linreg.scaling import SCALING_RULES
from linreg.words.numbers import in_full

# A trace's `meta`, which tells the player what to do with it.
TIMELINE = "timeline"  # its customdata is each point's step, in order; the player hides the points still to come
OUTCOME = "outcome"  # labels and marks, which are hidden until the run has been played to its end

_DIVERGING_DASH = answer("dot", "solid")


@dataclass(frozen=True)
class Curve:
    run: Run
    label: str
    style: Style


def curves_of(
    runs: Sequence[Run] | Run, labels: Sequence[str] | None = None, styles: Sequence[Style] | None = None
) -> list[Curve]:
    """A run that diverges is dotted, whatever its style."""
    runs = [runs] if isinstance(runs, Run) else runs
    if not (isinstance(runs, Sequence) and runs and all(isinstance(run, Run) for run in runs)):
        raise InputError("This chart draws one or more runs. Give it what linreg.sweep returns.")
    labels = run_labels(runs) if labels is None else labels
    styles = run_styles(runs) if styles is None else styles
    if not len(runs) == len(labels) == len(styles):
        raise InputError(f"There are {len(runs)} runs, {len(labels)} labels and {len(styles)} styles. Give one each.")
    return [
        Curve(run, str(label), replace(style, dash=_DIVERGING_DASH) if run.diverged else style)
        for run, label, style in zip(runs, labels, styles, strict=True)
    ]


def run_labels(runs: Sequence[Run]) -> list[str]:
    """Each run's rate, after its scaling, penalty and optimiser where those differ."""
    scalings = [SCALING_RULES[run.scaled.scaling].title for run in runs]
    penalties = [f"λ = {in_full(run.scaled.penalty)}" for run in runs]
    optimisers = [run.setup.method for run in runs]
    differing = [names for names in (scalings, penalties, optimisers) if len(set(names)) > 1]
    rates = [in_full(run.alpha) for run in runs]
    return [", ".join(parts) for parts in zip(*differing, rates, strict=True)]


def run_styles(runs: Sequence[Run]) -> list[Style]:
    """Rates get ordered colours, and the warning colour if they diverge. Other runs just get different ones."""
    if len({(run.scaled, run.setup.method) for run in runs}) > 1 or len({run.alpha for run in runs}) < len(runs):
        return [Style.nth(index) for index in range(len(runs))]
    working = sorted(run.alpha for run in runs if not run.diverged)
    failing = sorted(run.alpha for run in runs if run.diverged)
    styles = {alpha: Style.ranked(rank, len(working)) for rank, alpha in enumerate(working)}
    for rank, alpha in enumerate(failing, start=len(working)):
        styles[alpha] = Style(answer(WARNING, GREY), Style.nth(rank).symbol, _DIVERGING_DASH)
    return [styles[run.alpha] for run in runs]
