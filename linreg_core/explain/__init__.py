"""From a learner's numbers to the program that gives them."""

from linreg_core.explain.diagnosis import Match, diagnose, explain_result, replay
from linreg_core.explain.mistakes import NAMES, NO_BUG

__all__ = ["NAMES", "NO_BUG", "Match", "diagnose", "explain_result", "replay"]
