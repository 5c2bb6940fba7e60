"""Tables in and out: random CSV files to upload, and Markdown to print."""

import numpy as np
import pandas as pd


def random_csv(rows: int, features: int, decimals: int = 4, seed: int = 0) -> bytes:
    """The features, then a y that depends on them."""
    random = np.random.default_rng(seed)
    x = random.normal(50, 15, (rows, features))
    frame = pd.DataFrame(x).add_prefix("x")
    frame["y"] = x @ random.uniform(1, 3, features) + random.normal(0, 10, rows)
    return frame.round(decimals).to_csv(index=False).encode()


def print_head(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1))


def print_row(*cells: str | float) -> None:
    """Rows appear as they are measured, so that a later failure loses none of them."""
    print("|", " | ".join(map(_text, cells)), "|", flush=True)


def _text(cell: str | float) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if isinstance(cell, int) or cell >= 100 else f"{cell:.1f}"
