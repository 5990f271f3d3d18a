"""Linear regression by gradient descent, with the reasons it crawls, converges or blows up."""

from linreg.checking import check, diagnose_costs
from linreg.course import Guess
from linreg.course.functions import compute_cost, compute_gradient, gradient_descent, predict, predict_single_loop
from linreg.descent import (
    Adam,
    Momentum,
    Nesterov,
    Optimiser,
    Plain,
    RMSProp,
    Run,
    ScaledProblem,
    Sweep,
    Verdict,
    best_pair,
    best_rate,
    compare_batches,
    compare_scalings,
    momentum_map,
    race,
    sweep,
)
from linreg.errors import InputError
from linreg.explaining import explain
from linreg.features import Derived
from linreg.fit import Predictor, lasso, normal_equation, penalty_path, predict_file, predict_row
from linreg.model import Model
from linreg.polynomial import Degrees, PolynomialFit, descend_polynomial, fit_polynomial
from linreg.problem import Problem
from linreg.reading.read import read_table
from linreg.reading.table import ReadOptions, Table
from linreg.samples import sample
from linreg.scaling import SCALINGS
from linreg.words import Finding

__all__ = [
    "SCALINGS",
    "Adam",
    "Degrees",
    "Derived",
    "Finding",
    "Guess",
    "InputError",
    "Model",
    "Momentum",
    "Nesterov",
    "Optimiser",
    "Plain",
    "PolynomialFit",
    "Predictor",
    "Problem",
    "RMSProp",
    "ReadOptions",
    "Run",
    "ScaledProblem",
    "Sweep",
    "Table",
    "Verdict",
    "best_pair",
    "best_rate",
    "check",
    "compare_batches",
    "compare_scalings",
    "compute_cost",
    "compute_gradient",
    "descend_polynomial",
    "diagnose_costs",
    "explain",
    "fit_polynomial",
    "gradient_descent",
    "lasso",
    "momentum_map",
    "normal_equation",
    "penalty_path",
    "predict",
    "predict_file",
    "predict_row",
    "predict_single_loop",
    "race",
    "read_table",
    "sample",
    "sweep",
]
