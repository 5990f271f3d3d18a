"""Polynomials in one x."""

from linreg.polynomial.degrees import Degrees, PowerOverflow, Powers
from linreg.polynomial.descent import PolynomialRun, descend_polynomial
from linreg.polynomial.equation import equation
from linreg.polynomial.exact import PolynomialFit, fit_polynomial

__all__ = [
    "Degrees",
    "PolynomialFit",
    "PolynomialRun",
    "PowerOverflow",
    "Powers",
    "descend_polynomial",
    "equation",
    "fit_polynomial",
]
