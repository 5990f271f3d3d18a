"""How good is the model, and what does it say for a new row?"""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg.arrays import largest
from linreg.charts import cloud_note, contributions, predicted_and_actual, residuals
from linreg.features import drawn_rows
from linreg.fit import FOLDS, PENALTIES, CrossValidation, Predictor, Scores, predict_row
from linreg.words import Penalty, Prediction, number
from pages import main
from pages.ui.state.links.codecs import RATE, one_of, real
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.views import file_predictions
from pages.ui.views.typed_row import TypedRow
from pages.ui.widgets import chart, controls, take_home, text

FOCUS = ("contributions", "typed-row")
_MOST_NOTICES = 4


@in_link
@dataclass(frozen=True)
class PredictChoices:
    """The model is the run at the rate `model` if there is one, else the penalised fit, else the exact one."""

    predict_view: str = tab("scores", "errors", "file", "code")
    model: float | None = parameter(RATE)
    penalty: str | None = parameter(one_of(*PENALTIES))
    lambda_: float | None = parameter(real(0, 1e300))


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(PredictChoices)
    fit, row = chosen_fit(work, choices), TypedRow(work)
    prediction = work.cached(predicted, fit, tuple(row.values.items()))
    text.lead_with("Making a prediction", prediction, work.context if fit.run else work.context_without_start)

    asked, shown = st.columns([2, 3], gap="medium")
    with asked:
        text.invite("describe a new example by changing these values.")
        row.ask()
    with shown:
        if prediction.value is not None:
            figure = work.cached(contributions.spec, prediction)
            caption = "The prediction starts at the average. Each bar shows how far one of your values moves it."
            chart.show(figure, "contributions", caption)
        if remarks := [*row.notices, *prediction.warnings]:
            text.notice(" ".join(remarks[:_MOST_NOTICES]), "warning")
    if not text.is_withheld():  # the menu names each run's verdict
        with controls.more_options("model", "penalty"):
            model_menu(work, choices, fit)
            if fit.run:
                controls.start_from_zero(work)
    if not fit.diverged:
        controls.tabs(
            "predict_view",
            {
                "scores": ("How good is it?", partial(scores, work, fit)),
                "errors": ("Its errors", partial(errors, work, fit, prediction)),
                "file": ("Predict a file", partial(file_predictions.show, fit)),
                "code": (take_home.TAB, partial(code, work, fit, row)),
            },
        )


def predicted(fit: Predictor, cells: tuple[tuple[str, object], ...]) -> Prediction:
    return predict_row(fit, dict(cells))


def chosen_fit(work: Workspace, choices: PredictChoices) -> Predictor:
    if run := work.run_at(choices.model):
        return work.cached(Predictor, run)
    if choices.lambda_ and choices.penalty == "lasso":
        return work.cached(Predictor, work.scaled, choices.lambda_)
    if choices.lambda_ and choices.penalty == "ridge":
        return work.cached(Predictor, work.scaled.penalised(choices.lambda_))
    return work.cached(Predictor, work.scaled)


def model_menu(work: Workspace, choices: PredictChoices, fit: Predictor) -> None:
    """A run is listed by its rate. The penalties are on offer once there is a λ."""
    options: dict[str | float, str] = {"exact": "The exact fit, from the normal equation"}
    if choices.lambda_:
        options |= {kind: str(Penalty(kind, choices.lambda_)) for kind in PENALTIES}
    options.update(work.run_labels.items())
    chosen = fit.run.alpha if fit.run else fit.penalty.kind if fit.penalty else "exact"
    controls.menu("Model to predict with", "model", options, chosen, change=choose_model, width=380)


def choose_model(choice: str | float) -> None:
    rate = None if isinstance(choice, str) else choice
    current_visit().edit(model=rate, penalty=choice if choice in PENALTIES else None)


def scores(work: Workspace, fit: Predictor) -> None:
    folds = work.cached.with_spinner("Cross-validating…", CrossValidation, work.problem)
    found = {
        "This model: validation error": (model := work.cached(CrossValidation.of, folds, fit)),
        "This model: training error": work.cached(Scores.on_training_rows, work.problem, fit),
        "Guessing the mean: validation error": (mean := work.cached(CrossValidation.of_mean, folds)),
        "Guessing the mean: training error": work.cached(Scores.on_training_rows, work.problem),
    }
    if model:
        text.paragraph(
            f"On rows that it has not seen, the model's typical error is {number(model.rmse, 3)}. Lower is better: "
            f"always guessing the mean would give an error of {number(mean.rmse, 3)}."
        )

    def figures(scores: Scores | None) -> list[str]:
        if scores is None:
            return ["diverges", "–", "–"]
        return [number(scores.rmse, 3), number(scores.mae, 3), f"{scores.r_squared:z,.3f}"]

    footnote = (
        f"RMSE and MAE (the mean size of the errors) are in the units of '{work.problem.target}'. Validation error "
        f"comes from cross-validation: the rows are split into up to {FOLDS} random parts, and each part is predicted "
        "by a model that was fitted to the others."
    )
    rows = [[label, *figures(found[label])] for label in found]
    text.table(["Score", "RMSE", "MAE", "R²"], rows, footnote=footnote, keep=1)


def errors(work: Workspace, fit: Predictor, prediction: Prediction) -> None:
    left, right = st.columns(2)
    with left:
        caption = "Each point is a training row. A perfect model would put every point on the dashed line."
        chart.show(work.cached(predicted_and_actual.spec, fit), "predicted-and-actual", caption)
    with right:
        caption = "Each point is a row's error. If the points form a curve, the model is missing a pattern."
        chart.show(work.cached(residuals.spec, fit), "residuals", caption)
    text.note(cloud_note(len(drawn_rows(work.problem.m)), work.problem.m))
    header, rows = ["Largest errors", "Error", "Real", "Predicted"], work.cached(largest_errors, fit, prediction)
    text.table(header, rows, footnote="Rows are numbered as on the Data page.", keep=1)


def largest_errors(fit: Predictor, prediction: Prediction) -> list[list[str]]:
    problem, written, rows = fit.training, prediction.written, []
    for at in largest(abs(fit.residuals), 8):
        real, error = problem.y[at], fit.residuals[at]
        rows.append([f"Row {problem.rows.kept[at] + 1:,}", written(error), number(real), written(real - error)])
    return rows


def code(work: Workspace, fit: Predictor, row: TypedRow) -> None:
    if fit.run:
        made = f"{take_home.sweep_call(work, [fit.run.alpha])}[0]"
    elif fit.lasso:
        made = f"linreg.Predictor(scaled, lasso={fit.lasso!r})"
    else:
        made = f"scaled.penalised({fit.scaled.penalty!r})" if fit.penalty else "scaled"
    take_home.show(
        *take_home.scaled_lines(work),
        f"fit = {made}",
        '# For a file of new rows: linreg.predict_file(fit, "new.csv").frame',
        f"prediction = linreg.predict_row(fit, {row.values!r})",
        "print(prediction)  # prediction.value has every digit",
        "charts.contributions(prediction)",
    )


if __name__ == "__main__":
    main()
