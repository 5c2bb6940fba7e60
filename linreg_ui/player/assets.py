"""Where the browser's files are."""

from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).with_name("web")
PLOTLY = Path(str(files("plotly"))) / "package_data"
