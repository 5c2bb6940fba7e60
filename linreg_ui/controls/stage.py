"""Puts a scene in the player, and offers to share and export it."""

import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from linreg_ui.budget import MB, room_for
from linreg_ui.charts.ladder import ladder, sliders
from linreg_ui.charts.starts import grid, is_exact
from linreg_ui.charts.tracks import Channels
from linreg_ui.controls.export import export_dialog
from linreg_ui.controls.share import share_dialog
from linreg_ui.controls.tab import tab, write_address
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.split import FEWER
from linreg_ui.memo import memo
from linreg_ui.player.component import mount
from linreg_ui.player.packing import pack
from linreg_ui.player.scene import Cue, Grid, Handles, Ladder, Scene, Slider
from linreg_ui.state.settings import DEFAULTS

_MOVE_START = ("start", "line", "points")


def play(
    experiment: Experiment,
    build: Callable[[], Scene],
    channels: Channels | None = None,
    subject: Hashable = (),
    start: Cue | None = None,
    settings: Sequence[str] = ("alpha",),
) -> None:
    """With `channels` there is a slider for each of the `settings`, whose ladder holds them.

    The playhead goes back to its `start` for other data, other columns or another `subject`.
    """
    now, dataset = tab(), experiment.dataset
    current = now.session
    write_address()
    # It must be the same after a reload, which Python's own hash is not.
    name = repr((dataset.key, dataset.version, experiment.split.design, subject))
    page = f"{current.page} sandbox" if current.sandbox else current.page
    cue = replace(start or Cue(), page=page, id=str(zlib.crc32(name.encode())))
    if current.orders.setdefault("for", cue.id) != cue.id:
        current.orders.clear()
    if (epoch := current.orders.get("epoch")) is not None:
        cue = replace(cue, epoch=epoch, play=False)
    cue = replace(cue, present=current.orders.get("present", False))

    def without(*names: str) -> Hashable:
        """Runs do not depend on what they vary, so a new value leaves them in the browser."""
        return current.page, experiment.changed({name: DEFAULTS[name] for name in (*names, "near")})

    def grid_key(handles: Handles) -> Hashable:
        """An exact grid still serves when the map has grown."""
        varied = ("m0",) if experiment.settings.hold_b else ("m0", "b0")
        return without(*varied), is_exact(experiment) or (*handles.low, *handles.high)

    def scene_packet() -> tuple[bytes, list[Slider], Handles | None]:
        with room_for(12 * MB + experiment.memory, FEWER):
            scene, offered = build(), sliders(experiment, settings if channels else ())
            offered = [replace(one, ladder=str(hash(without(one.setting)))) for one in offered]
            movable = any(panel.gesture in _MOVE_START for panel in scene.panels)
            handles = scene.handles if movable else None
            handles = handles and replace(handles, grid=str(hash(grid_key(handles))))
            scene = replace(scene, cue=cue, sliders=offered, handles=handles, heard=now.heard)
            return pack(replace(scene, near=experiment.settings.near)), offered, handles

    now.experiment = experiment
    packet, offered, handles = memo(now, "scene", (experiment, cue, now.heard), scene_packet)
    show(packet)

    def send_runs() -> None:
        if channels:
            for one in offered:
                runs = partial(ladder, experiment, one, channels)
                _send_ahead(one.setting, without(one.setting), runs)
        if handles:
            _send_ahead("start", grid_key(handles), partial(grid, experiment, handles))

    now.last_job = send_runs if offered or handles else None


def _send_ahead(setting: str, key: Hashable, make: Callable[[], Ladder | Grid | None]) -> None:
    """The runs that a drag of this setting is followed with. They are made anew for a new `key`."""

    def packed() -> bytes | None:
        with room_for(20 * MB, FEWER):
            runs = make()
            return pack(runs) if runs else None

    if packet := memo(tab(), f"ahead {setting}", key, packed):
        tab().packets.append(packet)
        mount(f"ahead_{setting}", packet)


def show(packet: bytes) -> None:
    tab().packets = [packet]
    mount("player", packet)


def share_and_export(experiment: Experiment, one_run: bool = True) -> None:
    """Call it after `play`, so that nothing is offered for a run that was refused."""
    share, export = st.sidebar.columns(2)
    if share.button("Share", icon=":material/share:", width="stretch"):
        share_dialog(experiment)
    if export.button("Export", icon=":material/download:", width="stretch"):
        export_dialog(experiment if one_run else None)
