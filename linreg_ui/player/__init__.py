"""The player: Python computes a scene once, and the browser plays it."""

from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).with_name("web")
PLOTLY = Path(str(files("plotly"))) / "package_data"
SHEETS = sorted(WEB.glob("*.css"))
