"""What surrounds every page: configuration, navigation, the tab, and messages."""

from contextlib import suppress
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from linreg_io import TableError
from linreg_io.datasets import ROOT
from linreg_io.lessons import LessonError
from linreg_ui.budget import NoRoom
from linreg_ui.controls.layout import Waiting, place, reserve_places, showing_progress
from linreg_ui.controls.tab import listen, remember, session, tab, write_address
from linreg_ui.controls.upload import ask
from linreg_ui.experiment.refusal import Doubt, Refusal
from linreg_ui.gestures import hear
from linreg_ui.state.pages import PAGES
from linreg_ui.state.session import Session
from linreg_ui.text import markdown

# Each visitor has a thread already. More threads for linear algebra only get in their way.
threadpool_limits(1)


def run_app() -> None:
    st.set_page_config("Descent Explorer", layout="wide", initial_sidebar_state=288)
    pages = {
        name: st.Page(
            ROOT / "pages" / f"{name}.py", title=page.title, url_path=name, default=name == "fit"
        )
        for name, page in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    st.html(Path(__file__).with_name("app.css"))
    reserve_places()
    try:
        with place("unseen"):
            listen(page.url_path or "fit", hear)
    except NoRoom as full:
        st.error(markdown(str(full)))
        st.stop()
    current = session()
    if current.heading_for not in ("", current.page):
        # With the address unchanged, the move makes one entry in the tab's history.
        query = {name: st.query_params.get_all(name) for name in st.query_params}
        st.switch_page(pages[current.heading_for], query_params=query)
    current.heading_for = ""

    st.session_state["in_shell"] = True
    with showing_progress() as job:
        _run_page(page)
        _surround(current)
        write_address()
        with place("unseen"):
            remember()
        if last_job := tab().last_job:
            job.give_way(patience=3)
            with suppress(NoRoom):
                last_job()


def _run_page(page: st.Page) -> None:
    try:
        page.run()
    except Waiting as waiting:
        if str(waiting):
            st.info(str(waiting), icon=":material/arrow_back:")
    except Doubt as doubt:
        ask(doubt.key, doubt.question)
    except (Refusal, NoRoom, TableError, LessonError) as trouble:
        st.error(markdown(str(trouble)))
        if isinstance(trouble, Refusal) and (fix := trouble.fix):
            st.button(fix.label, type="primary", on_click=session().choose, args=(fix.changes,))


def _surround(current: Session) -> None:
    for notice in dict.fromkeys(current.notices):
        place("top").warning(markdown(notice))
    if current.sandbox:
        with place("top").container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.info("These settings are a copy to try things on. Your own work is untouched.")
            st.button("Back to my work", on_click=current.leave_sandbox)
            st.button("Keep this instead", on_click=current.leave_sandbox, args=(True,))
    if current.has_own_data:
        st.sidebar.button(
            "Forget my data",
            icon=":material/delete_forever:",
            type="tertiary",
            help="This tab keeps your files, pasted cells and points until you close it.",
            on_click=current.forget_data,
        )


def enter_page() -> None:
    """The first call of each page.

    A newly started server answers a link to a page by running that file alone, without app.py.
    The page then starts the app around itself.
    """
    if not st.session_state.pop("in_shell", False):
        run_app()
        st.stop()
