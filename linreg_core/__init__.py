"""Gradient descent for linear regression, in NumPy alone.

A good reading order: formulas, optimizers, descent, bowl, forecasting.
"""

from linreg_core.advice import suggest
from linreg_core.explain import Match, explain_result
from linreg_core.forecasting import Forecast, forecast
from linreg_core.formulas import predict
from linreg_core.metrics import mae, mse, r_squared, rmse
from linreg_core.optimizers import Adam, GradientDescent, Momentum, Nesterov, RMSProp
from linreg_core.plan import Plan
from linreg_core.problem import BestFit, Problem, least_squares
from linreg_core.status import Status
from linreg_core.training import Run, follow, train

__all__ = [
    "Adam",
    "BestFit",
    "Forecast",
    "GradientDescent",
    "Match",
    "Momentum",
    "Nesterov",
    "Plan",
    "Problem",
    "RMSProp",
    "Run",
    "Status",
    "explain_result",
    "follow",
    "forecast",
    "least_squares",
    "mae",
    "mse",
    "predict",
    "r_squared",
    "rmse",
    "suggest",
    "train",
]
