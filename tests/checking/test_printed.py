from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from linreg import InputError
from linreg.checking import MOST_CHARACTERS, MOST_COSTS, read_printed

COSTS = [2529.46, 695.99, 694.92]


@pytest.mark.parametrize(
    "text",
    [
        str(COSTS),
        str([np.float64(cost) for cost in COSTS]),
        str(np.array(COSTS)),
        repr(np.array(COSTS, dtype=np.float32)),
        str(np.array(COSTS)[:, None]),
        str([np.array([cost]) for cost in COSTS]),
        f"J_history = {COSTS}",
        "2529.46\r\n695.99\r\n694.92\r\n",
        "2,529.46\n695.99\n694.92",
        "2529.46,695.99,694.92",
        "2529.46; 695.99; 694.92",
        f"{COSTS}\nFinal cost: 686.70",
        "2529.46\n695.99\n694.92\nFinal cost: 686.70",
        "costs: [2529.46  695.99\n 694.92]",
        "\n".join(f"tensor({cost:.4f}, grad_fn=<MseLossBackward0>)" for cost in COSTS),
        str([f"tensor({cost}, device='cuda:0')" for cost in COSTS]).replace('"', ""),
        "Cost: 2529.46\nCost: 695.99\nCost: 694.92",
        "w = 0.2, loss = 2529.46\nw = 0.3, loss = 695.99\nw = 0.4, loss = 694.92",
    ],
)
def test_lists(text):
    printed = read_printed(text)
    assert printed.values.tolist() == COSTS and not printed.labels
    assert read_printed(str(printed)) == printed


@pytest.mark.parametrize(
    "line",
    [
        "Iteration {i:4d}: Cost {cost:8.2f}   \n",
        "Iteration {i:4}: Cost {cost:0.5e}  dj_dw: -6.500e+02, dj_db: -4.000e+02   w:  6.500e+00, b: 4.0e+00\n",
        "Iteration {i}: Cost {cost} ",
        "Iteration {i} | Cost: {cost:,}\n",
        "Iteration {i}: Cost [{cost}]\n",
        "Cost after iteration {i}: {cost}\n",
        "Epoch [{i}/1000], Loss: {cost}\n",
        "epoch={i}, w=0.25, b=3, loss={cost}\n",
        "After {i} iterations the cost is {cost}.\n",
        "iter {i}: {cost}\n",
        "i = {i}, J = {cost}\n",
        "step {i} train_loss {cost}\n",
        "{i:9d} {cost:0.5e}  5.5e-01  1.0e-03 -5.5e+05\n",
        "J({i}) = {cost}\n",
        "J_history[{i}] = {cost}\n",
        "cost {i}: {cost}\n",
        "{i},{cost}\n",
        "{i}: {cost}\n",
        "Cost after {i} iterations: {cost}\n",
        "Cost at {i}: {cost}\n",
        "cost {i} {cost}\n",
        "Itteration {i}, cots {cost}\n",
        "Durchlauf {i}: Kosten = {cost} (Lernrate 0.01)\n",
        "第{i}次迭代，损失{cost}\n",
        "{cost} is the cost of round {i}\n",
        "{i} tensor({cost}, grad_fn=<MseLossBackward0>)\n",
        "Epoch {i}/100\n - loss: {cost}\n",
        "epoch{i} w={i}.5 loss={cost}\n",
    ],
)
def test_lines_with_their_iterations(line):
    text = "".join(line.format(i=i, cost=cost) for i, cost in zip([0, 10, 20], COSTS, strict=True))
    among_others = f"Iteration Cost   w0   w1\n-----|----|\n{text}\nb,w found by gradient descent: -0.00,[0.2 0.]"
    ends_with_a_summary = f"{text}\nFinal cost after 1000 iterations: 686.70"
    for pasted in [text, among_others, ends_with_a_summary] if "\n" in line else [text]:
        printed = read_printed(pasted)
        assert printed.values.tolist() == COSTS and printed.labels == (0, 10, 20)
        assert read_printed(str(printed)) == printed


def test_whole_costs_before_their_iterations():
    assert read_printed("2529 0\n696 100\n695 200").labels == (0, 100, 200)


def test_a_series_that_is_cut_short_keeps_its_iterations():
    printed = read_printed(str(pd.Series(1000.5 - np.arange(100))))
    assert (printed.values == 1000.5 - np.array(printed.labels)).all() and printed.labels[-1] == 99


def test_nan_inf_and_the_last_digit():
    printed = read_printed(f"[1.50, 2.5e+04, 700, {1e300:.2f}, inf, NaN]")
    assert np.array_equal(printed.values, [1.5, 25000, 700, 1e300, np.inf, np.nan], equal_nan=True)
    assert printed.margins == pytest.approx([0.005, 500, 0.5, 0.005, 0, 0])
    warned = read_printed("Iteration 0: Cost 3.5\nx.py:9: RuntimeWarning: overflow\nIteration 100: Cost      nan")
    assert warned.texts == ("3.5", "nan") and warned.labels == (0, 100)


@pytest.mark.parametrize(
    ("costs", "cause"),
    [
        ("", "no costs"),
        ([], "no costs"),
        ("print('hello')", "no costs"),
        ("1 train 5.5 test 6.5\n2 train 4.5 test 5.5", "not clear which"),
        ("0.5 5.5\n0.7 4.5", "not clear which"),
        ("0% step 0 cost 5.5\n1% step 10 cost 4.5\n2% step 20 cost 3.5", "which is the iteration"),
        ("695,99\n694,92", "one number or two"),
        ("Iteration 0: Cost 695,99", "one number or two"),
        (str(np.arange(2000.0)), "cut short"),
        ("Iteration 5: Cost 1\nIteration 0: Cost 2", "one run"),
        ("Iteration 9999999999999: Cost 1", "limit"),
        (np.ones((3, 3)), "one list"),
        ("1.5 " * (MOST_COSTS + 1), "limit"),
        (np.ones(MOST_COSTS + 1), "limit"),
        ("1" * (MOST_CHARACTERS + 1), "limit"),
    ],
    ids=range(15),
)
def test_refusals_name_the_cause(costs, cause):
    with pytest.raises(InputError, match=cause):
        read_printed(costs)


@pytest.mark.parametrize("kind", [float, np.float64])
def test_pairs_of_iteration_and_cost(kind):
    pairs = list(zip((0, 100, 200), map(kind, COSTS), strict=True))
    for text in str(pairs), str(dict(pairs)), "\n".join(map(str, pairs)), str([list(pair) for pair in pairs]):
        printed = read_printed(text)
        assert printed.labels == (0, 100, 200) and printed.values.tolist() == COSTS
    assert read_printed("[300, 200]").values.tolist() == [300, 200]


def test_a_table_s_header_says_which_column_is_the_cost():
    assert read_printed("step w cost\n0 0.1 9.5\n1 0.2 8.5").texts == ("9.5", "8.5")


@pytest.mark.parametrize("piece", ["1", "[", "1,", "a(", "cost ", "1:", "1.", "0 1 2 3 4\n", "-", "e"])
def test_any_long_text_is_read_or_refused(piece):
    with suppress(InputError):
        assert len(read_printed(piece * (100_000 // len(piece)))) <= MOST_COSTS
