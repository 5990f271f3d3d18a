"""Gradient descent: the objective, the optimisers, runs, and the reasons for them."""

from linreg.descent.batch_sizes import BATCH_SIZES, BatchComparison, compare_batches, gentle_rate
from linreg.descent.comparison import ScalingComparison, compare_scalings
from linreg.descent.diagnosis import course_pick, explain_runs, main_components, outcome, remark, remarks
from linreg.descent.landscape import Plane
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import MAX_BETA, OPTIMISERS, Adam, Momentum, Nesterov, Optimiser, Plain, RMSProp
from linreg.descent.ranking import best_run
from linreg.descent.rates import SAFE_SHARE, fastest_rate, safe_rate, slider_rates, suggested_rates, typable, valley
from linreg.descent.run import Run, Verdict
from linreg.descent.schedules import SCHEDULE_RULES, SCHEDULES
from linreg.descent.script import what_a_script_repeats
from linreg.descent.search.best_settings import RATES_TRIED, best_pair, best_rate
from linreg.descent.search.momentum_map import MomentumMap, momentum_map
from linreg.descent.search.race import Race, race
from linreg.descent.setup import Setup
from linreg.descent.sweeping import Sweep, at_each_rate, checked_setup, named_runs_summary, sweep

__all__ = [
    "BATCH_SIZES",
    "MAX_BETA",
    "OPTIMISERS",
    "RATES_TRIED",
    "SAFE_SHARE",
    "SCHEDULES",
    "SCHEDULE_RULES",
    "Adam",
    "BatchComparison",
    "Momentum",
    "MomentumMap",
    "Nesterov",
    "Optimiser",
    "Plain",
    "Plane",
    "RMSProp",
    "Race",
    "Run",
    "ScaledProblem",
    "ScalingComparison",
    "Setup",
    "Sweep",
    "Verdict",
    "at_each_rate",
    "best_pair",
    "best_rate",
    "best_run",
    "checked_setup",
    "compare_batches",
    "compare_scalings",
    "course_pick",
    "explain_runs",
    "fastest_rate",
    "gentle_rate",
    "main_components",
    "momentum_map",
    "named_runs_summary",
    "outcome",
    "race",
    "remark",
    "remarks",
    "safe_rate",
    "slider_rates",
    "suggested_rates",
    "sweep",
    "typable",
    "valley",
    "what_a_script_repeats",
]
