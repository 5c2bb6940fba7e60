"""What is folded away under the blackboard: the derivation, and the same step as code."""

import streamlit as st

from linreg_io.export.scripts import step_snippets
from linreg_io.messages import say
from linreg_ui.state.settings import Settings

_LATEX = {"mb": ("m", "b"), "wb": ("w", "b"), "theta": (r"\theta_1", r"\theta_0")}


def derivation(settings: Settings) -> None:
    (m, b), loss = _LATEX[settings.notation], settings.symbols.loss
    half = settings.loss == "half_mse"
    mean, twice = (r"\frac{1}{2n}", r"\frac{1}{n}") if half else (r"\frac{1}{n}", r"\frac{2}{n}")
    st.markdown("The loss averages the squared residuals, and each residual depends on the line:")
    st.latex(rf"{loss} = {mean}\sum_i r_i^2 \qquad r_i = {m}\,x_i + {b} - y_i")
    st.markdown(
        say(
            "The chain rule says: take the slope of the square, which is $2r_i$, and multiply it "
            "by the slope of the residual. Raising ${m}$ by 1 raises $r_i$ by $x_i$. Raising ${b}$ "
            "by 1 raises it by 1.",
            m=m,
            b=b,
        )
    )
    for name, inner, last in ((m, "x_i", r"\,x_i"), (b, "1", "")):
        st.latex(
            rf"\frac{{\partial {loss}}}{{\partial {name}}}"
            rf" = {mean}\sum_i \frac{{\partial r_i^2}}{{\partial r_i}}"
            rf"\,\frac{{\partial r_i}}{{\partial {name}}}"
            rf" = {mean}\sum_i 2r_i \cdot {inner} = {twice}\sum_i r_i{last}"
        )
    st.markdown(
        "Some courses write 1/(2n) so that the 2 cancels. The best line is the same, but each "
        "gradient is half as large, so α must be twice as large for the same steps."
    )


def code(settings: Settings) -> None:
    st.caption("One update of plain gradient descent. Both forms give the same numbers.")
    snippets = step_snippets(settings.make("loss"), *settings.symbols.in_code)
    for tab, (name, forms) in zip(st.tabs(list(snippets)), snippets.items(), strict=True):
        for column, title, form in zip(
            tab.columns(2), ("As a loop", "Vectorised"), forms, strict=True
        ):
            column.markdown(f"**{title}**")
            column.code(form, language="python" if name == "NumPy" else "matlab")
