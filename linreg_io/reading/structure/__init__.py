"""Where the table lies in a grid: its header, and its rows of data."""
