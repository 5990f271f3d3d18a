"""Whether a student's own gradient descent is correct: from their functions, or from the costs that it printed."""

from linreg.checking.checker import check
from linreg.checking.printed import MOST_CHARACTERS, MOST_COSTS, PrintedCosts, read_printed
from linreg.checking.printed_diagnosis import CostsDiagnosis, diagnose_costs
from linreg.words.checking import Report
from linreg.words.printed_costs import printed_cost

__all__ = [
    "MOST_CHARACTERS",
    "MOST_COSTS",
    "CostsDiagnosis",
    "PrintedCosts",
    "Report",
    "check",
    "diagnose_costs",
    "printed_cost",
    "read_printed",
]
