"""The finding on how much noise each batch size brings."""

from dataclasses import dataclass

from linreg.words.finding import Finding, Remedy, sentences
from linreg.words.names import counted
from linreg.words.numbers import in_full
from linreg.words.rates import HoverCause, RunOutcome, why_it_hovers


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
        return f"With {batch_name(self.batch_size)}{decay}, gradient descent {self.followed}."

    @property
    def detail(self) -> str:
        rate = in_full(self.followed.alpha)
        if self.batch_size is None:
            return sentences(f"The learning rate is {rate}. With all the rows, there is no noise.", self._short_batch)
        return sentences(
            "Each step looks at only one batch, a few rows picked at random.",
            why_it_hovers(self.hover_cause),
            "What holds it back is slow progress, more than noise." if self.is_just_slow else "",
            f"With all the rows, at the same learning rate of {rate}, it {self.on_all_rows}.",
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
