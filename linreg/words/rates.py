"""Findings on learning rates, for any optimiser: how one run fared, and which of several does best."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from linreg.words.finding import Finding, capitalised, sentences
from linreg.words.names import joined, parameters_listed
from linreg.words.numbers import about_count, about_steps, in_full, in_steps, number, step_count

HoverCause = Literal["batches", "step size"]
_WHY_IT_HOVERS = {
    "batches": "Each batch pulls the weights a different way, so they do not come to rest.",
    "step size": "Its steps do not get smaller near the minimum, so it keeps jumping past it.",
}


def limit_text(limit: float, alphas: Sequence[float] = ()) -> str:
    """The limit to three figures, or to as many more as it takes to put each rate on its true side."""
    below = [alpha for alpha in alphas if alpha < limit * (1 - 1e-12)]
    above = [alpha for alpha in alphas if alpha > limit * (1 + 1e-12)]
    for digits in range(3, 18):
        text = number(limit, digits, grouped=False)
        if max(below, default=0) < float(text) < min(above, default=math.inf):
            break
    return text


def gap_text(gap: float) -> str:
    return number(gap, 3)


def steps_needed_text(steps: float | None, is_stepped: bool) -> str:
    """For a table. A stepped run that was not seen to converge may yet do so, so it does not read "never"."""
    return "–" if is_stepped and steps is None else step_count(steps)


@dataclass(frozen=True)
class RunOutcome:
    """How one run fared. As text, it completes "Gradient descent …"."""

    method: str
    alpha: float
    verdict: str
    num_iters: int
    steps_needed: float | None
    limit: float | None  # None for a stepped run
    gap: float  # how far the cost ends above the minimum; for a run that hovers, its late gap
    zigzags: bool
    bounces: bool

    def __str__(self) -> str:
        rate = f"the learning rate {in_full(self.alpha)}"
        if self.bounces:
            return f"bounces for ever, because {rate} is exactly the limit"
        if self.verdict == "diverged" and self.limit:
            return f"diverges, because {rate} is above the limit of {limit_text(self.limit, [self.alpha])}"
        return self.result

    @property
    def sentence(self) -> str:
        """One line, short enough to stand beside a slider."""
        rate = f"α = {in_full(self.alpha)}"
        if self.bounces:
            return f"{rate} is exactly the limit, so it bounces for ever."
        if self.verdict == "converged":
            return f"{rate} {'zig-zags, but ' if self.zigzags else ''}{self.result}: it reaches the lowest cost."
        if self.zigzags and self.verdict == "unfinished":
            return f"{rate} zig-zags, and {self.result}."
        return f"{rate} {self.result}."

    @property
    def result(self) -> str:
        """It completes "This learning rate …"."""
        if self.verdict == "diverged":
            return "diverges: the steps are too large, and the cost grows"
        if self.verdict == "hovering":
            return f"hovers: the cost keeps moving, up to {gap_text(self.gap)} above the minimum"
        unfinished = f"has not finished after {in_steps(self.num_iters)}"
        if self.steps_needed is None:
            return f"{unfinished}: the cost ends {gap_text(self.gap)} above the minimum"
        if self.verdict == "converged":
            return f"converges in {about_steps(self.steps_needed)}"
        return f"{unfinished}: it needs {_needed(self)}"


def _needed(run: RunOutcome) -> str:
    """The steps that an unfinished run needs. They are not rounded if that would hide how near it is."""
    steps = run.steps_needed or 0
    return step_count(steps) if steps < 1.1 * run.num_iters else about_count(steps)


@dataclass(frozen=True)
class Remark:
    """What stands out about one run among several."""

    zigzags: bool
    bounces: bool
    diverged: bool
    keeps_falling: bool
    turns_up_at: int | None
    is_fastest: bool = False
    is_course_pick: bool = False

    def __str__(self) -> str:
        pick = "the largest rate whose cost keeps falling" if self.is_course_pick else ""
        return "; ".join(part for part in ("fastest" if self.is_fastest else "", pick, self._motion) if part)

    @property
    def _motion(self) -> str:
        if self.bounces:
            return "exactly the limit, so it bounces for ever"
        if not self.diverged:
            return "zig-zags" if self.zigzags else ""
        if self.turns_up_at is None:
            return "above the limit"
        rise = f"the cost rises from step {self.turns_up_at:,}"
        return f"still falling, but diverges later: {rise}" if self.keeps_falling else rise


@dataclass(frozen=True)
class Crawl:
    """A run whose steps are about α long, and far too short for the parameter that has furthest to go."""

    alpha: float
    parameter: str
    moved: float
    distance: float

    def __str__(self) -> str:
        return (
            f"Its steps are about as long as the learning rate, so at {in_full(self.alpha)}, "
            f"{parameters_listed([self.parameter])} gets only {number(100 * self.moved / self.distance, 2)}% "
            "of the way to its best value."
        )


def limits_for_other_costs(limit: float, rows: int) -> str:
    """The course's cost is half the mean squared error, and 1/2m of the sum, so their gradients are larger."""
    return (
        f"The cost here is half the mean squared error, and its learning rate must be below {limit_text(limit)}. "
        "PyTorch and Keras use the whole mean squared error, which doubles every step, so there the limit is "
        f"{limit_text(limit / 2)}. For the sum of the squared errors, the limit is {limit_text(limit / (2 * rows))}."
    )


def direction_text(parts: Sequence[tuple[str, float]]) -> str:
    """A direction of the bowl, from its largest parameters and their shares."""
    terms = [f"{'−' if share < 0 else '+'}{abs(share):.2f} {name}" for name, share in parts]
    return f"mostly {', '.join(terms)}"


@dataclass(frozen=True)
class RunsFinding(Finding):
    """Which of several runs on one problem does best, and what holds it back."""

    alphas: tuple[float, ...]
    subject: RunOutcome  # the run that the words are about: the best, or the first if all diverge
    one_method: bool  # whether the runs differ only in their rates
    is_plain: bool  # whether that method is the course's own
    idea: str  # a sentence on how that method's optimiser differs from plain descent, if it does
    as_fast: tuple[float, ...]  # the rates of other runs that need just as many steps
    others_diverge: bool
    some_stopped_early: bool  # whether a stepped run ended, not converged, before the best run's steps
    hover_cause: HoverCause | None
    crawl: Crawl | None
    plain_steps: float | None  # what plain descent needs at its fastest rate, to set beside momentum
    steepest: tuple[str, ...]  # the parameters that make up the steepest direction
    # The rest is known only for plain descent.
    large_values: bool = False  # whether it is their unscaled size that makes that direction steep
    too_small: bool = False  # the best rate is unfinished, and far below the limit
    zigzags: bool = False  # the best rate is unfinished because it is too near the limit
    slowest: tuple[str, ...] = ()  # the parameters of the last direction to converge, if the best rate is unfinished
    steps_if_scaled: float | None = None  # at the fastest rate under z-scores, if that is far fewer

    @property
    def best(self) -> RunOutcome | None:
        """None if every run diverges."""
        return None if self.subject.verdict == "diverged" else self.subject

    @property
    def lead(self) -> str:
        opening = f"With {self.subject.method}, " if self.one_method and not self.is_plain else ""
        return capitalised(opening + (self._about_one if len(self.alphas) == 1 else self._about_several))

    @property
    def detail(self) -> str:
        return sentences(
            "The learning rate sets the size of each step." if self._needs_no_cause else "",
            self._how_it_ends,
            _WHY_IT_HOVERS[self.hover_cause] if self.hover_cause else sentences(self.idea, str(self.crawl or "")),
            self._limit,
            self.cause,
            self._beside_plain,
            "Some runs were stopped sooner than that, before they had converged." if self.some_stopped_early else "",
        )

    @property
    def cause(self) -> str:
        """What holds plain descent back."""
        parts = []
        if self.large_values:
            features = f"{parameters_listed(self.steepest)} {'has' if len(self.steepest) == 1 else 'have'}"
            parts.append(f"{features} large values, so without scaling the learning rate must be very small.")
        if self.steps_if_scaled is not None:
            parts.append(f"With z-score scaling, gradient descent can finish in {about_steps(self.steps_if_scaled)}.")
        return sentences(*parts, self._what_is_slow)

    @property
    def _about_one(self) -> str:
        best = self.subject
        subject = f"the learning rate {in_full(best.alpha)}"
        if best.bounces:
            return f"{subject} is exactly the limit, so gradient descent bounces for ever."
        if best.verdict == "diverged":
            return f"{subject} is too large, so gradient descent diverges."
        if best.verdict == "converged":
            return f"{subject} reaches the lowest cost after {about_steps(best.steps_needed or 0)}."
        needs = "" if best.steps_needed is None else f": it needs {_needed(best)}"
        return f"{subject} does not converge in {in_steps(best.num_iters)}{needs}."

    @property
    def _about_several(self) -> str:
        best, rate = self.subject, in_full(self.subject.alpha)
        if best.verdict == "diverged":
            return "all of these learning rates are too large, so gradient descent diverges."
        if not self.one_method:
            rank = "ties for the best" if self.as_fast else "is the best"
            return f"{best.method} at α = {rate} {rank} of these runs, and it {best}."
        if best.steps_needed is None:
            return f"no learning rate here converges in {in_steps(best.num_iters)}, but {rate} comes closest."
        steps = about_steps(best.steps_needed)
        if best.verdict == "unfinished" and self.others_diverge:
            return f"only the learning rate {rate} does not diverge, and it needs {_needed(best)} steps."
        if best.verdict == "unfinished":
            return f"no learning rate here has finished: the fastest, {rate}, needs {_needed(best)} steps."
        if best.steps_needed == 0:
            return "the start already has the lowest cost, so gradient descent has nothing to do."
        if self.as_fast:
            rates = joined([in_full(alpha) for alpha in sorted([best.alpha, *self.as_fast])])
            return f"the learning rates {rates} tie: each reaches the lowest cost after {steps}."
        return f"the learning rate {rate} reaches the lowest cost first, after {steps}."

    @property
    def _needs_no_cause(self) -> bool:
        """Whether the detail has room for the basics."""
        return self.is_plain and not (self.large_values or self.too_small or self.zigzags or self.steps_if_scaled)

    @property
    def _how_it_ends(self) -> str:
        if self.subject.steps_needed is not None or self.subject.verdict == "diverged" or not self.one_method:
            return ""
        if self.subject.verdict == "hovering":
            return f"It hovers: its cost keeps moving, up to {gap_text(self.subject.gap)} above the minimum."
        return f"Its cost ends {gap_text(self.subject.gap)} above the minimum."

    @property
    def _limit(self) -> str:
        if self.subject.limit is None or not self.one_method:
            return ""
        return f"Above {limit_text(self.subject.limit, self.alphas)}, the steps are too large and the cost grows."

    @property
    def _what_is_slow(self) -> str:
        if self.too_small and self.subject.limit and self.steps_if_scaled is None:
            rate, times = in_full(self.subject.alpha), number(self.subject.limit / self.subject.alpha, 2)
            return f"The learning rate {rate} is far too small: the limit is about {times} times as large."
        if self.zigzags:
            return f"{in_full(self.subject.alpha)} is so near the limit that it zig-zags, which wastes steps."
        if self.slowest and self.steps_if_scaled is None:
            return f"Progress is slowest for {parameters_listed(self.slowest)}."
        return ""

    @property
    def _beside_plain(self) -> str:
        if self.plain_steps is None:
            return ""
        return f"Plain gradient descent needs {about_steps(self.plain_steps)} at its best learning rate."
