import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

from linreg_core import Adam, GradientDescent, Momentum, Nesterov, RMSProp, least_squares, train
from linreg_core.optimizers import OPTIMIZERS

pytestmark = pytest.mark.filterwarnings("error")


# From θ = 1 with α = 0.1, given the gradients 2 and then −1.
@pytest.mark.parametrize(
    ("rule", "steps"),
    [
        (GradientDescent(), [0.2, -0.1]),
        # v = 2, then 1.8 − 1
        (Momentum(), [0.2, 0.08]),
        (Momentum(0.25), [0.2, -0.05]),
        # g + μ·v = 2 + 1.8, then −1 + 0.72
        (Nesterov(), [0.38, -0.028]),
        (Nesterov(0.25), [0.25, -0.1125]),
        # s = 0.04, then 0.0396 + 0.01
        (RMSProp(), [0.2 / (0.2 + 1e-8), -0.1 / (0.0496**0.5 + 1e-8)]),
        (RMSProp(rho=0.75, eps=1), [0.1, -0.05]),
        # v = 0.2, then 0.08; s = 0.004, then 0.004996
        (Adam(), [0.2 / (2 + 1e-8), 0.1 * (0.08 / 0.19) / ((0.004996 / 0.001999) ** 0.5 + 1e-8)]),
        # v = 1.5, then −0.375; s = 2, then 1.5
        (Adam(beta1=0.25, beta2=0.5, eps=1), [0.2 / 3, -0.04 / (2**0.5 + 1)]),
    ],
    ids=str,
)
def test_first_steps_follow_the_recurrence(rule, steps):
    theta = np.array([1.0])
    state = rule.init(theta)
    for g, step in zip([2.0, -1.0], steps, strict=True):
        moved, state = rule.update(theta, np.array([g]), state, np.array(0.1))
        assert_allclose(theta - moved, step, rtol=1e-12)
        theta = moved


def test_momentum_on_the_six_points(six):
    # The gradient is (−203/3, −16), then (−46.0211…, −10.9433…).
    run = train(*six, 0.01, 2, optimizer="momentum")
    assert_allclose(run.theta[2], [1.7458777777777778, 0.41343333333333333], rtol=1e-12)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_every_rule_keeps_the_contract(name, cloud):
    rule, alpha = OPTIMIZERS[name](), np.array(0.1)
    theta, g = np.random.default_rng(0).normal(size=(2, 3, 4))
    moved, state = rule.update(theta, g, rule.init(theta), alpha)
    assert_array_equal(np.sign(theta - moved), np.sign(g), "it steps against the gradient")

    arguments = (theta, g, state, alpha)
    saved = copy.deepcopy(arguments)
    assert_equal(rule.update(*arguments), rule.update(*arguments), "it has no hidden state")
    assert_equal(arguments, saved, "it changes none of its arguments")

    alone, _ = rule.update(theta[1], g[1], rule.init(theta[1]), alpha)
    assert_array_equal(moved[1], alone, "runs along the leading axis do not mix")
    still, _ = rule.update(theta, 0 * g, rule.init(theta), alpha)
    assert_array_equal(still, theta, "it rests where the gradient is zero")

    run = train(*cloud, 0.2, 1500, scaling="standardize", optimizer=name, decay=0.1)
    assert_allclose(run.m[-1], least_squares(*cloud).m, atol=2e-3)
