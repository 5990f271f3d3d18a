"""Numbers and names as text, and findings as sentences. Nothing here works anything out."""

from linreg.words.degrees import data_value
from linreg.words.finding import Finding, Remedy, capitalised
from linreg.words.line import COST_DIGITS
from linreg.words.names import counted, joined, listed, unique_names
from linreg.words.numbers import about_count, about_steps, duration, in_full, in_steps, number, step_count
from linreg.words.optimisers import batch_name
from linreg.words.prediction import Penalty, Prediction
from linreg.words.rates import direction_text, gap_text, limit_text, limits_for_other_costs, steps_needed_text

__all__ = [
    "COST_DIGITS",
    "Finding",
    "Penalty",
    "Prediction",
    "Remedy",
    "about_count",
    "about_steps",
    "batch_name",
    "capitalised",
    "counted",
    "data_value",
    "direction_text",
    "duration",
    "gap_text",
    "in_full",
    "in_steps",
    "joined",
    "limit_text",
    "limits_for_other_costs",
    "listed",
    "number",
    "step_count",
    "steps_needed_text",
    "unique_names",
]
