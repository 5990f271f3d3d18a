"""Findings on which optimiser wins, and why."""

from dataclasses import dataclass
from typing import Literal

from linreg.words.finding import Finding, capitalised, sentences
from linreg.words.names import joined
from linreg.words.numbers import in_steps, number, step_count
from linreg.words.rates import RunOutcome, gap_text

Edge = Literal["plain", "speed", "own step sizes"]

_NEARLY_ROUND = 2  # times as long as wide


def in_passes(passes: float) -> str:
    count = step_count(passes) if passes >= 1000 else number(passes, 3)
    return "1 pass" if count == "1" else f"{count} passes"


@dataclass(frozen=True)
class RaceFinding(Finding):
    winner: str  # the fewest steps of those known to converge; failing that, the lowest late gap
    outcome: RunOutcome  # the winner's
    edge: Edge | None  # what the winner has that plain descent lacks
    tied: tuple[str, ...]  # other runners that need just as many steps
    undecided: tuple[str, ...]  # stepped runners that stopped, not converged, before the winner's steps
    num_iters: int  # of the stepped runners
    plain_steps: float
    customary_steps: float  # of momentum with β = 0.9
    elongation: float
    steps_if_scaled: float | None  # of plain descent under z-scores, if that beats every runner

    @property
    def lead(self) -> str:
        if self.steps_if_scaled is not None:
            return (
                f"Scaling beats every optimiser: with z-scores, plain descent needs {in_steps(self.steps_if_scaled)}."
            )
        if not self._has_winner:
            return f"No optimiser is known to converge here. The closest at the end of its run is {self.winner}."
        opening = "Of those known to converge, " if self.undecided else ""
        verb = "ties for first" if self.tied else "wins"
        reason = f": {self._reason}" if self._reason else ""
        return capitalised(f"{opening}{self.winner} {verb}, in {self._margin}{reason}.")

    @property
    def detail(self) -> str:
        return sentences(self._without_scaling, self._bowl, self._customary, self._undecided)

    @property
    def _has_winner(self) -> bool:
        return self.outcome.steps_needed is not None and self.outcome.steps_needed < float("inf")

    @property
    def _margin(self) -> str:
        steps = in_steps(self.outcome.steps_needed)
        return steps if self.edge == "plain" else f"{steps} to plain descent's {step_count(self.plain_steps)}"

    @property
    def _gathers_speed(self) -> bool:
        return self.edge == "speed" and self.elongation >= 1.05

    @property
    def _bowl(self) -> str:
        if self._gathers_speed or self.steps_if_scaled is not None:
            return f"The bowl is {number(self.elongation, 2)} times as long as it is wide."
        return ""

    @property
    def _reason(self) -> str:
        if self.edge == "plain" and self.elongation < _NEARLY_ROUND:
            return "the cost bowl is nearly round, so momentum has nothing to add"
        if self.edge == "plain":
            return "no β that was tried saves a step"
        if self._gathers_speed:
            return "it gathers speed along the valley"
        if self.edge == "own step sizes":
            return "it sizes each parameter's steps by that parameter's own gradient"
        return ""

    @property
    def _without_scaling(self) -> str:
        if self.steps_if_scaled is None:
            return ""
        if not self._has_winner:
            return "Here none is known to converge."
        needs = f"Here {self.winner} needs {step_count(self.outcome.steps_needed)}"
        return f"{needs}." if self.edge == "plain" else f"{needs}, and plain descent {step_count(self.plain_steps)}."

    @property
    def _customary(self) -> str:
        needs = f"With the customary β = 0.9, momentum needs {in_steps(self.customary_steps)}"
        return f"{needs}, more than plain descent." if self.customary_steps > self.plain_steps else f"{needs}."

    @property
    def _undecided(self) -> str:
        if not self.undecided:
            return ""
        return capitalised(f"{joined(self.undecided)} had not converged when stopped after {in_steps(self.num_iters)}.")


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
    first_is_batched: bool

    @property
    def lead(self) -> str:
        reason = f"a pass takes {self.steps_per_pass:,} steps on batches, and 1 on all the rows"
        if self.first_is_batched:
            return f"Counted in passes, {self.first} is first to converge, in {in_passes(self.first_passes)}: {reason}."
        if self.gap < self.rivals_gap:
            return f"Counted in passes, {self.batched} leads at first: {reason}."
        return f"Even counted in passes, {self.batched} is not ahead after {in_passes(self.passes)}."

    @property
    def detail(self) -> str:
        opening = f"After {in_passes(self.passes)}, {self.batched} is {gap_text(self.gap)} above the minimum"
        if self.passes < 1:
            standing = f"{opening}, before any run on all the rows has taken a step."
        else:
            standing = f"{opening}, and the best run on all the rows {gap_text(self.rivals_gap)}."
        if self.first is None or self.first_is_batched:
            return standing
        return sentences(standing, capitalised(f"{self.first} converges in {in_passes(self.first_passes)}."))
