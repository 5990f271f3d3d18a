"""Writes a student's notebook in any mix of styles, with or without one mistake in it."""

import random
from dataclasses import dataclass, fields
from textwrap import indent

import numpy as np
import pandas as pd

# Each is the cost's multiple of the sum of squares, and that multiple over the course's 1 / 2m.
CONVENTIONS = {
    "course": ("1 / (2 * m)", lambda m: 1),
    "mean": ("1 / m", lambda m: 2),
    "half sum": ("1 / 2", lambda m: m),
    "sum": ("1", lambda m: 2 * m),
}
CHOICES = {
    "layout": ("many features", "one variable", "theta"),
    "shape": ("flat", "column"),
    "container": ("arrays", "arrays", "pandas", "lists"),
    "convention": tuple(CONVENTIONS),
    "direction": ("uphill", "uphill", "downhill"),  # downhill: the gradient is a bare sum, and the loop does the rest
    "arguments": ("data first", "data last"),
    "results": ("b, w", "w, b"),
    "start": ("given", "ignored", "zeros", "random"),
    "loop": ("takes the gradient", "calls the gradient", "inline", "class", "instance"),
    "checked": ("all", "all", "loop", "cost", "gradient", "cost gradient", "gradient loop"),
    "has_data": (False, True),
}
# By name: where it goes, the correct text, and the mistaken one.
MISTAKES = {
    "not squared": ("cost", "error**2", "error * 2"),
    "squared after the sum": ("cost", "np.sum(error**2)", "np.sum(error) ** 2"),
    "multiplied by m": ("cost", "return (", "return m * m * ("),
    "y added": ("cost", "- y", "+ y"),
    "cubed": ("cost", "error**2", "abs(error) ** 3"),
    "b left out": ("gradient", " + b", ""),
    "wrong sign": ("gradient", "    dj_dw =", "    error = -error\n    dj_dw ="),
    "last row skipped": ("gradient", "    dj_dw =", "    error[-1] = 0\n    dj_dw ="),
    "error squared": ("gradient", "    dj_dw =", "    error = error**2\n    dj_dw ="),
    "missing x": ("gradient", "times(X, error)", "times(X * 0 + 1, error)"),
    "dj_dw not divided": ("gradient", "dj_dw = ", "dj_dw = m * "),
    "half of y": ("gradient", "- y", "- y / 2"),
    "never updated": ("loop", "b = b ", "_ = b "),
    "missing alpha": ("loop", "w = w - alpha *", "w = w - 1 *"),
    "step replaces w": ("loop", "= w - alpha", "= - alpha"),
    "one step only": ("loop", "range(num_iters)", "range(1)"),
    "not simultaneous": ("loop", "        b = b", "        REPEAT\n        b = b"),
    "one step short": ("loop", "range(num_iters)", "range(1, num_iters)"),
}


@dataclass(frozen=True)
class Style:
    layout: str
    shape: str
    container: str
    convention: str
    direction: str
    arguments: str
    results: str
    start: str
    loop: str
    checked: str
    has_data: bool

    @classmethod
    def drawn(cls, seed):
        chooser = random.Random(seed)
        return cls(*(chooser.choice(CHOICES[field.name]) for field in fields(cls)))

    @property
    def is_model(self):
        return self.loop in ("class", "instance")

    @property
    def jobs(self):
        return ("cost", "gradient", "loop") if self.checked == "all" else tuple(self.checked.split())

    def data(self):
        rng = np.random.default_rng(1)
        X = rng.normal(1, 2, (9, 1 if self.layout == "one variable" else 3))
        y = 4 + X.sum(axis=1) + rng.normal(size=9)
        return np.column_stack([np.ones(9), X]), y

    def to_check(self, mistake=None):
        """The arguments of `linreg.check`, or None if this mistake would not be in them."""
        sources = self._sources(mistake)
        if sources is None:
            return None
        names = {"np": np}
        exec("\n".join(sources.values()), names)
        functions = {"cost": names["cost"], "gradient": names["gradient"]}
        arguments = {job: functions[job] for job in self.jobs if job != "loop"}
        if "loop" in self.jobs and self.is_model:
            arguments["model"] = names["Regression"] if self.loop == "class" else names["Regression"](0.001, 2000)
        elif "loop" in self.jobs:
            arguments["descent"] = names["descent"]
        return arguments | (self._held_data() if self.has_data else {})

    def _held_data(self):
        X, y = self.data()
        X = X if self.layout == "theta" else X[:, 1:]
        if self.shape == "column":
            y = y[:, None]
        elif self.layout == "one variable":
            X = X[:, 0]
        if self.container == "pandas":
            X, y = (pd.Series(each) if each.ndim == 1 else pd.DataFrame(each) for each in (X, y))
        return {"X": X.tolist(), "y": y.tolist()} if self.container == "lists" else {"X": X, "y": y}

    def _sources(self, mistake):
        one, theta = self.layout == "one variable", self.layout == "theta"
        parameters = "w" if theta else "w, b"
        signature = f"X, y, {parameters}" if self.arguments == "data first" else f"{parameters}, X, y"
        slopes = "dj_dw" if theta else self.results.replace("b", "dj_db").replace("w", "dj_dw")
        convert = {"arrays": "", "pandas": ".to_numpy()", "lists": " + []"}[self.container]
        unpack = f"    X, y, m = np.array(X{convert}), np.array(y{convert}), len(y)\n"
        prediction = ("w * X" if one else "X @ w") + ("" if theta else " + b")
        multiple = CONVENTIONS[self.convention][0]
        in_gradient, in_loop = (
            (f"2 * ({multiple})", "1") if self.direction == "uphill" else ("-1", f"-2 * ({multiple})")
        )
        body = f"    error = {prediction} - y\n    dj_dw = {in_gradient} * times(X, error)\n"
        body += f"    dj_db = {in_gradient} * np.sum(error)\n"
        parts = {
            "cost": f"    error = {prediction} - y\n    return ({multiple}) * np.sum(error**2)\n",
            "gradient": body,
            "loop": f"    for _ in range(num_iters):\n        SLOPES\n        w = w - alpha * {in_loop} * dj_dw\n"
            + ("" if theta else f"        b = b - alpha * {in_loop} * dj_db\n"),
        }
        is_inline = self.loop == "inline" or self.is_model
        if mistake:
            where, correct, mistaken = MISTAKES[mistake]
            is_seen = where in self.jobs or (where == "gradient" and "loop" in self.jobs and "takes" not in self.loop)
            if not is_seen or correct not in parts[where]:
                return None
            parts[where] = parts[where].replace(correct, mistaken)

        inline = indent(parts["gradient"], "    ").strip()
        step = inline if is_inline else f"{slopes} = gradient({signature})"
        loop = (unpack if is_inline else "    m = len(y)\n") + self._start()
        loop += parts["loop"].replace("SLOPES", step).replace("REPEAT", step)
        takes = f"{signature if self.start in ('given', 'ignored') else 'X, y'}, alpha, num_iters"
        takes += ", gradient" if self.loop == "takes the gradient" else ""
        sources = {
            "times": f"times = lambda X, error: {'np.sum(X * error)' if one else 'X.T @ error'}",
            "cost": f"def cost({signature}):\n{unpack}{parts['cost']}",
            "gradient": f"def gradient({signature}):\n{unpack}{parts['gradient']}    return {slopes}",
            "loop": f"def descent({takes}):\n{loop}    return {parameters}",
        }
        if self.is_model:
            fit = f"    alpha, num_iters = self.lr, self.epochs\n{loop}    self.fitted = {parameters}\n"
            sources["loop"] = (
                "class Regression:\n"
                "    def __init__(self, lr=0.001, epochs=2000):\n        self.lr, self.epochs = lr, epochs\n"
                f"    def fit(self, X, y):\n{indent(fit, '    ')}"
                f"    def predict(self, X):\n        {parameters} = self.fitted\n"
                f"        X = np.array(X{convert})\n        return {prediction}\n"
            )
        return sources

    def _start(self):
        if self.start == "given" and not self.is_model:
            return ""
        size = "np.shape(X)[1]" if self.shape == "flat" else "(np.shape(X)[1], 1)"
        size = "()" if self.layout == "one variable" else size
        return f"    w, b = {'np.random.standard_normal' if self.start == 'random' else 'np.zeros'}({size}), 0.0\n"
