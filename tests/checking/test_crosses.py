"""The checker is never wrong: about correct code in any mix of styles, or about the same code with one mistake.

Run this file as a program for the share of each verdict over many more styles.
"""

import random
import sys
from collections import Counter

import numpy as np
import pytest

from linreg import check
from tests.checking.styles import CONVENTIONS, MISTAKES, Style


def is_held_to_the_course(style):
    """The manual's one exception: a gradient in the course's exact form, with nothing that shows another convention."""
    is_exact = style.layout != "theta" and (style.arguments, style.results) == ("data first", "b, w")
    has_its_loop = "loop" in style.jobs and "gradient" in style.loop
    is_unusual = style.direction == "downhill" or ("sum" in style.convention and "cost" not in style.jobs)
    return is_exact and "gradient" in style.jobs and not has_its_loop and is_unusual


def correct_report(seed):
    style = Style.drawn(seed)
    if is_held_to_the_course(style):
        return correct_report(seed + 10**6)
    return style, check(**style.to_check())


def mistaken_report(seed):
    style = Style.drawn(seed)
    possible = [name for name in MISTAKES if style.to_check(name)]
    if style.is_model:  # it only needs one more step, and its predictions are correct
        possible = [name for name in possible if name != "one step short"]
    if style.layout == "theta":  # with no b beside it, this is a sum in place of the mean
        possible = [name for name in possible if name != "dj_dw not divided"]
    if style.direction == "downhill" and "loop" not in style.jobs:  # this would only turn it into the true gradient
        possible = [name for name in possible if name != "wrong sign"]
    mistake = random.Random(seed).choice(possible)
    return (style, mistake), check(**style.to_check(mistake))


def true_limit(style):
    X, _ = style.data()
    return 2 / (CONVENTIONS[style.convention][1](len(X)) * np.linalg.eigvalsh(X.T @ X / len(X))[-1])


@pytest.mark.parametrize("seed", range(120))
def test_correct_code_is_never_wrong_and_gets_no_false_limit(seed):
    style, report = correct_report(seed)
    assert report.ok is not False, (style, report)
    if report.rate:
        assert report.rate.limit == pytest.approx(true_limit(style)), (style, report)


@pytest.mark.parametrize("seed", range(60))
def test_code_with_one_mistake_is_never_correct(seed):
    what, report = mistaken_report(seed)
    assert report.ok is not True and report.rate is None, (what, report)
    assert report.ok is None or "Correct: " in str(report), (what, report)


if __name__ == "__main__":
    for report_on in correct_report, mistaken_report:
        verdicts = Counter()
        for what, report in map(report_on, range(int(sys.argv[1]))):
            style = what if isinstance(what, Style) else what[0]
            verdicts["everything given" if style.has_data and style.checked == "all" else "some given", report.ok] += 1
            assert not report.rate or report.rate.limit == pytest.approx(true_limit(style)), style
        print(report_on.__name__, dict(verdicts))
