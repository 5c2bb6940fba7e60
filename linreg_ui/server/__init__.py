"""What the web server does around Streamlit: it serves scripts, admits uploads and tidies up."""
