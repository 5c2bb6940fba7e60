"""Data, a model and a plan: their runs, the verdict and the fixes. No Streamlit."""
