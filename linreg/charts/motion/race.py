"""The frames of the race's player."""

import math

import numpy as np

from linreg.charts.motion.frames import Frame, step_frames
from linreg.descent import Race
from linreg.descent.landscape import watched_steps
from linreg.words.optimisers import in_passes


def race_frames(result: Race) -> list[Frame]:
    if not result.in_passes:
        return step_frames(max(run.num_iters for run in result.runs))
    whole = watched_steps(max(math.ceil(run.setup.passes_at(run.num_iters)) for run in result.runs))
    batched = max(result.runs, key=lambda run: run.setup.steps_per_pass).setup
    within_the_first = batched.passes_at(watched_steps(min(batched.steps_per_pass, batched.num_iters), 30))
    return [Frame(passes, f"After {in_passes(passes)}") for passes in np.union1d(whole, within_the_first).tolist()]
