"""The Share dialog: a link that restores what is on screen, and its QR code."""

import io

import streamlit as st

from linreg_io import TableError, link_data
from linreg_ui.controls.tab import session
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.component import mount
from linreg_ui.state.labels import OWN_DATA
from linreg_ui.state.links import complete, share_link
from linreg_ui.state.pages import PAGES

# The most that a QR code holds.
_QR_BYTES = 2953


@st.dialog("Share", width="medium")
def share_dialog(experiment: Experiment) -> None:
    current, data = session(), ""
    if "epoch" in (told := mount("epoch_probe", {"kind": "epoch"})):
        st.session_state["shared_epoch"] = float(told["epoch"])
    chosen = complete(current.page, experiment.settings, current.chosen)
    if current.page == "lessons":
        own = {name: current.chosen.get(name) for name in PAGES["lessons"].shows}
        chosen = own | {"scene": experiment.settings.scene}
    elif experiment.dataset.key in OWN_DATA:
        data = _own_data(experiment)
        chosen["dataset"] = "link" if data else "upload"

    page_url = (st.context.url or "") + "/" * (current.page == "fit")
    link = share_link(page_url, chosen, st.session_state.get("shared_epoch"), data)
    st.caption("This link opens this page with your settings, paused at the epoch on screen.")
    st.code(link, language=None, wrap_lines=len(link) < 400)
    if len(link) > _QR_BYTES:
        st.caption("The link is too long for a QR code.")
    else:
        with st.container(horizontal_alignment="center"):
            st.image(qr_code(link), width=300, alt="QR code of the link")
    if any(f"//{host}" in link for host in ("localhost", "127.0.0.1")):
        st.caption("The app runs on your own computer, so the link works only there.")


def _own_data(experiment: Experiment) -> str:
    try:
        data = link_data.encode(experiment.dataset.frame[experiment.split.design.columns])
    except TableError as error:
        st.info(str(error))
    else:
        if st.checkbox("Put my data in the link", help="Only the columns in use go in."):
            st.caption("Anyone who has the link can read this data.")
            return data
    st.caption("Your data stays private. Whoever opens the link is told that it is missing.")
    return ""


def qr_code(link: str) -> bytes:
    import segno  # Only this dialog needs it.

    picture = io.BytesIO()
    code = segno.make_qr(link, error="L")
    code.save(picture, kind="png", scale=max(4, 680 // code.symbol_size()[0]))
    return picture.getvalue()
