"""The Streamlit controls that the pages share."""
