"""The line that tells a newcomer what this is."""

import streamlit as st

from linreg_ui.controls.layout import place
from linreg_ui.controls.tab import session


def welcome() -> None:
    if session().sandbox:
        return
    with place("top").container(
        key="welcome", horizontal=True, vertical_alignment="center", gap="xsmall"
    ):
        st.markdown(
            "Watch **gradient descent** fit a line to data.",
            width="content",
        )
        st.button(
            "Start with lesson 1",
            icon=":material/arrow_forward:",
            icon_position="right",
            type="tertiary",
            on_click=session().start_course,
        )
