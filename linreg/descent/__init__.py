"""Gradient descent: the objective, the optimisers, runs, and the reasons for them."""

from linreg.descent.comparison import ScalingComparison, ScalingTrial, compare_scalings
from linreg.descent.diagnosis import (
    course_pick,
    explain_sweep,
    fastest,
    keeps_falling,
    main_components,
    progress,
    remarks,
)
from linreg.descent.landscape import Plane
from linreg.descent.noise import BATCH_SIZES, BatchComparison, compare_batches, gentle_rate
from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import MAX_BETA, Adam, Momentum, Nesterov, Optimiser, Plain, RMSProp
from linreg.descent.outcomes import best_run, explain_runs, outcome
from linreg.descent.rates import SAFE_SHARE, fastest_rate, ladder, safe_rate, slider_rates, valley, working_rates
from linreg.descent.run import Run, Verdict
from linreg.descent.schedules import SCHEDULE_RULES, SCHEDULES
from linreg.descent.search.best_settings import RATES_TRIED, best_pair, best_rate, slider_stops, suited_rates
from linreg.descent.search.momentum_map import MomentumMap, momentum_map
from linreg.descent.search.race import Race, race
from linreg.descent.setup import Setup
from linreg.descent.stepping import check_work
from linreg.descent.sweeping import Sweep, at_each_rate, checked_setup, sweep

__all__ = [
    "BATCH_SIZES",
    "MAX_BETA",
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
    "ScalingTrial",
    "Setup",
    "Sweep",
    "Verdict",
    "at_each_rate",
    "best_pair",
    "best_rate",
    "best_run",
    "check_work",
    "checked_setup",
    "compare_batches",
    "compare_scalings",
    "course_pick",
    "explain_runs",
    "explain_sweep",
    "fastest",
    "fastest_rate",
    "gentle_rate",
    "keeps_falling",
    "ladder",
    "main_components",
    "momentum_map",
    "outcome",
    "progress",
    "race",
    "remarks",
    "safe_rate",
    "slider_rates",
    "slider_stops",
    "suited_rates",
    "sweep",
    "valley",
    "working_rates",
]
