"""The course's five functions, its lab and its teaching curves."""

from linreg.course import lab, timing
from linreg.course.curves import teaching_curve
from linreg.course.functions import (
    compute_cost,
    compute_gradient,
    gradient_descent,
    predict,
    predict_single_loop,
    take_step,
)
from linreg.course.line import Guess

__all__ = [
    "Guess",
    "compute_cost",
    "compute_gradient",
    "gradient_descent",
    "lab",
    "predict",
    "predict_single_loop",
    "take_step",
    "teaching_curve",
    "timing",
]
