"""The installed command, `descent-explorer`. Its arguments go to `streamlit run`."""

import sys

from streamlit.web import cli

from linreg_io.datasets import ROOT


def main() -> None:
    # Of two values for one flag the later wins, so the user can still choose another address.
    cli.main(["run", str(ROOT / "app.py"), "--server.address=localhost", *sys.argv[1:]])
