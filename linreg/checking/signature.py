"""What each parameter of a student's function stands for: known by its name, or else by its place."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter
from typing import Any

_ROLES = {
    "cost": r"(compute)?(cost|loss|j)(f|fn|fun|func|function)?",
    "gradient": r"(compute)?(grad|gradient)s?(f|fn|fun|func|function)?",
    "X": r"xs?|xb|features?|inputs?",
    "y": r"ys?|targets?|labels?|outputs?",
    "b": r"b0?|c|bias|intercept|(theta|beta|w|t)0",
    "w": r"ws?|weights?|slope|coefs?|coeffs?|coefficients?|thetas?|betas?|(theta|beta|w|t|b)1",
    "alpha": r"alpha|lr|eta0?|l|(l|learn|learning)?rate|stepsize",
    "steps": r"(?!step$)(n|no|nb|num|number|max|total)?(of)?(iter|iteration|itr|epoch|step|it)s?",
    "penalty": r"(reg)?(lambda|lambd|lam|lamda|lmbda|lmbd)|(l1|l2|reg)(penalty|strength|param)?|penalty|weightdecay",
    "tolerance": r"tol|tolerance|eps|epsilon|(stop|stopping)?threshold",
    "rows": r"m|n|(n|num)(samples|examples|rows)",
    "columns": r"(n|num)(features|inputs)|infeatures|input(dim|size)",
    "batch": r"(mini)?batch(size)?",
}
_START_WORDS = {"in", "init", "initial", "start", "starting"}
_DECORATIONS = _START_WORDS | {"train", "data", "true", "now", "curr", "current", "vec"}
_FORMULAS = "X y w b", "X y w"
_LOOPS = "X y w b cost gradient alpha steps", "X y w b alpha steps", "X y w alpha steps", "X y alpha steps", "X y"
_BY_PLACE = {"cost": _FORMULAS, "gradient": _FORMULAS, "descent": _LOOPS, "constructor": [""], "fit": ["X y", ""]}


@dataclass(frozen=True)
class Signature:
    parameters: Mapping[str, Parameter]  # by what they stand for, in the function's order
    guessed: Collection[str] = ()  # the roles that only their place gave
    unclear: Sequence[str] = ()  # the names of the parameters, if it cannot be called with them

    def takes(self, role: str) -> bool:
        return role in self.parameters

    def needs(self, role: str) -> bool:
        return self.takes(role) and _is_required(self.parameters[role])

    def name_of(self, role: str) -> str:
        return self.parameters[role].name

    def default_of(self, role: str) -> float | None:
        default = self.parameters[role].default if self.takes(role) else None
        return default if isinstance(default, int | float) else None

    @property
    def follows_the_course(self) -> bool:
        return list(self.parameters)[:4] == ["X", "y", "w", "b"] and not self.guessed

    def names_a_start(self, role: str) -> bool:
        """A name such as w_in promises the caller that it stays as it is."""
        return not _START_WORDS.isdisjoint(self.name_of(role).lower().split("_"))

    def call(self, function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
        given = [(parameter, values[role]) for role, parameter in self.parameters.items() if role in values]
        by_place = [value for parameter, value in given if parameter.kind is parameter.POSITIONAL_ONLY]
        by_name = {parameter.name: value for parameter, value in given if parameter.kind != parameter.POSITIONAL_ONLY}
        return function(*by_place, **by_name)


def read_signature(function: Callable[..., Any], job: str) -> Signature:
    """`job` is "cost", "gradient", "descent", or a model's "constructor" or "fit"."""
    parameters = []
    with suppress(ValueError):  # some built-in functions keep theirs to themselves
        declared = inspect.signature(function).parameters.values()
        parameters = [each for each in declared if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    roles = _roles_by_name(parameters, is_formula=job in ("cost", "gradient"))
    unknown = [each.name for each in parameters if each.name not in roles and _is_required(each)]
    for layout in _BY_PLACE[job]:
        missing = [role for role in layout.split() if role not in roles.values()]
        if len(missing) == len(unknown):
            roles |= zip(unknown, missing, strict=True)
            guessed = [*missing, *(role for name, role in roles.items() if role == "steps" != role_of(name))]
            return Signature({roles[each.name]: each for each in parameters if each.name in roles}, guessed)
    return Signature({}, unclear=[each.name for each in parameters] or ["no named arguments"])


def role_of(name: str) -> str | None:
    words = name.lower().split("_")
    spellings = "".join(words), "".join(word for word in words if word not in _DECORATIONS)
    return next((role for each in spellings for role, pattern in _ROLES.items() if re.fullmatch(pattern, each)), None)


def _roles_by_name(parameters: list[Parameter], is_formula: bool) -> dict[str, str]:
    has_rate = any(role_of(each.name) == "alpha" and each.name != "alpha" for each in parameters)
    has_steps = any(role_of(each.name) == "steps" for each in parameters)
    roles: dict[str, str] = {}
    for parameter in parameters:
        role = role_of(parameter.name)
        if is_formula and parameter.name in ("alpha", "l"):  # no rate here: ridge's λ, or the α of α + βx
            role = "penalty" if "w" in roles.values() else "b"
        elif parameter.name == "alpha" and has_rate:
            role = "penalty" if _is_required(parameter) else None
        elif parameter.name.lower() == "n" and "alpha" in roles.values() and not has_steps:  # as in alpha, n
            role = "steps"
        elif parameter.name.startswith("beta") and isinstance(parameter.default, float):  # momentum's β
            role = None
        if role and role not in roles.values():
            roles[parameter.name] = role
    named = {role: name for name, role in roles.items()}
    if "w" not in named and "b" in named and "rows" in named:  # y = mx + b
        roles[named["rows"]] = "w"
    if named.get("b") in ("w0", "theta0") and "w" not in named:  # the 0 means "at the start"
        roles[named["b"]] = "w"
        roles.update({each.name: "b" for each in parameters if each.name == "b0"})
    return roles


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is parameter.empty
