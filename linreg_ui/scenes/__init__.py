"""Scenes for the player, as pure functions of a run. Nothing here calls Streamlit."""
