"""Descent Explorer. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from linreg_ui.server.files import serving_files
from linreg_ui.server.visitors import admitting_uploads, tidying_up
from linreg_ui.shell import run_app

if __name__ == "__main__":
    run_app()
else:
    # Streamlit imports this file once to build the server, and then runs it for each page view.
    layers = [Middleware(serving_files), Middleware(admitting_uploads)]
    app = st.App(__file__, lifespan=tidying_up, middleware=layers)
