"""Settings, links, and what a tab remembers. No Streamlit."""
