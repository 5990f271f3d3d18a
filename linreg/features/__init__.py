"""From a table's columns to X: the recipe, derived columns, and the first choice of columns."""

from linreg.features.choice import Choice, first_choice
from linreg.features.derived import Derived, with_derived
from linreg.features.encoding import CostlyColumn
from linreg.features.frames import read_value
from linreg.features.recipe import Feature, Missing, Recipe
from linreg.features.summary import closest_column, drawn_rows, histogram, summarise

__all__ = [
    "Choice",
    "CostlyColumn",
    "Derived",
    "Feature",
    "Missing",
    "Recipe",
    "closest_column",
    "drawn_rows",
    "first_choice",
    "histogram",
    "read_value",
    "summarise",
    "with_derived",
]
