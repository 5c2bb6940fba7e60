"""The two buttons at the foot of every sidebar."""

from collections.abc import Sequence

import streamlit as st

from linreg_ui.settings import Settings
from linreg_ui.study import Study
from linreg_ui.visit import visit
from linreg_ui.widgets.export import Work, export_dialog
from linreg_ui.widgets.share import share_dialog


def share_and_export(
    settings: Settings, columns: Sequence[str] = (), work: Work | None = None
) -> None:
    """Call it after the player, so that nothing is offered for a run that was refused."""
    share, export = st.sidebar.columns(2)
    if share.button("Share", icon=":material/share:", width="stretch"):
        visit().shared_epoch = None
        share_dialog(settings, columns)
    if export.button("Export", icon=":material/download:", width="stretch"):
        export_dialog(work)


def line_outputs(study: Study, one_run: bool = True) -> None:
    cloud, settings = study.cloud, study.settings
    work = Work(study.setup, [cloud.x_title], cloud.y_title) if one_run else None
    share_and_export(settings, [settings.x, settings.y], work)
