"""What each parameter of a student's function stands for: known by its name, or else by its place."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from linreg.errors import InputError
from linreg.words.names import listed

_NAMES = {
    "cost": r"(compute)?(cost|loss|j)(f|fn|fun|func|function)?",
    "gradient": r"(compute)?(grad|gradient)s?(f|fn|fun|func|function)?",
    "X": r"xs?|xb|features?|inputs?",
    "y": r"ys?|targets?|labels?|outputs?",
    "b": r"b0?|c|bias|intercept|(theta|beta|w|t)0",
    "w": r"ws?|weights?|slope|coefs?|coeffs?|coefficients?|thetas?|betas?|params|parameters|(theta|beta|w|t|b)1",
    "alpha": r"alpha|lr|eta|l|(learn|learning)?rate|stepsize",
    "steps": r"(?!step$)(n|no|num|number|max)?(of)?(iter|iteration|epoch|step|it)s?",
    "penalty": r"(reg)?(lambda|lambd|lam|lamda|lmbda|lmbd)|l2|reg|penalty",
    "tolerance": r"tol|tolerance|eps|epsilon|(stop|stopping)?threshold",
    "rows": r"m|n|nsamples",
}
_DECORATIONS = {"in", "init", "initial", "start", "starting", "train", "data", "true", "now", "curr", "current", "vec"}
_DOUBTFUL = {"n", "eps", "epsilon", "step"}  # a loop may use these for its rate or its number of steps
_COURSE_LOOP = ("X", "y", "w", "b", "cost", "gradient", "alpha", "steps")
_BY_PLACE = (("X", "y", "w", "b"), ("X", "y", "w"))
_LOOPS_BY_PLACE = (
    _COURSE_LOOP,
    ("X", "y", "w", "b", "alpha", "steps"),
    ("X", "y", "w", "alpha", "steps"),
    ("X", "y", "alpha", "steps"),
)


@dataclass(frozen=True)
class Signature:
    parameters: Mapping[str, inspect.Parameter]  # by what they stand for, in the function's order

    def takes(self, role: str) -> bool:
        return role in self.parameters

    def needs(self, role: str) -> bool:
        return self.takes(role) and _is_required(self.parameters[role])

    def name_of(self, role: str) -> str:
        return self.parameters[role].name

    @property
    def follows_the_course(self) -> bool:
        """Then the course's shapes and its order of results are what its callers expect."""
        return list(self.parameters)[:4] == ["X", "y", "w", "b"]

    @property
    def with_a_as_intercept(self) -> "Signature":
        """Parameters called a and b may mean a + bx, as well as ax + b. Any other signature stays as it is."""
        if not (self.takes("w") and self.takes("b") and (self.name_of("w"), self.name_of("b")) == ("a", "b")):
            return self
        exchanged = {"w": "b", "b": "w"}
        return Signature({exchanged.get(role, role): each for role, each in self.parameters.items()})

    def call(self, function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
        given = [(parameter, values[role]) for role, parameter in self.parameters.items() if role in values]
        by_place = [value for parameter, value in given if parameter.kind is parameter.POSITIONAL_ONLY]
        by_name = {parameter.name: value for parameter, value in given if parameter.kind != parameter.POSITIONAL_ONLY}
        return function(*by_place, **by_name)


def read_signature(function: Callable[..., Any], job: str) -> Signature:
    """`job` is "cost", "gradient" or "descent"."""
    if not callable(function):
        raise InputError(
            f"{job}= takes a function, but got a {type(function).__name__}. Give its name with no brackets after it."
        )
    layouts = _LOOPS_BY_PLACE if job == "descent" else _BY_PLACE
    try:
        declared = list(inspect.signature(function).parameters.values())
    except ValueError:  # some built-in functions keep theirs to themselves
        declared = []
    parameters = [each for each in declared if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if declared and not parameters:
        return Signature({role: inspect.Parameter(role, inspect.Parameter.POSITIONAL_ONLY) for role in layouts[0]})

    roles = _roles_by_name(parameters, job)
    if signature := _completed(parameters, roles, layouts):
        return signature
    sure = {name: role for name, role in roles.items() if name not in _DOUBTFUL}
    if job == "descent" and (signature := _completed(parameters, sure, layouts, placed=_DOUBTFUL)):
        return signature
    usual = "X, y, w, b, alpha, num_iters" if job == "descent" else "X, y, w, b"
    raise InputError(
        f"The {job} function takes {listed([each.name for each in parameters], 12) or 'nothing'}, and it is not clear "
        f"how to give it {usual}. Wrap it in a function that takes those: {job}=lambda {usual}: …"
    )


def role_of(name: str) -> str | None:
    words = [word for word in name.lower().split("_") if word not in _DECORATIONS]
    return next((role for role, pattern in _NAMES.items() if re.fullmatch(pattern, "".join(words))), None)


def _completed(
    parameters: list[inspect.Parameter],
    roles: dict[str, str],
    layouts: Sequence[Sequence[str]],
    placed: Collection[str] = (),
) -> Signature | None:
    """Parameters with no role take the missing ones by their place, if they have no default or are among `placed`."""
    unnamed = [each for each in parameters if each.name not in roles]
    unknown = [each.name for each in unnamed if _is_required(each) or each.name in placed]
    for layout in layouts:
        missing = [role for role in layout if role not in roles.values()]
        if len(missing) == len(unknown):
            roles = roles | dict(zip(unknown, missing, strict=True))
            return Signature({roles[each.name]: each for each in parameters if each.name in roles})
    return None


def _roles_by_name(parameters: list[inspect.Parameter], job: str) -> dict[str, str]:
    roles: dict[str, str] = {}
    for parameter in parameters:
        role = role_of(parameter.name)
        if job != "descent" and parameter.name in ("alpha", "l"):  # no rate here: ridge's λ, or the α of α + βx
            role = "penalty" if "w" in roles.values() else "b"
        if role and role not in roles.values():
            roles[parameter.name] = role
    named = {role: name for name, role in roles.items()}
    if "w" not in named and "b" in named and "rows" in named:  # y = mx + b
        roles[named["rows"]] = "w"
    if named.get("b") in ("w0", "theta0") and "w" not in named:  # the 0 means "at the start"
        roles[named["b"]] = "w"
        roles.update({each.name: "b" for each in parameters if each.name == "b0"})
    return roles


def _is_required(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty
