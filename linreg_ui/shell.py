"""What surrounds every page: configuration, navigation, the address, and messages."""

from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from linreg_io import TableError
from linreg_io.datasets import ROOT
from linreg_ui.address import read_address, write_address
from linreg_ui.player.component import fetch_script
from linreg_ui.text import markdown
from linreg_ui.tuning import Refusal
from linreg_ui.visit import visit
from linreg_ui.widgets.layout import Waiting, finish_page, reserve_places, top

PAGES = {
    "fit": "Fit a line",
    "step_by_step": "Step by step",
    "compare": "Compare",
    "many_features": "Many features",
    "lessons": "Lessons",
    "check_my_result": "Check my result",
}
_HERE = Path(__file__).parent

# Each visitor has a thread already. More threads for linear algebra only get in their way.
threadpool_limits(1)


def page_file(name: str) -> Path:
    return ROOT / "pages" / f"{name}.py"


def run_app() -> None:
    st.set_page_config("Descent Explorer", layout="wide", initial_sidebar_state=288)
    pages = [
        st.Page(page_file(name), title=title, url_path=name, default=name == "fit")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    with st.sidebar:
        fetch_script()
    st.html(_HERE / "app.css")
    reserve_places()

    current, name = visit(), page.url_path or "fit"
    while current.pending:
        current.pending.pop(0)()
    if current.page != name:
        current.page = name
        current.cue, current.notices, current.changed = None, [], False
    read_address(current)

    st.session_state["in_shell"] = True
    try:
        page.run()
    except Waiting as waiting:
        st.info(str(waiting), icon=":material/arrow_back:")
    except (Refusal, TableError) as trouble:
        st.error(markdown(str(trouble)))
        if isinstance(trouble, Refusal) and (mend := trouble.mend):
            st.button(mend.label, type="primary", on_click=current.choose, args=(mend.changes,))
    for notice in current.notices:
        top().warning(markdown(notice))
    write_address(current)
    finish_page()


def enter_page() -> None:
    """The first call of each page.

    A newly started server answers a link to a page by running that file alone, without app.py.
    The page then starts the app around itself.
    """
    if not st.session_state.pop("in_shell", False):
        run_app()
        st.stop()
