"""Linear regression by gradient descent, with the reasons it crawls, converges or blows up."""

from linreg.course import compute_cost, compute_gradient, gradient_descent, predict, predict_single_loop
from linreg.descent import Run, Verdict, sweep
from linreg.errors import InputError
from linreg.exact import normal_equation
from linreg.model import Model
from linreg.polynomial import PolynomialFit, fit_polynomial
from linreg.problem import Problem
from linreg.scaling import SCALINGS, ScaledProblem
from linreg.tables.read import read_table
from linreg.tables.table import ReadOptions, Table

__all__ = [
    "SCALINGS",
    "InputError",
    "Model",
    "PolynomialFit",
    "Problem",
    "ReadOptions",
    "Run",
    "ScaledProblem",
    "Table",
    "Verdict",
    "compute_cost",
    "compute_gradient",
    "fit_polynomial",
    "gradient_descent",
    "normal_equation",
    "predict",
    "predict_single_loop",
    "read_table",
    "sweep",
]
