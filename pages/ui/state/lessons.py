"""The path of lessons. Each is two views: one to guess from, and one that shows the outcome.

Their words are fixed, so they name their own data, and tests/pages/test_lessons.py works out every figure afresh.
A lesson's key is in links, so it is never renamed.
"""

from dataclasses import dataclass
from typing import NamedTuple


class View(NamedTuple):
    page: str
    query: str
    parts: tuple[str, ...] = ()  # of the page, which are all that the focused view shows


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    topic: str  # like the title, it does not give the answer away
    before: View
    question: str
    guesses: tuple[str, str, str]
    right: int  # among the guesses, from 1
    after: View
    explanation: str


_ONE_FEATURE = "features=size&scaling=max"
_FLAT = "data=three_houses&scaling=none&alphas=5e-7&try_rate=5e-7"
_LONGLEY = "data=longley&alphas=0.3&iters=40000"
_NEW_HOUSE = "data=three_houses&typed=size:1200,bedrooms:3,floors:1,age:40"
_PARABOLA = "curve=parabola&noise=0.3&size=20&degree=15&compare=2&centre=1"
_COSINE = "curve=cosine&noise=0.25&size=20"

PATH = (
    Lesson(
        "line",
        "Fit a line",
        "What a cost is",
        View("line", "line_x=size"),
        "The cost is half the mean squared miss. Drag the line to fit the houses. How low can the cost go?",
        ("All the way to 0", "To about 1,600", "To about 4,000"),
        2,
        View("line", "line_x=size"),
        "Houses of one size sell at different prices, so even the best line costs 1,596. "
        "Scroll down, and let descent take over to find it.",
    ),
    Lesson(
        "rates",
        "Too small, just right, too large",
        "The learning rate",
        View("rates", "alphas=0.001&try_rate=0.001&iters=100"),
        "The learning rate α sets the size of a step, and 0.001 barely moves. Which rate reaches the minimum soonest?",
        ("0.01", "0.3", "1.1"),
        2,
        View("rates", "alphas=0.001,0.01,0.3,1.1&try_rate=0.001&iters=100"),
        "0.3 converges in 37 steps, 0.01 needs 1,148, and 1.1 leaves through the top. "
        "Drag the slider to see how near the fastest rate lies to the limit.",
    ),
    Lesson(
        "blow_up",
        "A promising start",
        "What the first steps say of a rate",
        View("rates", "alphas=1.04&try_rate=1.04&iters=3"),
        "At α = 1.04, three steps take away most of the cost. Where is it after 200 steps?",
        ("At the minimum", "Stuck a little above the minimum", "Higher than it began"),
        3,
        View("rates", "alphas=1.04&try_rate=1.04&iters=200"),
        "1.04 is a hair above the limit, 1.03. It overshoots in one direction, by a little more each step, "
        "and that soon outweighs its gains in all the others.",
    ),
    Lesson(
        "zig_zag",
        "Across the valley",
        "Steps that overshoot",
        View("rates", f"{_ONE_FEATURE}&alphas=0.05&try_rate=0.05&iters=100"),
        "0.05 creeps into this narrow valley. At 1.7, every step jumps right across it. What does the cost do then?",
        ("It falls at every step", "It goes up and down", "It rises at every step"),
        1,
        View("rates", f"{_ONE_FEATURE}&alphas=0.05,1.7,1.9&try_rate=0.05&iters=100"),
        "1.7 zig-zags, but lands lower on the far wall each time. 1.9 lands higher, and climbs out. "
        "Press Play, and watch the paths.",
    ),
    Lesson(
        "scaling",
        "Why scale",
        "Raw columns against z-scores",
        View("rates", "alphas=0.855&try_rate=0.855&iters=20"),
        "With z-scored features, descent needs 12 steps at best. How many does it need on the raw columns?",
        ("About a hundred", "About a hundred thousand", "About a hundred million"),
        3,
        View("scaling", ""),
        "Sizes run to thousands and force a tiny rate, at which the other weights barely move: 97 million steps. "
        "Open “The bowl” to see the trench that descent has to crawl along.",
    ),
    Lesson(
        "flat_curve",
        "A flat curve",
        "When to stop",
        View("rates", f"{_FLAT}&iters=1000"),
        "On the course's three houses the cost has all but stopped, at 687. How low would it go with more steps?",
        ("To 0", "To about 350", "To about 680"),
        1,
        View("rates", f"{_FLAT}&iters=1000000000&log_steps=1&from_step=10"),
        "From step 10 to step 10,000 the cost falls by only a tenth, and anyone would stop. "
        "It reaches its minimum after 77 million. A flat curve does not prove that descent has finished.",
    ),
    Lesson(
        "weights",
        "The cost and the weights",
        "Descent against the normal equation",
        View("rates", f"{_LONGLEY}&try_rate=0.3&log_steps=1"),
        "On Longley's table, the cost is now within 0.01% of its minimum. How far off is the worst weight?",
        ("0.01% or less", "About 1%", "More than 5%"),
        3,
        View("normal_equation", _LONGLEY),
        "Two weights are over 6% off: the price index has 14.1, and should have 15.1. "
        "These columns nearly copy one another, so quite different weights cost almost the same.",
    ),
    Lesson(
        "not_unique",
        "Three houses, five unknowns",
        "Fewer rows than parameters",
        View("predict", f"{_NEW_HOUSE}&scaling=none"),
        "This fit is exact on all three houses, and prices a new one at 264. What does an exact fit on z-scores say?",
        ("264 again", "Another price", "There is no such fit"),
        2,
        View("predict", f"{_NEW_HOUSE}&scaling=zscore"),
        "It says 282. Three houses cannot fix five parameters, so many fits are exact. "
        "The solver takes the one with the smallest weights, and which that is depends on the scaling.",
    ),
    Lesson(
        "overfitting",
        "Closer to the points",
        "Polynomials, and held-out error",
        View("polynomial", _PARABOLA),
        "Degree 15 passes closer to these 20 points than degree 2. Which better predicts points that it has not seen?",
        ("Degree 2", "Degree 15", "They are about equal"),
        1,
        View("polynomial", f"{_PARABOLA}&held_out=1&poly_view=errors"),
        "Degree 15 fits the noise: that is overfitting. Fitted without the ringed points (dotted), it goes wild. "
        "Drag the degree down to 2.",
    ),
    Lesson(
        "momentum",
        "Momentum",
        "Steps that remember the last one",
        View("rates", "scaling=max&alphas=1.1&try_rate=1.1&iters=2000&gap=1"),
        "In this long valley, plain descent needs about 1,100 steps at best. And momentum, at its best?",
        ("About 80", "About 500", "More than plain descent"),
        1,
        View("optimisers", "scaling=max"),
        "Momentum keeps a share of its last step, so it gathers speed along the valley and needs 83. "
        "Yet a rounder bowl helps even more.",
    ),
    Lesson(
        "batches",
        "Mini-batches",
        "Steps on a few rows at a time",
        View("rates", "alphas=0.03&try_rate=0.03&iters=1000&gap=1"),
        "On all 2,930 houses, α = 0.03 converges in 382 steps. What if each step sees only 8 of them?",
        ("It converges, a little later", "It hovers above the minimum", "It diverges"),
        2,
        View("optimisers", "opt_view=noise&noise_rate=0.03&noise_batch=8"),
        "A batch gives only a noisy gradient, so descent never settles. "
        "Larger batches and smaller or decaying rates quieten it.",
    ),
    Lesson(
        "penalty",
        "The penalty",
        "Ridge regularisation",
        View("polynomial", f"{_COSINE}&degree=15"),
        "Degree 15 overfits again. Keep it, but add a small cost for large weights. What happens to the errors?",
        ("Both fall", "Only training error falls", "Only held-out error falls"),
        3,
        View("regularisation", f"{_COSINE}&reg_on=powers&reg_degree=15"),
        "Wild swings need huge weights, and the ridge penalty makes those dear. Drag λ to the right until both errors "
        "rise.",
    ),
)
LESSONS = {lesson.key: lesson for lesson in PATH}
