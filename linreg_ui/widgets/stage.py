"""Puts a scene in the player, and its α ladder after it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

from linreg_core.descent import Progress
from linreg_ui.memo import memo
from linreg_ui.player.component import Gesture, mount
from linreg_ui.player.packing import pack
from linreg_ui.player.scene import Cue, Scene
from linreg_ui.scenes.ladder import ladder, slider
from linreg_ui.scenes.tracks import Channels
from linreg_ui.settings import RULES
from linreg_ui.tuning import Setup
from linreg_ui.visit import visit
from linreg_ui.widgets.layout import ProgressBar, at_the_end


@dataclass(frozen=True)
class Rungs:
    """What the α slider needs: the run to vary, and its channels."""

    setup: Setup
    channels: Channels


def play(
    key: Hashable,
    build: Callable[[Progress], Scene],
    cue: Cue,
    hear: Callable[[Gesture], None] | None = None,
    rungs: Rungs | None = None,
) -> None:
    """`key` names all that `build` depends on. The playhead starts anew when the cue changes."""
    current = visit()
    cue = current.cue or cue
    # The ladder does not depend on α, so a new α leaves it where it is: in the browser.
    ladder_key = rungs and (current.page, rungs.setup.changed({"alpha": 1.0}))

    def scene_packet() -> bytes:
        with ProgressBar("Training…") as progress:
            scene = build(progress)
        return pack(
            replace(scene, cue=cue, slider=slider(rungs.setup, ladder_key) if rungs else None)
        )

    def ladder_packet() -> bytes | None:
        with ProgressBar("Preparing the α slider…") as progress:
            runs = rungs and ladder(rungs.setup, ladder_key, rungs.channels, progress)
        return pack(runs) if runs else None

    def heard(gesture: Gesture) -> None:
        current.pending.append(partial(_hear_settings, gesture))
        if hear:
            current.pending.append(partial(hear, gesture))

    current.packets = [memo(current, "scene", (current.page, key, cue), scene_packet)]
    mount("player", current.packets[0], heard)

    def feed_slider() -> None:
        if packet := memo(current, "ladder", ladder_key, ladder_packet):
            current.packets.append(packet)
            mount("ladder", packet)

    at_the_end(feed_slider)


def _hear_settings(gesture: Gesture) -> None:
    if "alpha" in gesture:
        visit().choose({"alpha": gesture["alpha"]})
    if "choose" in gesture:
        visit().choose({name: v for name, v in gesture["choose"].items() if name in RULES})
