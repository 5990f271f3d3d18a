"""Keeping the target, the features and other chosen columns valid for the table in use."""

from collections.abc import Collection, Iterable

from linreg import InputError
from linreg.reading import Question
from linreg.words import listed
from pages.ui.state.dataset import Dataset
from pages.ui.state.links.derived_keys import related, sources
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.settings import Settings, ignored
from pages.ui.state.visit import Visit


def resolved(dataset: Dataset, settings: Settings) -> tuple[Settings, list[str]]:
    """The settings with a target and features filled in. A column that is not here is dropped, with a notice."""
    shared, notices, derived = settings.shared, [], []
    for key in shared.derived:
        try:
            dataset.derive(key)
            derived.append(key)
        except InputError as error:
            notices.append(ignored("derived", str(error)))
    columns = dataset.columns(tuple(derived))

    def usable(parameter: str, keys: Collection[str], allowed: Iterable[str]) -> tuple[str, ...]:
        allowed = set(allowed)
        if unknown := [key for key in keys if key not in allowed]:
            notices.append(ignored(parameter, f"This data set has no column {listed(unknown)} that can be used there."))
        return tuple(key for key in keys if key in allowed)

    def column(parameter: str, *kinds: str) -> str | None:
        key = settings[parameter]
        return key if key and usable(parameter, [key], columns.of_kind(*kinds)) else None

    target = column("target", "number") or columns.keys[dataset.choice().target]
    features = usable("features", shared.features or (), set(columns.names) - {target})
    wants_none = shared.features == ()
    if not features and not wants_none:
        features = dataset.suggested(target)
    others = {name: column(name, *each.column_kinds) for name, each in PARAMETERS.items() if each.column_kinds}
    return settings.changed(target=target, features=features, derived=tuple(derived), **others), notices


def retarget(visit: Visit, target: str) -> None:
    """Changes the target. One that was used before gets back the features that it had.

    For a new one, the visitor's own features stay unless they give it away, and suggested ones are suggested afresh.
    """
    shared, dataset, layout = visit.shared, visit.dataset, visit.settings.layout
    before, names = shared.features or (), dataset.columns(shared.derived).names
    visit.features_by_target[layout, shared.target] = before
    features = tuple(key for key in before if not related(key, target))
    if earlier := tuple(key for key in visit.features_by_target.get((layout, target), ()) if key in names):
        features = earlier
    elif not features or before == dataset.suggested(shared.target or target):
        features = dataset.suggested(target)
    giveaways = [names[key] for key in before if key not in (target, *features) and related(key, target)]
    visit.edit(target=target, features=features)
    if giveaways:
        visit.notices.append(
            f"Removed {listed(giveaways)} from the features: a feature must not be made from the target."
        )


def open_questions(visit: Visit) -> list[Question]:
    """The reader's questions whose answers would change the page's figures."""
    if {"target", "features"}.isdisjoint(visit.sidebar) or visit.awaits_upload:
        return []
    dataset, shared = visit.dataset, visit.shared
    used = [shared.target, *(shared.features or ()), *shared.derived]
    if "features" not in visit.sidebar:  # the page has its own x: a chosen one, or else a feature, or else any column
        candidates = dataset.columns(shared.derived).of_kind("number", "date")
        if set(candidates).isdisjoint(shared.features or ()):
            used += candidates
        used += [visit.settings[name] for name, each in PARAMETERS.items() if "number" in each.column_kinds]
    return dataset.table.questions_about(dataset.names.get(source) for key in used if key for source in sources(key))
