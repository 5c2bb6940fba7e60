"""Gradient descent for linear regression, in NumPy alone.

Read textbook.py first. Then models, losses, objective, optimizers and descent take it apart.
"""

from linreg_core.advice import suggest
from linreg_core.explain import Match, explain_result
from linreg_core.metrics import mae, mse, r_squared, rmse
from linreg_core.models import predict
from linreg_core.optimizers import Adam, GradientDescent, Momentum, Nesterov, RMSProp
from linreg_core.plan import Plan
from linreg_core.problem import BestFit, Problem, least_squares
from linreg_core.quadratic.forecasting import Forecast, forecast
from linreg_core.status import Status
from linreg_core.training import Run, follow, train

__all__ = ["Plan", "Problem", "Run", "Status", "follow", "predict", "suggest", "train"]
__all__ += ["Adam", "GradientDescent", "Momentum", "Nesterov", "RMSProp"]
__all__ += ["BestFit", "Forecast", "Match", "explain_result", "forecast", "least_squares"]
__all__ += ["mae", "mse", "r_squared", "rmse"]
