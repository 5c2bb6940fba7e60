"""Descent Explorer. Start it with `streamlit run app.py`."""

from linreg_ui.shell import run_app

run_app()
