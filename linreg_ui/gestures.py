"""What each gesture in the player does to the session."""

import numpy as np

from linreg_ui.controls.by_hand import set_points
from linreg_ui.controls.descent import start_at
from linreg_ui.controls.tab import Gesture, session, tab
from linreg_ui.state.settings import RULES
from linreg_ui.views.lessons.course import open_lesson, turn_page


def hear(gesture: Gesture) -> None:
    current = session()
    match gesture:
        case {"choose": dict(changes)}:
            current.choose({name: value for name, value in changes.items() if name in RULES})
        case {"pick": [alpha, _]}:
            current.choose({"alpha": f"{float(alpha):.3g}"})
        case {"start": theta} if (shown := tab().experiment) and shown.features == 1:
            start_at(shown, np.array(theta, dtype=float))
        case {"points": rows, "stroke": stroke}:
            set_points(rows, int(stroke))
        case {"page": int(direction)} if current.page == "lessons":
            turn_page(current, direction)
        case {"open": str(name)} if current.page == "lessons":
            open_lesson(current, name)
