"""What can be said of code whose numbers a known variant gives."""

from collections.abc import Iterator

from linreg.checking.conventions import Together
from linreg.checking.examining import Examination
from linreg.checking.own_data import OwnData
from linreg.checking.trials import Trial
from linreg.checking.worked_cases import described, worked_case
from linreg.words.checking import FunctionFinding, WorkedCase
from linreg.words.mistakes import CodeRemark, convention, mistake, note

_HARMLESS = {"penalty", "penalty without 1/m", "row by row"}
_HARMLESS_IN_A_MODEL = {*_HARMLESS, "one step short", "one step over"}
_HARMLESS_IN_A_HISTORY = {*_HARMLESS, "doubled", "missing 1/m", "doubled sum", "square root", "absolute error"}


def on_recognised(examination: Examination, together: Together, data: OwnData | None) -> FunctionFinding:
    best, rival = examination.best, examination.rival
    remarks = [*_on_departures(best, together, data), *together.on_order(best), *on_form(examination, data)]
    is_wrong = any(remark.is_certain_mistake for remark in remarks)
    shown = rival if rival and (examination.fixed_m or not is_wrong) else best
    worked = worked_case(shown, together.corrected(best), together.corrected(together.gradient))
    for remark, gave, correct in _on_side_effects(best, together):
        remarks.append(remark)
        if remark.is_certain_mistake and not is_wrong:
            worked = WorkedCase(worked_case(best, None, at=0).inputs, (gave,), (correct,))
    return FunctionFinding(best.code.job, tuple(dict.fromkeys(remarks)), worked, shown.calls.crash)


def on_form(examination: Examination, data: OwnData | None) -> Iterator[CodeRemark]:
    best, rival, form = examination.best, examination.rival, examination.best.form
    signature = best.code.signature
    has_unusual_data = not data and (form.holding.container, form.holding.y_shape) != ("arrays", "flat")
    if examination.fixed_m:
        yield mistake("fixed m", amount=examination.fixed_m)
    elif rival:
        doubt = "needs that form" if rival.calls.crash else "needs the data"
        if rival.variant and rival.variant.has("broadcast"):
            yield mistake("broadcast", unless=doubt)
        yield note("depends on shapes", doubt, words=f"{described(best)}, but not for {described(rival)}")
    elif has_unusual_data or (signature.takes("w") and form.w_shape in ("column", "row")):
        yield note("needs a form", words=described(best))
    if form.features == 1 and not data:
        suggests_a_matrix = signature.follows_the_course and signature.name_of("X") == "X"
        yield note("one feature", doubt="needs the data" if suggests_a_matrix else "")
    if best.has_own_start and signature.takes("w"):
        yield convention("start ignored")
    if form.intercept == "ones":  # a model hides its weights, so there a b that was forgotten looks the same
        may_lack_them = best.code.is_loop and (data.ones_at is None if data else best.code.job == "model")
        yield convention("column of ones", doubt="needs ones" if may_lack_them else "")


def _on_departures(trial: Trial, together: Together, data: OwnData | None) -> Iterator[CodeRemark]:
    assert trial.variant
    variant, is_model = trial.variant, trial.code.job == "model"
    doubts = {"broadcast": "" if data else "needs the data", "fixed rate": "needs the class" if is_model else ""}
    for departure in variant.keeping(lambda it: not it.is_factor).departures:
        amount = 1 / variant.amount if departure.name == "fixed m" else variant.amount
        is_harmless = departure.name in (_HARMLESS_IN_A_MODEL if is_model else _HARMLESS)
        remark = convention if is_harmless else mistake
        yield remark(departure.name, doubts.get(departure.name, ""), part=departure.part, amount=amount)
    # A mean over an (m, m) array divides by m twice, and a return inside the loop may come before the division.
    if not (variant.has("broadcast") or variant.has("first row only")):
        yield from together.on_factor(trial)


def _on_side_effects(trial: Trial, together: Together) -> Iterator[tuple[CodeRemark, tuple, tuple]]:
    """Each remark, with the named value that the code left and the correct one."""
    signature, recorded = trial.code.signature, together.recorded
    for role, (before, after) in trial.calls.changed.items():
        name = signature.name_of(role)
        is_its_job = trial.code.is_loop and role in ("w", "b") and not signature.names_a_start(role)
        remark = (convention if is_its_job else mistake)("changes its input", words=name)
        yield remark, (f"{name} afterwards", after), (f"{name} afterwards", before)
    if not (trial is together.loop and recorded and trial.variant == together.corrected(trial)):
        return
    names = [each.name for each in recorded.variant.departures] if recorded.variant else ["unknown"]
    # Mistakes that the cost function has too are named there, and a list that matches nothing may not be costs.
    is_covered = together.cost and recorded.variant == together.cost.variant
    if not is_covered and (recorded.variant or signature.takes("cost")):
        worked = worked_case(recorded, None, at=0)
        for name in (name for name in names if name not in _HARMLESS_IN_A_HISTORY):
            yield mistake(name, part="history"), ("last cost", worked.gave[0][1]), ("last cost", worked.correct[0][1])
