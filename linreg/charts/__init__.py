"""Every chart in the app, as one call that gives a Plotly figure."""

from linreg.charts.bowl import path
from linreg.charts.checking import pasted_costs
from linreg.charts.columns import correlations, histograms, scatter
from linreg.charts.cost_curves import costs
from linreg.charts.curves import run_styles
from linreg.charts.error_curves import degree_errors, learning
from linreg.charts.every_rate import valley
from linreg.charts.figure import Spec, Style, cloud_note
from linreg.charts.line import contours, cost_slice, misses, surface
from linreg.charts.motion.agreement import agreement
from linreg.charts.motion.live import live
from linreg.charts.one_run import fitted, weights
from linreg.charts.optimisers import noise, race
from linreg.charts.pair_map import momentum_map
from linreg.charts.penalties.geometry import penalised_bowl, penalised_costs, penalty_contours
from linreg.charts.penalties.path import penalty_errors, penalty_fit, penalty_weights
from linreg.charts.polynomials import polynomial, polynomial_residuals
from linreg.charts.predictions import contributions, predicted_and_actual, residuals
from linreg.charts.presenting import enlarged
from linreg.charts.real_loop import continued, loop_and_formula, timings
from linreg.charts.scaled import before_and_after, ranges, scaled_histograms, scaling_bowl, scaling_effect, scalings

__all__ = [
    "Spec",
    "Style",
    "agreement",
    "before_and_after",
    "cloud_note",
    "continued",
    "contours",
    "contributions",
    "correlations",
    "cost_slice",
    "costs",
    "degree_errors",
    "enlarged",
    "fitted",
    "histograms",
    "learning",
    "live",
    "loop_and_formula",
    "misses",
    "momentum_map",
    "noise",
    "pasted_costs",
    "path",
    "penalised_bowl",
    "penalised_costs",
    "penalty_contours",
    "penalty_errors",
    "penalty_fit",
    "penalty_weights",
    "polynomial",
    "polynomial_residuals",
    "predicted_and_actual",
    "race",
    "ranges",
    "residuals",
    "run_styles",
    "scaled_histograms",
    "scaling_bowl",
    "scaling_effect",
    "scalings",
    "scatter",
    "surface",
    "timings",
    "valley",
    "weights",
]
