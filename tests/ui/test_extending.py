"""A loss or an optimizer joins the app with its definition and one row of labels."""

import shutil
import subprocess
import sys

from linreg_io.datasets import ROOT

LOSS = """
import numpy as np

@dataclass(frozen=True)
class SoftL1(Loss):
    width: float = 1.0

    def value(self, predicted, y):
        return np.hypot(predicted - y, self.width)

    def slope(self, predicted, y):
        return (predicted - y) / np.hypot(predicted - y, self.width)
"""
OPTIMIZER = """
@dataclass(frozen=True)
class Clipped(Optimizer):
    def init(self, theta):
        return None

    def update(self, theta, g, state, alpha):
        return theta - alpha * np.clip(g, -1, 1), None
"""
ROWS = {
    "OPTIMIZERS": '"clipped": Option(optimizers.Clipped, "Clipped"),',
    "LOSSES": '"soft": Option(losses.SoftL1, "Soft", {"width": real(1.0, "Width", 0.01)}),',
}
USE = """
import numpy as np
from conftest import App
from scipy.optimize import minimize

from linreg_io.datasets import load

x, y = load("anscombe-3").frame.to_numpy().T
best = minimize(lambda line: np.hypot(line[0] * x + line[1] - y, 0.5).mean(), [0, 0], tol=1e-12).x
link = "dataset=anscombe-3&loss=soft&width=0.5"
page = App(link).unfold("More")
assert page.value("Width") == 0.5
assert page.scene["status"] == "converged", page.scene["header"]
assert np.allclose(page.line, best, atol=2e-3), (page.line, best)

for wrong in ("alpha=1e-6", "alpha=30&epochs=20", "batch=3&alpha=5&epochs=20"):
    unfinished = App(f"{link}&{wrong}")
    assert unfinished.scene["status"] not in ("converged", "settled"), wrong
    assert unfinished.fix().scene["status"] in ("converged", "settled"), wrong

page.select("Optimizer", "clipped").type("Learning rate α", 0.01).select("Scaling", "none")
assert np.allclose([page.track["m"][1], page.track["b"][1]], 0.01, atol=1e-4)
page.click("Export")
assert len(page.click("Pin this run").type("Epochs", 9).scene["tracks"]) == 2
for name in ("step_by_step", "many_features"):
    assert App(f"{link}&optimizer=clipped", name).scene["status"]
assert App(f"{link}&view=sweep", "compare").scene["status"]
assert "squared loss" in App(link, "compare").text
assert App(f"{link}&my_m=1&my_b=1", "check_my_result").at.error
assert len(App("race=optimizers", "compare").scene["tracks"]) == 6
"""


def test_a_new_loss_and_a_new_optimizer_work_on_every_page(tmp_path):
    for name in ("linreg_core", "linreg_io", "linreg_ui", "pages", "data"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("app.py", "tests/ui/conftest.py"):
        shutil.copy(ROOT / name, tmp_path)
    for name, definition in (("losses", LOSS), ("optimizers", OPTIMIZER)):
        with (tmp_path / "linreg_core" / f"{name}.py").open("a", encoding="utf-8") as file:
            file.write(definition)
    labels = tmp_path / "linreg_ui" / "state" / "labels.py"
    text = labels.read_text("utf-8")
    for table, row in ROWS.items():
        end = text.index("\n}", text.index(f"\n{table} = {{"))
        text = text[:end] + row + text[end:]
    labels.write_text(text, "utf-8")
    done = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
