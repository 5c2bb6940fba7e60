"""The app away from its checkout: installed by pip, and in clean environments."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, serve

PYTHONS = os.environ.get("PYTHONS", "").split()


def pip(*arguments, python=sys.executable):
    subprocess.run([python, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def works_whole(visit, server):
    lesson = visit("lessons?scene=many-features&answer=2", at=server)
    expect(lesson.player).to_contain_text("Right")
    # The theme's smaller type shows that its file was found.
    assert lesson.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "15px"
    screen = visit("many_features?dataset=upload", at=server, ready=False)
    screen.upload("a;b\n1;2,5\n2;4,5\n3;6,5\n5;10,5\n").shows(ready="true", status="converged")
    expect(screen.page.get_by_text("scikit-learn's LinearRegression")).to_be_visible()
    screen.button("Share").click()
    expect(screen.page.get_by_role("img", name="QR code")).to_be_visible()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_runs_the_whole_app(visit, tmp_path, monkeypatch, source):
    alone = "--no-deps", "--no-build-isolation"
    if source == "wheel":
        pip("wheel", *alone, "--wheel-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    site = tmp_path / "site"
    pip("install", *alone, "--target", site, package)
    monkeypatch.setenv("PYTHONPATH", str(site))
    with serve(command=[str(site / "bin" / "descent-explorer")], cwd=tmp_path) as installed:
        works_whole(visit, installed)


@pytest.mark.skipif(not PYTHONS, reason='slow: name the interpreters, as in PYTHONS="python3.12"')
@pytest.mark.parametrize("python", PYTHONS or [""])
def test_the_requirements_alone_are_enough(visit, tmp_path, python):
    subprocess.run([python, "-m", "venv", tmp_path], check=True)
    clean = str(tmp_path / "bin" / "python")
    pip("install", "-r", ROOT / "requirements.txt", python=clean)
    with serve(command=[clean, "-m", "streamlit", "run", "app.py"]) as hosted:
        works_whole(visit, hosted)
