"""The update rules, as PyTorch applies them. To add one, write its class and list it in `OPTIMISERS`."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, fields
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from linreg.arrays import Floats
from linreg.errors import InputError
from linreg.words.finding import capitalised
from linreg.words.numbers import in_full

MAX_BETA = 0.999999  # ripples last about 1 / (1 − β) steps, and the steps needed are looked for among them

_SYMBOLS = {"beta": "β", "beta1": "β₁", "beta2": "β₂", "epsilon": "ε"}


@dataclass(frozen=True)
class Optimiser(ABC):
    """A rule for one step. It knows nothing of the loop, the rows or the schedule."""

    name: ClassVar[str]  # as it stands in the middle of a sentence
    rule: ClassVar[str] = ""
    idea: ClassVar[str] = ""  # the rule in words, to follow its name
    first_memory: ClassVar[Any] = 0.0
    divides_by_gradient: ClassVar[bool] = False  # if so, a step is about α long however steep the cost is

    def __init_subclass__(cls) -> None:
        # A subclass has a rule of its own, so its parent's words would be untrue of it.
        own = vars(cls)
        cls.name, cls.rule, cls.idea = own.get("name", cls.__name__), own.get("rule", ""), own.get("idea", "")

    @abstractmethod
    def step(self, theta: Floats, g: Floats, alpha: Floats, memory: Any) -> tuple[Floats, Any]:
        """The next θ, and what to remember for the next step. θ, g and α have a row for each run."""

    def rate_limit(self, steepest_curvature: float) -> float | None:
        """On all the rows and at a constant rate, every rate below this converges and no other. None if unknown."""
        return None

    @property
    def settings(self) -> str:
        return ", ".join(f"{_SYMBOLS.get(name, name)} = {_written(value)}" for name, value in asdict(self).items())

    @property
    def label(self) -> str:
        """The name, with its settings unless they are the usual ones."""
        is_usual = all(getattr(self, each.name) == each.default for each in fields(self))
        return self.name if is_usual else f"{self.name} ({self.settings})"

    @property
    def steps_like_plain(self) -> bool:
        """Momentum with β = 0 is plain descent."""
        return self in (Plain(), Momentum(0), Nesterov(0))

    @property
    def difference(self) -> str:
        """A sentence on how it differs from plain descent."""
        return capitalised(f"{self.name} {self.idea}.") if self.idea and not self.steps_like_plain else ""

    def _check(self, setting: str, least: float, most: float) -> None:
        value = getattr(self, setting)
        if not isinstance(value, Real) or not least <= float(value) <= most:
            symbol, allowed = _SYMBOLS.get(setting, setting), f"from {in_full(least)} to {in_full(most)}"
            raise InputError(f"The {symbol} of {self.name} must be {allowed}, but got {value!r}.")
        object.__setattr__(self, setting, float(value))


@dataclass(frozen=True)
class Plain(Optimiser):
    name = "plain descent"
    rule = "θ ← θ − αg"
    idea = "steps straight downhill, in proportion to the slope"

    def step(self, theta: Floats, g: Floats, alpha: Floats, memory: Any) -> tuple[Floats, Any]:
        return theta - alpha * g, memory

    def rate_limit(self, steepest_curvature: float) -> float:
        return 2 / steepest_curvature


@dataclass(frozen=True)
class Momentum(Optimiser):
    beta: float = 0.9

    name = "momentum"
    rule = "v ← βv + g;  θ ← θ − αv"
    idea = "keeps part of its last step, so it gathers speed where the cost falls slowly"

    def __post_init__(self) -> None:
        self._check("beta", 0, MAX_BETA)

    def step(self, theta: Floats, g: Floats, alpha: Floats, memory: Any) -> tuple[Floats, Any]:
        v = self.beta * memory + g
        return theta - alpha * v, v

    def rate_limit(self, steepest_curvature: float) -> float:
        return 2 * (1 + self.beta) / steepest_curvature

    @property
    def label(self) -> str:
        return f"{self.name} ({self.settings})"


@dataclass(frozen=True)
class Nesterov(Momentum):
    name = "Nesterov"
    rule = "v ← βv + g;  θ ← θ − α(g + βv)"
    idea = "is momentum that looks ahead, so it gathers speed but brakes sooner"

    def step(self, theta: Floats, g: Floats, alpha: Floats, memory: Any) -> tuple[Floats, Any]:
        v = self.beta * memory + g
        return theta - alpha * (g + self.beta * v), v

    def rate_limit(self, steepest_curvature: float) -> float:
        return 2 * (1 + self.beta) / ((1 + 2 * self.beta) * steepest_curvature)


@dataclass(frozen=True)
class RMSProp(Optimiser):
    beta: float = 0.99  # PyTorch calls it alpha
    epsilon: float = 1e-8

    name = "RMSProp"
    rule = "s ← βs + (1 − β)g²;  θ ← θ − αg / (√s + ε)"
    idea = "gives each weight its own step size, from the size of its recent gradients"
    divides_by_gradient = True

    def __post_init__(self) -> None:
        self._check("beta", 0, MAX_BETA)
        self._check("epsilon", 1e-100, 1)

    def step(self, theta: Floats, g: Floats, alpha: Floats, memory: Any) -> tuple[Floats, Any]:
        s = self.beta * memory + (1 - self.beta) * g**2
        return theta - alpha * g / (np.sqrt(s) + self.epsilon), s


@dataclass(frozen=True)
class Adam(Optimiser):
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    name = "Adam"
    rule = "v ← β₁v + (1 − β₁)g;  s ← β₂s + (1 − β₂)g²;  θ ← θ − α(v / (1 − β₁ᵗ)) / (√(s / (1 − β₂ᵗ)) + ε)"
    idea = "gives each weight its own step size, and keeps part of its last step"
    first_memory = (0.0, 0.0, 1)
    divides_by_gradient = True

    def __post_init__(self) -> None:
        self._check("beta1", 0, MAX_BETA)
        self._check("beta2", 0, MAX_BETA)
        self._check("epsilon", 1e-100, 1)

    def step(self, theta: Floats, g: Floats, alpha: Floats, memory: Any) -> tuple[Floats, Any]:
        v, s, t = memory
        v = self.beta1 * v + (1 - self.beta1) * g
        s = self.beta2 * s + (1 - self.beta2) * g**2
        v_hat, s_hat = v / (1 - self.beta1**t), s / (1 - self.beta2**t)
        return theta - alpha * v_hat / (np.sqrt(s_hat) + self.epsilon), (v, s, t + 1)


# The race runs each of these, and the Optimisers page offers it. The key is its name in a link.
OPTIMISERS: dict[str, type[Optimiser]] = {
    "plain": Plain,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "rmsprop": RMSProp,
    "adam": Adam,
}


def has_closed_form(optimiser: Optimiser) -> bool:
    """On all the rows, at a constant rate. A subclass may have another rule, so only these very classes have one."""
    return type(optimiser) in (Plain, Momentum, Nesterov)


def _written(value: object) -> str:
    return in_full(value) if isinstance(value, float) and np.isfinite(value) else str(value)
