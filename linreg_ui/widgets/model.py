"""The sidebar and the player of a model with many features."""

from functools import partial

import streamlit as st

from linreg_core import Run
from linreg_core.descent import Progress
from linreg_io.columns import number_columns, usable_columns
from linreg_io.datasets import Dataset
from linreg_io.features import Design, encodable_columns
from linreg_io.real_estate import recognise
from linreg_io.results import Outcome
from linreg_ui.memo import memo
from linreg_ui.model import Model, design_of, model_of, textbook
from linreg_ui.player.scene import Cue, Scene
from linreg_ui.scenes.many import many_scene, model_channels
from linreg_ui.settings import Chosen, Settings
from linreg_ui.text import shorten
from linreg_ui.visit import visit
from linreg_ui.widgets import descent
from linreg_ui.widgets.fields import choice_field, list_field, number_row
from linreg_ui.widgets.layout import folded
from linreg_ui.widgets.line import known_column
from linreg_ui.widgets.preview import preview_button
from linreg_ui.widgets.stage import Rungs, play


def choose_model(dataset: Dataset, defaults: Chosen | None = None) -> Model:
    frame, current = dataset.frame, visit()
    numbers, inputs, classic = memo(
        dataset,
        "inputs",
        None,
        lambda: (
            number_columns(frame),
            usable_columns(frame) + encodable_columns(frame),
            recognise(frame),
        ),
    )
    if classic:
        st.button(
            "Use the textbook set-up",
            icon=":material/menu_book:",
            width="stretch",
            help="Min-max scaling, a 70/30 split with seed 100, α = 0.001 and 10,000 epochs.",
            on_click=current.choose,
            args=(textbook(classic),),
        )
    choice_field("target", known_column("target", numbers, dataset.y), numbers, current.retune)
    _drop_unknown_features(inputs)
    chosen = {**(defaults or {}), **current.chosen}
    design = design_of(dataset, chosen)
    with st.expander(
        f"Features ({len(design.features)})", key="features_open", expanded=not design.features
    ):
        _design_fields(design, [name for name in inputs if name != design.target], numbers)
    number_row(Settings(**chosen), "test", "split_seed")
    model = model_of(dataset, chosen)
    preview_button(
        dataset, sum(len(rows.lines) for rows in model.split.sides.values()), model.split.left_out
    )
    return model


def _drop_unknown_features(inputs: list[str]) -> None:
    values = visit().choices().values
    if unknown := [name for name in values.get("features", ()) if name not in inputs]:
        values["features"] = tuple(name for name in values["features"] if name in inputs)
        visit().notices.append(
            f"This data has no usable column “{shorten(unknown[0])}”, so it is left out."
        )


def _design_fields(design: Design, inputs: list[str], numbers: list[str]) -> None:
    retune = visit().retune
    help_text = (
        "A text column becomes one 0/1 column for each of its values but the first (one-hot)."
    )
    list_field("features", design.features, inputs, retune, help=help_text)
    measured = [name for name in design.features if name in numbers]
    for term in ("squared", "logged"):
        values = [name for name in getattr(design, term) if name in measured]
        list_field(term, values, measured, retune, placeholder="None")


def model_settings(model: Model) -> None:
    descent.main_settings(model.settings)
    descent.scaling_field(model.settings)
    folded("More", _more, model)


def _more(model: Model) -> None:
    names = model.split.names
    if len(names) > 2:
        st.caption("The two weights of the loss surface")
        for name, place in zip(("across", "up"), model.pair, strict=True):
            choice_field(name, names[place], names)
    descent.loss_field(model.settings)
    descent.method_settings(model.settings)
    descent.typed_note()


def play_model(model: Model) -> None:
    def build(progress: Progress) -> Scene:
        run = model.setup.run(progress)
        outcome_of(model, run)
        return many_scene(model, run)

    cue = Cue(f"{visit().data_id[:40]} {model.split.encoder.design}")
    play(model, build, cue, rungs=Rungs(model.setup, partial(model_channels, model)))


def outcome_of(model: Model, run: Run | None = None) -> Outcome:
    """Kept from when the scene was built, so that the results do not train again."""
    return memo(visit(), "outcome", model.setup, lambda: Outcome.of(run or model.setup.run()))
