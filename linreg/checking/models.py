"""A class with fit and predict, run as one more loop that returns its predictions."""

import inspect
from contextlib import suppress
from copy import deepcopy
from inspect import Parameter
from typing import Any

from linreg.checking.calling import StudentCode
from linreg.checking.signature import Signature, read_signature, role_of
from linreg.errors import InputError

_SETTINGS = ("alpha", "steps", "tolerance", "penalty", "batch")


def as_loop(model: Any) -> StudentCode:
    """Its rate and steps may be arguments of the class, arguments of fit, or attributes. `model` is left as it is."""
    if not all(callable(getattr(model, name, None)) for name in ("fit", "predict")):
        raise InputError("model= takes a class or an instance with fit and predict. Give a function as descent=.")
    constructor = read_signature(model, "constructor") if inspect.isclass(model) else Signature({})

    def build(values: dict[str, Any]) -> Any:
        return constructor.call(model, values) if inspect.isclass(model) else deepcopy(model)

    attributes: dict[str, Parameter] = {}
    with suppress(Exception):  # a class that cannot be built with no arguments says so when it is run
        attributes = {role: each for role, each in _settings_of(build({})).items() if not constructor.takes(role)}
    fit = read_signature(model.fit.__get__(model) if inspect.isfunction(model.fit) else model.fit, "fit")

    def fit_and_predict(**values: Any) -> Any:
        fresh = build(values)
        for role in attributes.keys() & values.keys():
            setattr(fresh, attributes[role].name, values[role])
        fit.call(fresh.fit, values)
        return fresh.predict(values["new_rows"])

    declared = {**attributes, **constructor.parameters, **fit.parameters}
    defaults = {role: parameter.default for role, parameter in declared.items()} | {"new_rows": None}
    parameters = {role: Parameter(role, Parameter.KEYWORD_ONLY, default=value) for role, value in defaults.items()}
    signature = Signature(parameters, unclear=[*constructor.unclear, *fit.unclear])
    methods = [method for _, method in inspect.getmembers(model if inspect.isclass(model) else type(model))]
    return StudentCode("model", fit_and_predict, signature, methods=tuple(methods))


def _settings_of(instance: Any) -> dict[str, Parameter]:
    """A counter starts at 0, and by custom a result of fitting ends in an underscore. `alpha` may be a penalty."""
    values = getattr(instance, "__dict__", {})
    names = [name for name, value in values.items() if isinstance(value, int | float) and value > 0]
    names.sort(key=lambda name: name != "alpha")  # so that another name for the rate replaces it
    roles = {role_of(name): name for name in names if not name.endswith("_")}
    settings = [role for role in _SETTINGS if role in roles]
    return {role: Parameter(roles[role], Parameter.KEYWORD_ONLY, default=values[roles[role]]) for role in settings}
