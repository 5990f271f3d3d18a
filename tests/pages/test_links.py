"""Links outlive releases. The pinned ones must open as they do here, whatever else changes."""

import re
from importlib import import_module

import pytest

from pages.ui.menu import TITLES
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import Settings, from_query, to_query
from tests.app import open_page, words
from tests.oracles import ROOT

# Every parameter: its text in a link, what that means, and what leaving it out means.
PINNED = {
    "data": ("upload-0123456789ab", "upload-0123456789ab", "houses"),
    "target": ("c3", "c3", None),
    "features": ("c1,pow-1.c2", ("c1", "pow-1.c2"), None),
    "derived": ("pow-1.c2,mul.c1.c2", ("pow-1.c2", "mul.c1.c2"), ()),
    "missing": ("mean", "mean", "drop"),
    "scaling": ("none", "none", "zscore"),
    "alphas": ("1e-7,5e-7", (1e-7, 5e-7), (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 1.05)),
    "iters": ("1000000000000", 10**12, 1000),
    "rate": ("5e-7", 5e-7, None),
    "start": ("-1.5,-1.5", (-1.5, -1.5), None),
    "sheet": ("Q1, Q2", "Q1, Q2", None),
    "encoding": ("cp1250", "cp1250", None),
    "sep": ("tab", "tab", None),
    "decimal": ("comma", "comma", None),
    "header": ("0", 0, None),
    "dates": ("dmy", "dmy", None),
    "types": ("c1:text,c2:date", (("c1", "text"), ("c2", "date")), ()),
    "cells": ("0123456789ab", "0123456789ab", None),
    "table": ("eNqr0KnkMtQx4gIACuoB3Q", "eNqr0KnkMtQx4gIACuoB3Q", None),
    "view": ("path", "path", "verdicts"),
    "gap": ("1", True, False),
    "log_steps": ("1", True, False),
    "from_step": ("100", 100, 0),
    "data_view": ("table", "table", "statistics"),
    "column": ("c1", "c1", None),
    "scaling_view": ("bowl", "bowl", "comparison"),
    "plain_cost": ("1", True, False),
    "poly_view": ("errors", "errors", "equation"),
    "x": ("c2", "c2", None),
    "curve": ("cosine", "cosine", None),
    "noise": ("0.25", 0.25, 0.1),
    "size": ("50", 50, 20),
    "degree": ("13", 13, 2),
    "compare": ("1,3", (1, 3), ()),
    "poly_rate": ("0.1", 0.1, None),
    "poly_iters": ("900000", 900_000, 100_000),
    "centre": ("1", True, False),
    "beyond": ("1", True, False),
    "watch": ("1", True, False),
    "exact_rate": ("0.25", 0.25, None),
    "exact_view": ("uncertainty", "uncertainty", "weights"),
    "predict_view": ("errors", "errors", "scores"),
    "model": ("1e-7", 1e-7, None),
    "row": ("c1:2,c2:-0.5", (("c1", 2), ("c2", -0.5)), ()),
    "lab_view": ("update", "update", "notation"),
    "i": ("2", 2, 0),
    "j": ("3", 3, 0),
    "weights": ("0,0,1,2,3", (0, 0, 1, 2, 3), None),
    "step": ("7", 7, 0),
    "length": ("1000", 1000, 100_000),
}

PINNED |= {
    "lesson": ("scaling", "scaling", None),
    "guess": ("0", 0, None),
    "question": ("Why α = 1 & not <b>2</b>?", "Why α = 1 & not <b>2</b>?", None),
    "hide": ("1", True, False),
    "present": ("1", True, False),
    "whole_page": ("1", True, False),
    "try_rate": ("0.2", 0.2, None),
    "contours": ("1", True, False),
    "held_out": ("1", True, False),
    "penalty": ("lasso", "lasso", None),
    "lambda_": ("30", 30, None),
    "opt_view": ("map", "map", "race"),
    "opt_tab": ("code", "code", "runs"),
    "opt_steps": ("200", 200, None),
    "opt_axis": ("passes", "passes", "steps"),
    "opt_own": ("1", True, False),
    "opt": ("nesterov", "nesterov", "adam"),
    "opt_beta": ("0.5", 0.5, 0.9),
    "opt_batch": ("32", 32, None),
    "opt_schedule": ("cosine", "cosine", "constant"),
    "opt_rate": ("0.3", 0.3, None),
    "opt_alphas": ("0.1,1", (0.1, 1), None),
    "map_rate": ("0.4", 0.4, None),
    "map_beta": ("0.6", 0.6, 0.9),
    "noise_rate": ("0.05", 0.05, None),
    "noise_batch": ("64", 64, 8),
    "noise_schedule": ("inverse", "inverse", "constant"),
    "reg_view": ("zeros", "zeros", "weights"),
    "reg_penalty": ("lasso", "lasso", "ridge"),
    "reg_lambda": ("2.5", 2.5, None),
    "reg_on": ("powers", "powers", None),
    "reg_degree": ("9", 9, None),
    "reg_centre": ("1", True, False),
    "reg_pair": ("1,3", (1, 3), None),
    "line_view": ("surface", "surface", "misses"),
    "line_x": ("c2", "c2", None),
    "line": ("0.5,-2", (0.5, -2), (-1, -1)),
    "line_rate": ("1.5", 1.5, None),
    "line_iters": ("200", 200, 50),
    "squares": ("1", True, False),
    "check_view": ("numbers", "numbers", "functions"),
    "check_against": ("sidebar", "sidebar", None),
    "check_rate": ("0.01", 0.01, None),
    "codes": ("-200,9999", (-200, 9999), None),
    "compact_dates": ("1", True, None),
    "check_start": ("1,2", (1, 2), (0,)),
}
# Their values are objects of their own, and the tests of their pages open them.
PINNED_BY_THEIR_PAGES = {"typed", "check_costs"}


@pytest.fixture(autouse=True)
def declared():
    for name in TITLES:
        import_module(f"pages.{name}")


def test_no_two_parts_share_a_name():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "pages").rglob("*.py"))
    assert sorted(re.findall(r"(?m)^    (\w+): .* = (?:parameter|tab)\(", sources)) == sorted(PARAMETERS)


def test_every_parameter_is_pinned():
    assert set(PINNED) | PINNED_BY_THEIR_PAGES == set(PARAMETERS)
    query = {name: text for name, (text, _, _) in PINNED.items()}
    settings, notices = from_query(query)
    assert not notices
    assert {name: settings[name] for name in PINNED} == {name: value for name, (_, value, _) in PINNED.items()}
    assert {name: Settings()[name] for name in PINNED} == {name: default for name, (_, _, default) in PINNED.items()}
    assert {name: text for page in TITLES for name, text in to_query(settings, page).items()} == query


def test_every_parameter_is_documented():
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "links.md").read_text(encoding="utf-8")))
    assert set(PARAMETERS) <= documented


@pytest.mark.parametrize(
    ("page", "query", "expected"),
    [
        ("rates", "data=houses&scaling=none&alphas=1e-7,5e-7&iters=1000", "the fastest, 5e-7, needs"),
        (
            "data",
            "data=cars&target=fuel_economy&features=power,pow2.power,origin&derived=pow2.power",
            "from 4 features",
        ),
        ("predict", "data=penguins&features=sex&row=sex:1", "predicts 3,900 for 'body mass (g)'"),
        ("polynomial", "data=longley&x=year&degree=3&centre=1", "from powers of year"),
        ("scaling", "data=concrete&target=strength&features=cement,fly_ash,age", "from 3 features"),
        ("rates", "data=upload-0123456789ab&target=c3", "made on an uploaded file"),
    ],
)
def test_pinned_links(page, query, expected):
    shown = words(open_page(page, query))
    assert expected in shown
    assert "was not used" not in shown


@pytest.mark.parametrize(
    "bad",
    [
        *("iters=0", "iters=1e13", "scaling=huge", "data=../app", "data=app", "target=colour", "features=size,x"),
        *("derived=log.age", "derived=pow99.size", "degree=21", "size=1e9", "step=1e9", "rate=NaN", "row=size"),
        *("x=nothing", "typo=1"),
    ],
)
def test_a_bad_parameter_is_named_and_the_rest_applies(bad):
    shown = words(open_page("rates", f"alphas=0.123&{bad}"))
    assert f"The link's '{bad.partition('=')[0]}' was not used" in shown
    assert "0.123 | converged" in shown
