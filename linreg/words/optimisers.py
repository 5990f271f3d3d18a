"""Findings that compare methods: which optimiser wins, momentum's two settings, and the noise of mini-batches."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, Remedy, capitalised, sentences
from linreg.words.names import counted, joined
from linreg.words.numbers import about_count, about_steps, in_full, in_steps, number, step_count
from linreg.words.rates import HoverCause, RunOutcome, gap_text

PLAIN = "plain descent"
_NEARLY_ROUND, _NARROW = 2, 5  # times as long as wide


def in_passes(passes: float) -> str:
    count = step_count(passes) if passes >= 1000 else number(passes, 3)
    return "1 pass" if count == "1" else f"{count} passes"


@dataclass(frozen=True)
class RaceFinding(Finding):
    winner: str  # the fewest steps of those known to converge; failing that, the lowest late gap
    steps: float  # the winner's; infinite if none is known to converge
    idea: str  # a sentence on what the winner does that plain descent does not, if anything
    tied: tuple[str, ...]  # other runners that need just as many steps
    stopped: tuple[str, ...]  # stepped runners that ended, not converged, before the winner's steps
    stopped_ahead: str | None  # the lowest of those, if it was ahead of the winner by then
    num_iters: int  # of the stepped runners
    plain_steps: float
    elongation: float
    is_unscaled: bool
    steps_if_scaled: float | None  # of plain descent under z-scores, if that beats every runner

    @property
    def lead(self) -> str:
        if self.steps == math.inf:
            return f"No optimiser finishes this race, but {self.winner} comes closest to the lowest cost."
        if self.steps == 0:
            return "The start already has the lowest cost, so there is nothing to race for."
        result = f"ties with {joined(self.tied)}" if self.tied else "wins this race"
        claim = capitalised(f"{self.winner} {result}: it needs {about_steps(self.steps)}")
        if PLAIN in (self.winner, *self.tied):
            return f"{claim}."
        return f"{claim}, and plain gradient descent needs {about_count(self.plain_steps)}."

    @property
    def detail(self) -> str:
        basics = "" if self.stopped else "An optimiser is a rule for choosing each step on the way to the lowest cost."
        return sentences(basics, self._valley, self._reason, self._stopped, self._scaling) if self.steps else ""

    @property
    def _valley(self) -> str:
        if self.elongation < _NARROW or self.winner == PLAIN:
            return ""
        return f"{'Without' if self.is_unscaled else 'With this'} scaling, the cost is a long, narrow valley."

    @property
    def _reason(self) -> str:
        if self.winner != PLAIN or self.steps == math.inf:
            return self.idea
        if self.elongation < _NEARLY_ROUND:
            return "The cost is a nearly round bowl, so straight downhill is already a direct way to the minimum."
        return "No setting of momentum that was tried saves a step."

    @property
    def _stopped(self) -> str:
        when = f"after {in_steps(self.num_iters)}"
        if self.stopped_ahead:
            return capitalised(f"{self.stopped_ahead} was ahead when it was stopped {when}, and may win a longer race.")
        verb = "was" if len(self.stopped) == 1 else "were"
        return capitalised(f"{joined(self.stopped)} {verb} stopped {when}, unfinished.") if self.stopped else ""

    @property
    def _scaling(self) -> str:
        if self.steps_if_scaled is None:
            return ""
        return f"Z-score scaling beats them all: plain gradient descent then needs {about_steps(self.steps_if_scaled)}."


@dataclass(frozen=True)
class PassesFinding(Finding):
    """The race again, counted in passes over the rows."""

    batched: str  # the runner on batches that is lowest after the first pass
    steps_per_pass: int
    passes: float  # 1, or less if its run ends sooner
    gap: float  # by then
    rivals_gap: float  # the lowest by then of the runners on all the rows
    first: str | None  # the runner that converges in the fewest passes, of those known to converge
    first_passes: float

    @property
    def lead(self) -> str:
        if self.gap < self.rivals_gap:
            reason = f"it takes {in_steps(self.steps_per_pass)} in each pass over the data"
            return capitalised(f"{self.batched} makes the fastest start, because {reason}.")
        return f"Even when passes over the data are counted, {self.batched} does not make the fastest start."

    @property
    def detail(self) -> str:
        standing = f"After {in_passes(self.passes)}, {self.batched} is {gap_text(self.gap)} above the minimum"
        return sentences(
            "A pass uses every row once, so an optimiser that uses all the rows takes only one step in it.",
            f"{standing}, and the best optimiser on all the rows is {gap_text(self.rivals_gap)} above.",
            f"The first to converge is {self.first}, after {in_passes(self.first_passes)}." if self.first else "",
        )


@dataclass(frozen=True)
class MapFinding(Finding):
    alpha: float  # of the best pair
    beta: float
    steps: float
    plain_steps: float
    tried: RunOutcome | None

    @property
    def lead(self) -> str:
        if self.steps == math.inf:
            return f"Even with momentum, every setting that was tried needs {about_steps(self.steps)}."
        if self.beta == 0:
            return "Momentum does not help here: no setting that was tried beats plain gradient descent."
        plain = f"plain gradient descent needs {about_count(self.plain_steps)}"
        return f"With its best settings, momentum needs {about_steps(self.steps)}, and {plain}."

    @property
    def detail(self) -> str:
        idea = "Momentum keeps part of its last step, like a rolling ball, and β (beta) sets how much."
        return sentences(idea, self._settings)

    @property
    def _settings(self) -> str:
        if (tried := self.tried) is None:
            return f"The best settings found are the learning rate {in_full(self.alpha)} and β = {in_full(self.beta)}."
        is_slower = tried.verdict != "diverged" and (tried.steps_needed or 0) > self.plain_steps
        return f"{'Poor settings make it slower: with' if is_slower else 'With'} your settings, it {tried}."


def batch_name(size: int | None) -> str:
    return "all the rows" if size is None else f"batches of {counted(size, 'row')}"


@dataclass(frozen=True, kw_only=True)
class NoiseRemedy(Remedy):
    """A change that was run, and lowered the late gap to this."""

    late_gap: float
    batch_size: int | None = None  # the number of rows stands for all of them
    schedule: str | None = None


@dataclass(frozen=True)
class NoiseFinding(Finding):
    batch_size: int | None  # of the run that is followed
    schedule: str
    followed: RunOutcome
    hover_cause: HoverCause | None
    is_just_slow: bool  # whether it is unfinished, and nearly as far from the minimum without any noise
    on_all_rows: RunOutcome
    short_batch: tuple[int, int] | None  # a size that does worse than a smaller one, and the rows in its last batch

    @property
    def lead(self) -> str:
        decay = "" if self.schedule == "constant" else f" and {self.schedule} decay"
        result = (
            "the cost jumps about, and does not settle" if self.hover_cause else f"gradient descent {self.followed}"
        )
        return f"With {batch_name(self.batch_size)}{decay}, {result}."

    @property
    def detail(self) -> str:
        rate = in_full(self.followed.alpha)
        if self.batch_size is None:
            return sentences(f"The learning rate is {rate}. With all the rows, there is no noise.", self._short_batch)
        return sentences(
            "A batch is a few random rows. Using one for each step makes the step quick to compute.",
            "But each batch pulls the weights a different way." if self.hover_cause else "",
            "What holds it back is slow progress, more than noise." if self.is_just_slow else "",
            f"With all the rows, the learning rate {rate} {self.on_all_rows.result}.",
            self._short_batch,
        )

    @property
    def _short_batch(self) -> str:
        if self.short_batch is None:
            return ""
        size, rows = self.short_batch
        return (
            f"Batches of {size:,} do worse than smaller ones here: each pass over the data ends with a leftover batch "
            f"of only {counted(rows, 'row')}."
        )
