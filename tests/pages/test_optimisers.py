import ast
import io
import re
import zipfile

import pandas as pd
import pytest
from pytest import approx

import linreg
from linreg import SCALINGS, export
from linreg.samples import SAMPLES
from tests.app import charts, checked, headline, open_page, press, words
from tests.oracles import sample_problem

VIEWS = ["race", "rates", "map", "noise"]
EXTREMES = [
    "opt_steps=1&opt_own=1&opt_axis=passes&opt=plain",
    "opt_steps=30&opt_own=1&opt_rate=1e300&opt_alphas=1e-300,1e300&map_rate=1e300&noise_rate=1e300&opt=nesterov",
    "opt_steps=30&opt_own=1&opt_rate=1e-300&opt_alphas=1e300&map_rate=1e-300&noise_rate=1e-300&opt_batch=1",
    "opt_steps=30&opt=momentum&opt_beta=0.999999&map_beta=0.999999&noise_batch=50000000&opt_own=1&opt_axis=passes",
    "opt_steps=30&features=size&start=1e100,-1e100&opt=rmsprop&opt_schedule=inverse&noise_schedule=cosine",
]


def verdict_of(name, shown):
    return re.search(rf"\n{name} \| [^|]+ \| (\w+)", shown)[1]


def visit(query=""):
    return open_page("optimisers", query)


@pytest.mark.parametrize("view", VIEWS)
def test_every_sample_and_the_extremes(view):
    samples = [
        f"opt_steps=60&data={data}&scaling={SCALINGS[index % 4]}&opt_axis={'passes' if index % 2 else 'steps'}"
        for index, data in enumerate(SAMPLES)
    ]
    for query in samples + EXTREMES:
        app = visit(f"opt_view={view}&{query}")
        assert charts(app) and "The link's" not in words(app), words(app)


@pytest.mark.parametrize(
    "query",
    [
        "opt_view=race&scaling=none&opt_steps=200",
        "opt_view=race&opt_axis=passes&opt_own=1&opt=rmsprop&opt_batch=64&opt_schedule=inverse&opt_steps=200",
        "opt_view=rates&opt=rmsprop",
        "opt_view=rates&opt=plain&opt_steps=5",
        "opt_view=rates&opt=nesterov&opt_beta=0.5&features=size&start=3,4",
        "opt_view=map&map_rate=0.03",
        "opt_view=noise&noise_batch=64&noise_schedule=inverse&opt_steps=300",
    ],
)
def test_the_lines_to_take_home_print_the_headline(query, capsys):
    app = visit(f"{query}&opt_tab=code")
    *lines, chart = ast.parse(app.main.code[0].value).body
    names = {}
    exec(compile(ast.Module(lines, []), "home", "exec"), names)
    assert capsys.readouterr().out.strip() == headline(app)
    assert eval(ast.unparse(chart), names).data


def test_each_view_shows_only_its_own_controls():
    def labels(query):
        app = visit(f"opt_steps=50&{query}")
        return {widget.label for widget in [*app.main.text_input, *app.main.selectbox]}

    steps, schedule = "Steps (iterations)", "Learning rate schedule"
    method = {"Optimiser", "Rows in a batch", schedule, steps}
    assert labels("opt_view=race") == {steps}
    assert labels("opt_view=race&opt_own=1&opt=momentum") == {*method, "Momentum β", "Learning rate"}
    assert labels("opt_view=rates") == {*method, "Learning rates to compare"}
    assert labels("opt_view=map") == {"Learning rate", "Momentum β"}
    assert labels("opt_view=noise") == {"Each step uses", "Learning rate", schedule, steps}


@pytest.mark.parametrize("view", VIEWS)
def test_every_tab_of_each_view(view):
    assert "θ ← θ − α" in words(visit(f"opt_view={view}&opt_steps=30&opt_tab=rules"))
    assert len(charts(visit(f"opt_view={view}&opt_steps=30&opt_tab=path"))) >= 2


def test_a_withheld_race_names_no_winner():
    (chart,) = charts(visit("hide=1&scaling=none&opt_steps=50"))
    assert "25,959" not in str(chart) and "z-scores" not in str(chart)
    assert (
        len(
            {
                (trace["line"]["width"], trace.get("opacity"))
                for trace in chart["data"]
                if trace.get("meta") == "timeline"
            }
        )
        == 1
    )


def test_a_printed_runner_can_be_typed_in_as_ones_own():
    printed = re.search(r"\nmomentum (\| needs .* momentum \(β = (\S+)\) at α = (\S+))", words(visit()))
    row, beta, rate = printed.groups()
    assert f"your run {row}" in words(visit(f"opt_own=1&opt=momentum&opt_beta={beta}&opt_rate={rate}"))


@pytest.mark.parametrize("remedy", ["Lower the learning rate", "Use batches of", "Shrink the rate over time"])
def test_a_noise_button_brings_the_cost_closer(remedy):
    def gap(app, size):
        return float(re.search(rf"\nbatches of {size} rows \| up to (\S+) above", words(app))[1])

    app = visit("opt_view=noise")
    before = gap(app, 8)
    assert gap(press(app, remedy), 64 if remedy == "Use batches of" else 8) < 0.8 * before


def test_the_unscaled_race_names_its_winner_and_offers_scaling():
    app = visit("scaling=none&opt_steps=100")
    assert headline(app).startswith("Momentum wins this race: it needs 25,959 steps")
    assert "narrow valley" in headline(app) and "then needs 12 steps" in headline(app)
    assert ["momentum<br>takes 25,959 steps"] in [trace.get("text") for trace in charts(app)[0]["data"]]
    (bars,) = charts(app)[1]["data"]
    assert (bars["y"][0].split()[0], bars["text"][0], bars["text"][-1]) == ("momentum", "25,959", "unfinished")
    assert "plain gradient descent needs 12." in headline(press(app, "Scale with z-scores"))


def test_batches_that_start_near_the_minimum_hover():
    shown = words(visit("data=houses&features=size&start=56,180&opt_view=noise&noise_rate=0.01"))
    assert verdict_of("batches of 8 rows", shown) == "hovering" and "diverge" not in shown


def test_past_a_cap_the_boxes_are_still_there(monkeypatch):
    monkeypatch.setattr(linreg.descent.stepping, "MAX_RECORDED", 20_000)
    app = visit("opt_view=rates&opt_alphas=1,2,3,4,5,6&opt_steps=777")
    assert "the cap is 666" in words(app) and not charts(app)
    assert charts(checked(app.text_input(key="opt_steps").set_value("666").run()))


def test_the_downloads_carry_every_runner():
    problem = sample_problem("houses")
    runs = linreg.race(problem.scaled("max"), 100).runs
    costs = pd.read_csv(io.BytesIO(export.costs_csv(runs)), index_col="step")
    script = zipfile.ZipFile(io.BytesIO(export.script_zip(problem, runs))).read("sweep.py").decode()
    for run, name in zip(runs, costs, strict=True):
        assert run.setup.is_plain or run.setup.label in name
        assert f"optimiser={run.setup.optimiser!r}, alpha={run.alpha:g}" in script
        assert costs[name].last_valid_index() == run.num_iters and costs[name][100] == approx(run.costs_at(100)[0])


@pytest.mark.parametrize("data", ["houses", "cars", "concrete", "penguins"])
def test_noise_opens_on_batches_that_hover_where_all_the_rows_converge(data):
    shown = words(visit(f"opt_view=noise&data={data}"))
    assert [verdict_of(name, shown) for name in ("batches of 8 rows", "all the rows")] == ["hovering", "converged"]


def test_noise_says_why_a_table_shows_no_hovering():
    assert "This fit is exact" in words(visit("opt_view=noise&data=three_houses"))
    assert "slow progress, more than noise" in headline(visit("opt_view=noise&data=longley"))
    assert "slow progress" not in headline(visit("opt_view=noise&data=longley&noise_rate=0.3"))


def test_the_sliders_rate_counts_in_the_headline():
    app = visit("opt_view=rates&opt=rmsprop&opt_steps=123&opt_alphas=0.01,0.1&opt_rate=3")
    runs = linreg.sweep(sample_problem("houses").scaled(), [0.01, 0.1, 3], 123, optimiser=linreg.RMSProp())
    assert headline(app) == str(linreg.explain(runs)) and linreg.explain(runs).best.alpha == 3


def test_one_optimiser_opens_on_a_slow_rate_the_best_and_a_large_one():
    rows = re.findall(r"\n(\S+) \| [^|]+ \| (\w+) \| momentum", words(visit("opt_view=rates&opt=momentum")))
    assert rows == [("0.001", "unfinished"), ("0.1", "converged"), ("3", "diverged")]
