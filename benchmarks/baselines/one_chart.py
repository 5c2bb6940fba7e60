"""The least that a Streamlit page with a Plotly chart can be."""

import streamlit as st

st.plotly_chart({"data": [{"x": [1, 2, 3, 4, 5, 6], "y": [3, 5, 7, 9, 11, 13]}]})
