"""What to tell a student about each mistake, and the line to change."""

from typing import NamedTuple

from linreg_core.mistakes import NO_BUG, Variant
from linreg_core.problem import Problem

_LOSS_NAMES = {"mse": "MSE, with 1/n", "half_mse": "half MSE, with 1/(2n)"}
_FRONT = {"mse": "2 / n", "half_mse": "1 / n"}


class Text(NamedTuple):
    title: str
    explanation: str
    wrong_line: str
    right_line: str


def describe(variant: Variant, problem: Problem) -> Text:
    """In the lines, `error` is the prediction minus y, and dm and db are the gradient."""
    title, explanation, wrong, right = _text(variant, problem)
    if variant.n is not None:
        rows, features = problem.x.shape
        origin = {features: ", the number of columns", rows - 1: ", one row too few"}
        explanation += (
            f" Your numbers fit n = {variant.n:,}{origin.get(variant.n, '')}, but the data has "
            f"{rows:,} rows. Other values of n may fit too, and a different α has the same effect."
        )
        wrong, right = f"n = {variant.n}\n{wrong}".strip(), f"n = len(y)\n{right}".strip()
        if variant.name != "wrong_n":
            title += ", and n is wrong"
    if variant.loss != problem.loss and variant.name not in NO_BUG:
        explanation += f" This match takes your loss to be {_LOSS_NAMES[variant.loss]}."
    return Text(title, explanation, wrong, right)


def _text(variant: Variant, problem: Problem) -> Text:
    many, front, form = problem.x.shape[1] > 1, _FRONT[variant.loss], variant.form
    total = "(x.T @ {})" if many else "np.sum({} * x)"
    slope, prediction = total.format("error"), "x @ m + b" if many else "m * x + b"
    right = f"dm = {front} * {slope}"
    match variant.name:
        case "correct":
            return Text("Correct", "Gradient descent with these settings gives this line.", "", "")
        case "half_mse":
            return Text(
                "Correct, with the other loss convention",
                f"This is no bug. Your loss is {_LOSS_NAMES[variant.loss]}, and the one chosen "
                f"here is {_LOSS_NAMES[problem.loss]}. Both have the same best line, but half "
                "MSE takes steps half as long.",
                right,
                f"dm = {_FRONT[problem.loss]} * {slope}",
            )
        case "sum_not_mean":
            return Text(
                "The gradient is a sum, not a mean",
                "The errors are added up but never divided by the number of rows, so each step "
                f"is {len(problem.y):,} times too long. Divide both dm and db by n.",
                f"dm = {front.removesuffix(' / n')} * {slope}".replace("1 * ", ""),
                right,
            )
        case "sequential_update":
            first, second = ("m", "b") if form == "m first" else ("b", "m")
            return Text(
                "The parameters are updated one after the other",
                f"The gradient for {second} is worked out after {first} has already moved. Work "
                "out the whole gradient from the old line first, and then move everything.",
                f"{first} -= alpha * d{first}\nerror = {prediction} - y  # with the new {first}",
                "m, b = m - alpha * dm, b - alpha * db  # dm and db from the same error",
            )
        case "wrong_sign":
            moved = form or "m"
            return Text(
                f"The step for {form} goes uphill" if form else "The step goes uphill",
                "The gradient points to where the loss grows, so it must be subtracted. Either "
                "it is added, or the error is y minus the prediction and a minus sign is missing.",
                f"{moved} = {moved} + alpha * d{moved}",
                f"{moved} = {moved} - alpha * d{moved}",
            )
        case "squared_residual":
            return Text(
                "The error is squared inside the gradient",
                "The square belongs in the loss, and taking the derivative removes it. A squared "
                "error has no sign, so the step cannot tell too high from too low.",
                f"dm = {'-' if form else ''}{front} * {total.format('error**2')}",
                right,
            )
        case "off_by_one":
            return Text(
                "One epoch too many" if form == "more" else "One epoch too few",
                f"The steps are right, but this is the line after {variant.epochs:,} of them. "
                "Check where the loop starts and ends, and whether you print before the update.",
                f"for epoch in range({'epochs + 1' if form == 'more' else '1, epochs'}):",
                "for epoch in range(epochs):",
            )
        case "broadcasting":
            wrong, mended = f"error = {prediction} - y", f"error = ({prediction}).ravel() - y"
            lines = (wrong, f"{mended}.ravel()")
            if form == "x":
                lines = (right, f"dm = {front} * (x.T @ error.ravel())")
            return Text(
                "A column meets a flat array",
                "One array has the shape (n, 1) and another (n,). NumPy then pairs every row with "
                "every other row and makes an n × n table, without a warning. Print the shapes.",
                f"{lines[0]}  # (n, 1) against (n,)",
                lines[1],
            )
        case "swapped_xy":
            return Text(
                "x and y have changed places",
                "This line predicts x from y. Check the order of the columns and of the arguments.",
                "error = m * y + b - x",
                "error = m * x + b - y",
            )
        case "summed_gradient":
            name, data = ("gradient", "X") if form else ("dm", "x")
            return Text(
                "All weights move as one",
                f"The gradient has one number for each weight{' and one for b' if form else ''}, "
                "but a sum adds them into a single number. Each then takes the same step, so "
                "weights that start equal stay equal. The loss can go flat far above its minimum.",
                f"{name} = {front} * np.sum({data}.T @ error)",
                f"{name} = {front} * ({data}.T @ error)",
            )
    return Text(
        "n is not the number of rows",
        "The gradient is divided by the wrong number, perhaps one left from an earlier example.",
        "",
        "",
    )
