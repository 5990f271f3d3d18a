"""The lessons, in order. Each has two views: one to guess from, and one that shows the outcome.

Their words are fixed, so they name their own data, and tests/pages/test_lessons.py works out every figure afresh.
Links hold a lesson's key and the number of a guess, so neither ever changes.
"""

from dataclasses import dataclass
from typing import NamedTuple


class View(NamedTuple):
    page: str
    query: str
    parts: tuple[str, ...]  # the keys of the picture and the control, which are all that the focused view shows
    newer: tuple[str, ...] = ()  # the settings in `query` that links from an earlier release lack

    @property
    def adjustable(self) -> list[str]:
        """Includes the setting of each control that is shown, which the student is free to change."""
        return [part.removesuffix("-slider").removesuffix("-handles") for part in self.parts]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    key: str
    title: str
    topic: str  # like the title, it does not give the answer away
    before: View
    introduction: str
    question: str
    guesses: tuple[str, str, str]
    correct: int  # among the guesses, from 1
    after: View
    explanation: str
    task: str = ""  # something to try with the control that is shown


_COSTS, _PATHS, _RATE_SLIDER = "cost-curves", "descent-paths", "try_rate-slider"
_LINE = ("line-misses", "line-handles")
_ONE_FEATURE = "features=size&scaling=max&iters=100&contours=1"
_FLAT = "data=three_houses&scaling=none&alphas=5e-7&try_rate=5e-7"
_LONGLEY = "data=longley&alphas=0.3&iters=40000"
_NEW_HOUSE = "data=three_houses&typed=size:1200,bedrooms:3,floors:1,age:40"
_PARABOLA = "curve=parabola&noise=0.3&size=20&degree=15&compare=2&centre=1"
_COSINE = "curve=cosine&noise=0.25&size=20"

PATH = (
    Lesson(
        key="line",
        title="Fit a line",
        topic="What a model and its cost are",
        before=View("line", "line_x=size", _LINE),
        introduction="The line predicts a house's price from its size. The cost says how wrong it is. "
        "Drag the line to fit the houses.",
        question="How low can the cost go?",
        guesses=("All the way to 0", "To about 1,600", "To about 4,000"),
        correct=2,
        after=View("line", "line_x=size", (*_LINE, "line-player")),
        explanation="Houses of the same size sell at different prices, so even the best line has a cost of 1,596.",
        task="Press the button under the chart, and watch gradient descent improve your line.",
    ),
    Lesson(
        key="rates",
        title="Choose a learning rate",
        topic="Steps that are too small, about right, or too large",
        before=View("rates", "alphas=0.001&try_rate=0.001&iters=100", (_COSTS,)),
        introduction="Gradient descent lowers the cost step by step, and the learning rate sets the size of each step. "
        "At 0.001, the cost falls very slowly.",
        question="Which learning rate reaches the lowest cost first?",
        guesses=("0.01", "0.3", "1.1"),
        correct=2,
        after=View("rates", "alphas=0.001,0.01,0.3,1.1&try_rate=0.001&iters=100", (_COSTS, _RATE_SLIDER)),
        explanation="0.3 gets there in 37 steps, while 0.01 needs 1,148. At 1.1 the steps are too large, "
        "and the cost blows up.",
        task="Drag the slider to find a rate that is even faster than 0.3.",
    ),
    Lesson(
        key="blow_up",
        title="A promising start",
        topic="What the first few steps can tell you",
        before=View("rates", "alphas=1.04&try_rate=1.04&iters=3", (_COSTS,)),
        introduction="With a learning rate of 1.04, the first three steps remove most of the cost.",
        question="Where is the cost after 200 steps?",
        guesses=("At its lowest", "Stuck just above its lowest", "Higher than it began"),
        correct=3,
        after=View("rates", "alphas=1.04&try_rate=1.04&iters=200", (_COSTS, _RATE_SLIDER)),
        explanation="Here, rates above about 1.03 diverge. Each step overshoots a little more than the last. "
        "This is too small to see at first, but it keeps growing.",
        task="Drag the slider a little to the left, until the cost stays down.",
    ),
    Lesson(
        key="zig_zag",
        title="Across the valley",
        topic="Steps that jump too far",
        before=View("rates", f"{_ONE_FEATURE}&alphas=0.05&try_rate=0.05", (_PATHS,), newer=("contours",)),
        introduction="This map shows the cost as a valley. The rate 0.05 walks slowly down into it. "
        "At 1.7, every step jumps across it.",
        question="What does the cost do at 1.7?",
        guesses=("It falls at every step", "It goes up and down", "It rises at every step"),
        correct=1,
        after=View(
            "rates", f"{_ONE_FEATURE}&alphas=0.05,1.7,1.9&try_rate=0.05", (_PATHS, "rates-player"), newer=("contours",)
        ),
        explanation="At 1.7 the path zig-zags, but each jump lands lower than the last. "
        "At 1.9 each jump lands higher, so the path climbs out of the valley.",
        task="Press Play, and watch the paths.",
    ),
    Lesson(
        key="scaling",
        title="Why scale the features",
        topic="Columns whose numbers have very different sizes",
        before=View("rates", "alphas=0.855&try_rate=0.855&iters=20", (_COSTS,)),
        introduction="A house's size is in the thousands, but it has only a few bedrooms. Scaling gives such features "
        "a similar range. With scaling, the best learning rate needs 12 steps.",
        question="How many steps are needed without scaling?",
        guesses=("About 100", "About 100,000", "About 100 million"),
        correct=3,
        after=View("scaling", "", ("scaling-effect",)),
        explanation="Without scaling, the large sizes make the cost blow up unless the learning rate is tiny. "
        "At that rate the other weights hardly move, so gradient descent needs about 97 million steps.",
    ),
    Lesson(
        key="flat_curve",
        title="A flat curve",
        topic="How to know when to stop",
        before=View("rates", f"{_FLAT}&iters=1000", (_COSTS,)),
        introduction="This model is fitted to three houses, without scaling. "
        "After 1,000 steps the cost has almost stopped falling, at 687.",
        question="How low would it go with more steps?",
        guesses=("To 0", "To about 350", "To about 680"),
        correct=1,
        after=View("rates", f"{_FLAT}&iters=1000000000&log_steps=1&from_step=10", (_COSTS,)),
        explanation="From step 10 to step 10,000 the cost falls by only a tenth. But it keeps falling, and it is "
        "almost 0 after 77 million steps. A flat curve does not prove that gradient descent has finished.",
    ),
    Lesson(
        key="curve",
        title="Fit a curve",
        topic="When the points do not lie on a line",
        before=View("polynomial", "curve=parabola&noise=0.1&size=20&degree=1", ("polynomial",)),
        introduction="These points bend upwards, and the straight line cannot follow them.",
        question="What would help the model to fit them?",
        guesses=("More steps", "A smaller learning rate", "x² as a second feature"),
        correct=3,
        after=View("polynomial", "curve=parabola&noise=0.1&size=20&degree=2", ("polynomial", "degree-slider")),
        explanation="No straight line does better. So we add a column that holds x², with its own weight. "
        "The method is the same, but now it draws a curve: a polynomial of degree 2.",
        task="Drag the degree to 1 to take x² away.",
    ),
    Lesson(
        key="overfitting",
        title="Closer to the points",
        topic="How well a curve predicts new points",
        before=View("polynomial", _PARABOLA, ("polynomial",)),
        introduction="The orange curve has degree 15, so it uses every power from x to x¹⁵. "
        "It passes closer to these 20 points than the curve of degree 2.",
        question="Which one predicts new points better?",
        guesses=("Degree 2", "Degree 15", "They are about equal"),
        correct=1,
        after=View("polynomial", f"{_PARABOLA}&held_out=1", ("polynomial", "degree-slider")),
        explanation="Degree 15 follows the noise, which is called overfitting. The dotted curve was fitted without "
        "the ringed points, and it predicts them badly.",
        task="Drag the degree down to 2.",
    ),
    Lesson(
        key="penalty",
        title="Regularisation",
        topic="A penalty for large weights",
        before=View("polynomial", f"{_COSINE}&degree=15", ("polynomial",)),
        introduction="The orange curve has degree 15, and it overfits again. "
        "This time we keep the degree, but add a small penalty for large weights.",
        question="On which points does the error fall?",
        guesses=("On all points", "Only on these points", "Only on new points"),
        correct=3,
        after=View("regularisation", f"{_COSINE}&reg_on=powers&reg_degree=15", ("penalty-fit", "reg_lambda-slider")),
        explanation="Sharp bends need huge weights, and the penalty makes those expensive. The smoother curve is "
        "further from these points, but it predicts new ones better.",
        task="Drag λ to the right, until the curve is too flat.",
    ),
    Lesson(
        key="momentum",
        title="Momentum",
        topic="Steps that remember the last step",
        before=View("rates", "scaling=max&alphas=1.1&try_rate=1.1&iters=2000&gap=1", (_COSTS,)),
        introduction="Here plain gradient descent needs about 1,100 steps at best. "
        "Momentum adds a share of the last step to each new one.",
        question="How many steps does momentum need, at its best?",
        guesses=("About 80", "About 500", "More than 1,100"),
        correct=1,
        after=View(
            "optimisers",
            "scaling=max&opt_view=map&map_rate=1.1&map_beta=0",
            ("pair-costs", "map_beta"),
            newer=("opt_view", "map_rate", "map_beta"),
        ),
        explanation="Steps that point the same way add up, as a ball gathers speed on a long slope. "
        "So momentum needs only 83 steps. Your run is in orange, and β = 0 means no momentum.",
        task="Type 0.5 for β, to keep half of each step.",
    ),
    Lesson(
        key="batches",
        title="Mini-batches",
        topic="Steps that use a few rows at a time",
        before=View("rates", "alphas=0.03&try_rate=0.03&iters=1000&gap=1", (_COSTS,)),
        introduction="So far, every step has used all 2,930 houses. The rate 0.03 then converges in 382 steps.",
        question="What if each step uses only 8 houses, chosen at random?",
        guesses=("It converges a little later", "It never quite settles", "It diverges"),
        correct=2,
        after=View("optimisers", "opt_view=noise&noise_rate=0.03&noise_batch=8", ("batch-noise", "noise_batch")),
        explanation="Eight houses give only a rough idea of which way is downhill, so the cost hovers above its lowest "
        "value. A larger mini-batch brings it closer.",
        task="Choose another size under the chart.",
    ),
    Lesson(
        key="weights",
        title="The cost and the weights",
        topic="Gradient descent against the exact answer",
        before=View("rates", f"{_LONGLEY}&try_rate=0.3&log_steps=1", (_COSTS,)),
        introduction="This model predicts employment from six economic features. "
        "Its cost is now within 0.01% of the lowest possible.",
        question="How far is the worst weight from its exact value?",
        guesses=("0.01% or less", "About 1%", "More than 5%"),
        correct=3,
        after=View("normal_equation", _LONGLEY, ("both-answers",)),
        explanation="Two weights are more than 6% off. For example, the price index has 14.1 and should have 15.1. "
        "These features are nearly copies of one another, so different weights give almost the same cost.",
    ),
    Lesson(
        key="not_unique",
        title="Three houses, five unknowns",
        topic="When there are too few rows",
        before=View("predict", f"{_NEW_HOUSE}&scaling=none", ("contributions",)),
        introduction="Without scaling, this model fits three houses exactly, and prices a fourth house at 264 "
        "thousand dollars. Now we scale the features and fit again.",
        question="What price does the new model give?",
        guesses=("The same price", "Another price", "No exact fit exists"),
        correct=2,
        after=View("predict", f"{_NEW_HOUSE}&scaling=zscore", ("contributions",)),
        explanation="It gives 282 thousand. Three houses cannot decide five parameters, so many models fit them "
        "exactly. We get the one with the smallest weights, and which one that is depends on the scaling.",
    ),
)
LESSONS = {lesson.key: lesson for lesson in PATH}
