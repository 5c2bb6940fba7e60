"""What to tell a student. In the code, `error` is ŷ − y, and dm and db are the gradient."""

from linreg_core.explain.mistakes import NO_BUG, Variant
from linreg_core.losses import MSE, HalfMSE
from linreg_core.problem import Problem
from linreg_core.quadratic.forecasting import Forecast

_LOSSES = {MSE(): "MSE, with 1/n", HalfMSE(): "half MSE, with 1/(2n)"}
_RIGHT = "dm = {front} / n * {slope}"
# For each name: the title, the explanation, the wrong line and the right line.
_TEXTS = {
    "correct": ("Correct", "Gradient descent with these settings gives this line.", "", ""),
    "half_mse": (
        "Correct, with the other loss convention",
        "This is no bug. Your loss is {loss}, and the one chosen here is {chosen}. "
        "Both have the same best line, but half MSE takes steps half as long.",
        _RIGHT,
        "dm = {chosen_front} / n * {slope}",
    ),
    "sum_not_mean": (
        "The gradient is a sum, not a mean",
        "The errors are added up but never divided by the number of rows, so each step "
        "is {rows:,} times too long. Divide both dm and db by n.",
        "dm = {times}{slope}",
        _RIGHT,
    ),
    "sequential_update": (
        "The parameters are updated one after the other",
        "The gradient for {other} is worked out after {one} has already moved. Work "
        "out the whole gradient from the old line first, and then move everything.",
        "{one} -= alpha * d{one}\nerror = {prediction} - y  # with the new {one}",
        "m, b = m - alpha * dm, b - alpha * db  # dm and db from the same error",
    ),
    "wrong_sign": (
        "The step goes uphill",
        "The gradient points to where the loss grows, so it must be subtracted. Either "
        "it is added, or the error is y minus the prediction and a minus sign is missing.",
        "{one} = {one} + alpha * d{one}",
        "{one} = {one} - alpha * d{one}",
    ),
    "squared_residual": (
        "The error is squared inside the gradient",
        "The square belongs in the loss, and taking the derivative removes it. A squared "
        "error has no sign, so the step cannot tell too high from too low.",
        "dm = {form}{front} / n * {squared}",
        _RIGHT,
    ),
    "off_by_one": (
        "One epoch too few",
        "The steps are right, but this is the line after {epochs:,} of them. "
        "Check where the loop starts and ends, and whether you print before the update.",
        "for epoch in range({form}):",
        "for epoch in range(epochs):",
    ),
    "broadcasting": (
        "A column meets a flat array",
        "One array has the shape (n, 1) and another (n,). NumPy then pairs every row with "
        "every other row and makes an n × n table, without a warning. Print the shapes.",
        "error = {prediction} - y  # (n, 1) against (n,)",
        "error = ({prediction}).ravel() - y.ravel()",
    ),
    "swapped_xy": (
        "x and y have changed places",
        "This line predicts x from y. Check the order of the columns and of the arguments.",
        "error = m * y + b - x",
        "error = m * x + b - y",
    ),
    "summed_gradient": (
        "All weights move as one",
        "The gradient has one number for each parameter, but a sum adds them into a single "
        "number. Each then takes the same step, so weights that start equal stay equal. "
        "The loss can go flat far above its minimum.",
        "dm = {front} / n * np.sum(x.T @ error)",
        "dm = {front} / n * (x.T @ error)",
    ),
    "wrong_n": (
        "n is not the number of rows",
        "The gradient is divided by the wrong number, perhaps one left from an earlier example.",
        "",
        "",
    ),
}
# What some forms of a mistake have in place of the above.
_TITLES = {
    ("wrong_sign", "m"): "The step for m goes uphill",
    ("wrong_sign", "b"): "The step for b goes uphill",
    ("off_by_one", "epochs + 1"): "One epoch too many",
}
_LINES = {
    "x": (_RIGHT + "  # (n, 1) against (n,)", "dm = {front} / n * (x.T @ error.ravel())"),
    "with b": (
        "gradient = {front} / n * np.sum(X.T @ error)",
        "gradient = {front} / n * (X.T @ error)",
    ),
}


def describe(variant: Variant, problem: Problem) -> tuple[str, str, str, str]:
    """The title, the explanation, the wrong line and the right line."""
    (rows, features), name, form = problem.x.shape, variant.name, variant.form
    title, explanation, wrong, right = _TEXTS[name]
    title, sentences = _TITLES.get((name, form), title), [explanation]
    wrong, right = _LINES.get(form, (wrong, right))
    if variant.n is not None:
        title = title if name == "wrong_n" else "All weights move as one, and n is wrong"
        origins = {features: "That is the number of columns.", rows - 1: "That is one row too few."}
        sentences += ["The data has {rows:,} rows, but your numbers fit n = {n:,}."]
        sentences += [origins[variant.n]] if variant.n in origins else []
        sentences += ["Other values of n may fit too, and a different α has the same effect."]
        wrong, right = "n = {n}\n" + wrong, "n = len(y)\n" + right
    if variant.loss != problem.loss and name not in NO_BUG:
        sentences += ["This match takes your loss to be {loss}."]
    total = "(x.T @ {})" if features > 1 else "np.sum({} * x)"
    front, chosen_front = variant.loss.written.slope_factor, problem.loss.written.slope_factor
    words = {"rows": rows, "n": variant.n, "epochs": variant.epochs, "form": form}
    words |= {"loss": _LOSSES[variant.loss], "chosen": _LOSSES[problem.loss]}
    words |= {"front": front, "chosen_front": chosen_front, "times": "2 * " if front == 2 else ""}
    words |= {"slope": total.format("error"), "squared": total.format("error**2")}
    words |= {"one": "b", "other": "m"} if form == "b" else {"one": "m", "other": "b"}
    words |= {"prediction": "x @ m + b" if features > 1 else "m * x + b"}
    explanation = " ".join(sentences).format(**words)
    return title, explanation, wrong.format(**words).strip(), right.format(**words).strip()


def summary(
    problem: Problem,
    alpha: float,
    titles: dict[str, str],
    ran_away: bool,
    unfinished: bool,
    overflowed: bool,
) -> str:
    """What the matches add up to. `titles` has the title of each under its name, best first."""
    bugs, said = [title for name, title in titles.items() if name not in NO_BUG], []
    if len(bugs) < len(titles):
        other = "Your result matches a correct descent with the other loss convention."
        said.append("Your result matches a correct descent." if "correct" in titles else other)
        if bugs:
            one = "But one mistake gives the same numbers."
            said.append(one if len(bugs) == 1 else "But {n} mistakes give the same numbers.")
    elif bugs and overflowed:
        said.append("An overflow leaves no digits to go by, so it cannot single out a mistake.")
        one = "“{title}” is one that can cause it."
        said.append(
            one if len(bugs) == 1 else "{n} known mistakes can cause it in 32- or 64-bit floats."
        )
    elif bugs:
        one = "Your result matches one known mistake: “{title}”."
        said.append(one if len(bugs) == 1 else "Your result matches {n} known mistakes.")
    else:
        said.append("Neither a correct descent nor a known mistake gives your result.")
        if unfinished:
            said.append("A squared error was too slow to replay for this many epochs.")
        if not ran_away:
            said.append("Check the data, α, the start and the scaling, then try a single epoch.")
    if bugs and len(titles) > 1:
        either = "Run fewer epochs or give more digits to tell them apart."
        said.append("Run fewer epochs to tell them apart." if ran_away else either)
    limit = Forecast.of(problem).alpha_limit
    if ran_away:
        said.append(
            "α = {alpha:g} is past the limit of {limit:.4g}, so even correct code diverges: "
            "use a smaller α."
            if alpha > limit
            else "α = {alpha:g} is within the limit of {limit:.4g}, so with the chosen loss it is "
            "not the cause."
        )
    return " ".join(said).format(n=len(bugs), title=bugs and bugs[0], alpha=alpha, limit=limit)
