"""The finding on how much noise each batch size brings."""

from dataclasses import dataclass

from linreg.words.finding import Finding, Remedy, capitalised, sentences
from linreg.words.names import counted
from linreg.words.numbers import in_full, in_steps
from linreg.words.rates import HoverCause, RunOutcome, gap_text, why_it_hovers

_ABOUT_AS_HIGH = 1.5  # times the late gap on all rows, of which noise is then under a third


def batch_name(size: int | None) -> str:
    return "all rows" if size is None else f"batches of {size:,}"


@dataclass(frozen=True, kw_only=True)
class NoiseRemedy(Remedy):
    """A change that was run, and lowered the worst gap over the last tenth to `late_gap`."""

    late_gap: float
    batch_size: int | None = None  # the number of rows stands for all of them
    schedule: str | None = None


def noise_remedy_label(change: str, late_gap: float) -> str:
    return f"{capitalised(change)}: gap {gap_text(late_gap)}"


@dataclass(frozen=True)
class NoiseFinding(Finding):
    batch_size: int | None  # of the run that is followed
    schedule: str
    followed: RunOutcome
    hover_cause: HoverCause | None
    on_all_rows: RunOutcome
    short_batch: tuple[int, int] | None  # a size that does worse than a smaller one, and the rows in its last batch

    @property
    def lead(self) -> str:
        decay = "" if self.schedule == "constant" else f" with {self.schedule} decay"
        rate = f"At α = {in_full(self.followed.alpha)}{decay}"
        subject = f"{rate}, descent on {batch_name(self.batch_size)}"
        if self.followed.verdict == "hovering":
            return f"{subject} hovers up to {gap_text(self.followed.gap)} above the minimum."
        return f"{subject} {self.followed}."

    @property
    def detail(self) -> str:
        on_all_rows = "" if self.batch_size is None else f"On all rows it {self.on_all_rows}."
        return sentences(
            self._seen, why_it_hovers(self.hover_cause), self._not_the_noise, on_all_rows, self._short_batch
        )

    @property
    def _seen(self) -> str:
        if self.followed.verdict != "hovering":
            return ""
        return f"That is in the last tenth of {in_steps(self.followed.num_iters)}."

    @property
    def _not_the_noise(self) -> str:
        both_unfinished = self.followed.verdict == self.on_all_rows.verdict == "unfinished"
        if self.batch_size and both_unfinished and self.followed.gap < _ABOUT_AS_HIGH * self.on_all_rows.gap:
            return "What holds it back is slow progress, more than noise."
        return ""

    @property
    def _short_batch(self) -> str:
        if self.short_batch is None:
            return ""
        size, rows = self.short_batch
        return (
            f"Batches of {size:,} do worse than smaller ones; each of their passes ends with a full step "
            f"on only {counted(rows, 'row')}."
        )
