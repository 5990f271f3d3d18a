"""The finding on how a feature and the target rise and fall together."""

from dataclasses import dataclass

from linreg.words.finding import Finding

_WEAK = 0.2  # a correlation below this cannot be seen in a scatter plot


@dataclass(frozen=True)
class CorrelationFinding(Finding):
    target: str
    feature: str | None  # None if no feature varies
    correlation: float = 0.0
    is_indicator: bool = False  # the feature is named like 'sex = female'
    strongest_of: int = 1  # how many features it was chosen from

    @property
    def lead(self) -> str:
        if self.feature is None:
            return f"None of the features varies, so the best guess for '{self.target}' is its mean."
        if abs(self.correlation) < _WEAK:
            return f"'{self.feature}' has only a weak straight-line relationship with '{self.target}'."
        when = f"in rows where '{self.feature}'" if self.is_indicator else f"when '{self.feature}' is higher"
        return f"'{self.target}' tends to be {'higher' if self.correlation > 0 else 'lower'} {when}."

    @property
    def detail(self) -> str:
        if self.feature is None:
            return ""
        rank = f" That is the strongest of the {self.strongest_of} features." if self.strongest_of > 1 else ""
        perfect = 1 if self.correlation > 0 else -1
        return f"Their correlation is {self.correlation:z.2f}, where {perfect} would be a perfect straight line.{rank}"
