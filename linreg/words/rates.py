"""Findings on learning rates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.names import parameters_listed
from linreg.words.numbers import in_full, in_steps, number, step_count


def limit_text(limit: float, alphas: Sequence[float] = ()) -> str:
    """The limit to three figures, or to as many more as it takes to put each rate on its true side."""
    below = [alpha for alpha in alphas if alpha < limit * (1 - 1e-12)]
    above = [alpha for alpha in alphas if alpha > limit * (1 + 1e-12)]
    for digits in range(3, 18):
        text = number(limit, digits, grouped=False)
        if max(below, default=0) < float(text) < min(above, default=math.inf):
            break
    return text


@dataclass(frozen=True)
class Progress:
    """How one run fared. As text, it completes "Descent …"."""

    alpha: float
    verdict: str
    num_iters: int
    steps_needed: float | None
    limit: float

    def __str__(self) -> str:
        if self.verdict == "diverged":
            return f"diverges at α = {in_full(self.alpha)}, as the limit is {limit_text(self.limit, [self.alpha])}"
        if self.verdict == "converged":
            return f"converges in {in_steps(self.steps_needed)}"
        return f"has not finished after {in_steps(self.num_iters)}: it needs {step_count(self.steps_needed)}"


@dataclass(frozen=True)
class RateVerdict:
    """One line on one rate."""

    run: Progress
    zigzags: bool
    bounces: bool

    def __str__(self) -> str:
        rate, needed = f"α = {in_full(self.run.alpha)}", in_steps(self.run.steps_needed)
        if self.bounces:
            return f"{rate} is exactly the limit, so it bounces for ever."
        if self.run.verdict == "diverged":
            return f"{rate} diverges: each step overshoots by more than the last."
        if self.run.verdict == "converged":
            return f"{rate} zig-zags, but converges in {needed}." if self.zigzags else f"{rate} converges in {needed}."
        manner = "zig-zags, and is" if self.zigzags else "is"
        taken, needed = in_steps(self.run.num_iters), step_count(self.run.steps_needed)
        return f"{rate} {manner} unfinished after {taken}: it needs {needed}."


@dataclass(frozen=True)
class Remark:
    """What stands out about one run among several."""

    is_fastest: bool
    is_course_pick: bool
    zigzags: bool
    bounces: bool
    diverged: bool
    keeps_falling: bool
    turns_up_at: int | None

    def __str__(self) -> str:
        parts = ["fastest" if self.is_fastest else "", "the course's pick" if self.is_course_pick else "", self._motion]
        return "; ".join(part for part in parts if part)

    @property
    def _motion(self) -> str:
        if self.bounces:
            return "exactly the limit, so it bounces for ever"
        if not self.diverged:
            return "zig-zags" if self.zigzags else ""
        if self.turns_up_at is None:
            return "above the limit"
        rise = f"cost rises from step {self.turns_up_at:,}"
        return f"still falling, but diverges later: {rise}" if self.keeps_falling else rise


def limits_for_other_costs(limit: float, rows: int) -> str:
    """The course's cost is half the mean squared error, and 1/2m of the sum, so their gradients are larger."""
    mean, total = limit_text(limit / 2), limit_text(limit / (2 * rows))
    return f"For the mean squared error (2/m, as in PyTorch and Keras) the limit is {mean}, and for the sum {total}."


def direction_text(parts: Sequence[tuple[str, float]]) -> str:
    """A direction of the bowl, from its largest parameters and their shares."""
    terms = [f"{'−' if share < 0 else '+'}{abs(share):.2f} {name}" for name, share in parts]
    return f"led by {', '.join(terms)}"


def large_values_set_the_limit(names: Sequence[str]) -> str:
    return f"Unscaled, the large values of {parameters_listed(names)} set the limit."


def too_small_for_this_scaling(run: Progress) -> str:
    times = number(run.limit / run.alpha, 2)
    return f"{in_full(run.alpha)} is too small for this scaling: the limit is about {times} times as large."


def scaling_would_help(steps_if_scaled: float | None) -> str:
    if steps_if_scaled is None:
        return ""
    return f"With z-scores, the fastest rate needs {in_steps(steps_if_scaled)}."


@dataclass(frozen=True)
class SweepFinding(Finding):
    alphas: tuple[float, ...]
    limit: float
    rows: int
    is_penalised: bool  # then other libraries' costs are not just multiples of ours
    best: Progress | None  # None if every rate diverges
    as_fast: tuple[float, ...]  # other rates that need just as many steps
    too_small: bool  # the best rate is unfinished, and far below the limit
    steepest: tuple[str, ...]  # the parameters that make up the steepest direction
    large_values: bool  # whether it is their unscaled size that makes it steep
    zigzags: bool  # the best rate is unfinished because it is too near the limit
    slowest: tuple[str, ...]  # those of the last direction to converge, if the best rate is unfinished
    steps_if_scaled: float | None  # at the fastest rate under z-scores, if that is far fewer

    @property
    def lead(self) -> str:
        best = self.best
        if best is None:
            subject = "This rate diverges" if len(self.alphas) == 1 else "All of these rates diverge"
            return f"{subject}: with this scaling, the limit is {limit_text(self.limit, self.alphas)}."
        rate, needed = in_full(best.alpha), in_steps(best.steps_needed)
        if best.steps_needed == math.inf:
            subject = rate if len(self.alphas) == 1 else f"Even {rate}, which gets furthest,"
            return f"{subject} would need {needed}."
        if len(self.alphas) == 1:
            subject = rate
        elif self.as_fast:
            subject = f"None of these is faster than {rate}: it"
        else:
            subject = f"{rate} is the fastest of these: it"
        if best.verdict == "unfinished":
            return f"{subject} needs {needed}, so after {best.num_iters:,} it is unfinished."
        return f"{subject} converges in {needed}."

    @property
    def detail(self) -> str:
        steepest = parameters_listed(self.steepest)
        cause = large_values_set_the_limit(self.steepest) if self.large_values else ""
        help_from_scaling = scaling_would_help(self.steps_if_scaled)
        other_costs = "" if self.is_penalised else limits_for_other_costs(self.limit, self.rows)
        if self.best is None:
            cause = cause or f"The cost is steepest along {steepest}, which sets it."
            return sentences(cause, help_from_scaling, other_costs)
        limit = f"The limit is {limit_text(self.limit, self.alphas)}: any larger rate diverges."
        return sentences(limit, cause, self._what_is_slow(self.best), help_from_scaling, other_costs)

    def _what_is_slow(self, best: Progress) -> str:
        if self.too_small:
            return too_small_for_this_scaling(best)
        if self.zigzags:
            return f"What holds {in_full(best.alpha)} back is that it zig-zags across the valley."
        if self.slowest:
            return f"Progress is slowest along {parameters_listed(self.slowest)}."
        return ""
