"""The form, and the finding in words and beside the right descent."""

from html import escape

import streamlit as st

from linreg_core import Match
from linreg_core.explain import NO_BUG
from linreg_io.messages import say
from linreg_ui.charts import markup
from linreg_ui.charts.runs import racing_loss, racing_panels
from linreg_ui.charts.tracks import frames, place_channels
from linreg_ui.charts.weights import weights_panel
from linreg_ui.controls.fields import choice_field, field
from linreg_ui.controls.layout import below
from linreg_ui.controls.tab import session
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.scene import Scene
from linreg_ui.state.labels import MISTAKES
from linreg_ui.text import markdown
from linreg_ui.views.check_my_result.finding import Finding


def check_scene(experiment: Experiment, finding: Finding) -> Scene:
    right, is_line = frames(finding.right, near=experiment.settings.near), experiment.features == 1
    paths = {"The right descent": (right.epoch, right.theta)}
    if finding.matches and (theirs := finding.matches[0]).name != "correct":
        paths[theirs.title] = theirs.epoch.astype(float), theirs.theta
    tracks = [place_channels(experiment, *path) for path in paths.values()]
    bars = [("run0", "right"), ("run1", "mistaken (lower bar)")][: len(tracks)]
    panels = (
        racing_panels(experiment, tracks)
        if is_line
        else [weights_panel(experiment, right.theta[0], bars), racing_loss(experiment, tracks)]
    )
    header, symbols = "", experiment.settings.symbols
    names = ({"m": symbols.m, "b": symbols.b} if is_line else {}) | {"loss": "loss"}
    for i, title in enumerate(paths):
        figures = ", ".join(f"{text} {markup.slot(name, track=i)}" for name, text in names.items())
        header += markup.readout(
            f"<span>{markup.badge(i)} <b>{escape(title)}:</b> {figures}</span>"
        )
    areas, run = [" ".join(panel.id for panel in panels)], finding.right
    return Scene(tracks, panels, areas, header=header, alpha=run.plan.alpha, status=run.status)


def result_form(experiment: Experiment) -> None:
    settings, k = experiment.settings, experiment.features
    m, b, mistake = st.columns([2 if k > 1 else 1, 1, 1.4])
    with m:
        label = say("Your {n} final weights, in order", n=k) if k > 1 else settings.label("my_m")
        field(settings, "my_m", label=label, placeholder="Round it as you like")
    with b:
        field(settings, "my_b", placeholder="nan and inf count too")
    with mistake:
        fitting = {name: text for name, text in MISTAKES.items() if k == 1 or name != "swapped_xy"}
        shown = settings.mistake if settings.mistake in fitting and not settings.my_m else ""
        choice_field("mistake", shown, fitting, _watch_mistake)


def _watch_mistake(name: str) -> None:
    session().choose({"mistake": name or None, "my_m": None, "my_b": None})


def show_finding(finding: Finding) -> None:
    if not finding.summary:
        st.info(
            "Wrote your own gradient descent? Set the data and the settings that you used in the "
            "sidebar, then enter your result above. The app replays the right algorithm and the "
            "usual mistakes, and tells you which gives your numbers. It never needs your code."
        )
        return
    first = finding.matches[0] if finding.matches else None
    (st.success if first and first.name in NO_BUG else st.warning)(markdown(finding.summary))
    if first and first.name != "correct":
        _explain(first)


def show_other_matches(finding: Finding) -> None:
    if others := finding.matches[1:]:
        with below(), st.expander("What else gives these numbers"):
            for match in others:
                _explain(match)


def _explain(match: Match) -> None:
    words, code = st.columns([1, 1.15])
    words.markdown(f"**{markdown(match.title)}** (`{match.name}`). {markdown(match.explanation)}")
    if match.wrong_line:
        change = say(
            "# Change this\n{wrong}\n# to this\n{right}",
            wrong=match.wrong_line,
            right=match.right_line,
        )
        code.code(change, language=None, wrap_lines=True)
