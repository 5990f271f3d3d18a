"""The frames of the app's sliders and players, and whatever else only they use."""

from linreg.charts.motion.answers import answer, without_answers
from linreg.charts.motion.frames import Change, DraggableLine, Frame, Mark, SliderView, Zone, step_frames

__all__ = [
    "Change",
    "DraggableLine",
    "Frame",
    "Mark",
    "SliderView",
    "Zone",
    "answer",
    "step_frames",
    "without_answers",
]
