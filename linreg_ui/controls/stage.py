"""Puts a scene in the player, and offers to share and export it."""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import replace

import streamlit as st

from linreg_ui.budget import MB, room_for
from linreg_ui.charts.ladder import ladder, slider
from linreg_ui.charts.tracks import Channels
from linreg_ui.controls.export import export_dialog
from linreg_ui.controls.share import share_dialog
from linreg_ui.controls.tab import tab, write_address
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.split import FEWER
from linreg_ui.memo import memo
from linreg_ui.player.component import mount
from linreg_ui.player.packing import pack
from linreg_ui.player.scene import Cue, Scene


def play(
    experiment: Experiment,
    build: Callable[[], Scene],
    channels: Channels | None = None,
    subject: Hashable = (),
    start: Cue | None = None,
) -> None:
    """With `channels` there is an α slider, whose ladder of runs holds them.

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
    # The ladder does not depend on α, so a new α leaves it where it is: in the browser.
    any_alpha = current.page, experiment.changed({"alpha": 1.0, "near": 0.0})
    ladder_id = str(hash(any_alpha))

    def scene_packet() -> bytes:
        with room_for(12 * MB + experiment.memory, FEWER):
            scene = replace(build(), near=experiment.settings.near)
            return pack(replace(scene, cue=cue, slider=channels and slider(experiment, ladder_id)))

    def ladder_packet() -> bytes | None:
        with room_for(20 * MB, FEWER):
            runs = channels and ladder(experiment, ladder_id, channels)
            return pack(runs) if runs else None

    def feed_slider() -> None:
        if packet := memo(now, "ladder", any_alpha, ladder_packet):
            now.packets.append(packet)
            mount("ladder", packet)

    now.experiment = experiment
    show(memo(now, "scene", (experiment, cue), scene_packet))
    now.last_job = channels and feed_slider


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
