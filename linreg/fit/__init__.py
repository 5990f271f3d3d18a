"""The exact fit, and how good it is."""

from linreg.fit.agreement import (
    agreeing_digits,
    explain_agreement,
    largest_difference,
    parameter_texts,
    textbook_solution,
)
from linreg.fit.dependence import explain_correlation, explain_dependence
from linreg.fit.exact import ExactModel, normal_equation
from linreg.fit.folds import FOLDS
from linreg.fit.inference import degrees_of_freedom, intervals, standard_errors, variance_inflation
from linreg.fit.penalties.lasso_geometry import two_weights
from linreg.fit.penalties.learning_curves import learning_curve
from linreg.fit.penalties.path import PenaltyPath, penalty_path
from linreg.fit.penalties.penalised_descent import penalised_descent
from linreg.fit.penalties.solvers import PENALTIES, lasso
from linreg.fit.predicting.checked_rows import typical_row
from linreg.fit.predicting.predictions import FilePredictions, open_questions, predict_file, predict_row, read_like
from linreg.fit.predicting.predictor import Predictor
from linreg.fit.validation import CrossValidation, Scores

__all__ = [
    "FOLDS",
    "PENALTIES",
    "CrossValidation",
    "ExactModel",
    "FilePredictions",
    "PenaltyPath",
    "Predictor",
    "Scores",
    "agreeing_digits",
    "degrees_of_freedom",
    "explain_agreement",
    "explain_correlation",
    "explain_dependence",
    "intervals",
    "largest_difference",
    "lasso",
    "learning_curve",
    "normal_equation",
    "open_questions",
    "parameter_texts",
    "penalised_descent",
    "penalty_path",
    "predict_file",
    "predict_row",
    "read_like",
    "standard_errors",
    "textbook_solution",
    "two_weights",
    "typical_row",
    "variance_inflation",
]
