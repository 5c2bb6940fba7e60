"""An animated GIF from the frames that the player drew. Every slide program plays one."""

import base64
import io
from collections.abc import Sequence

from PIL import Image

from linreg_io.messages import say
from linreg_io.table import TableError

MAX_FRAMES = 100
MAX_PIXELS = 2_500_000
_FRAME_MS = 100
_REST_MS = (800, 2000)


def gif_from(frames: Sequence[str]) -> bytes:
    """`frames` are PNG data addresses of one size."""
    if not 2 <= len(frames) <= MAX_FRAMES:
        raise TableError(say("A clip needs between 2 and {most} frames.", most=MAX_FRAMES))
    # One palette for all frames keeps the parts that stand still the same, and the file small.
    palette = _picture(frames[len(frames) // 2]).quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (
        _picture(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    times = [_REST_MS[0], *[_FRAME_MS] * (len(frames) - 2), _REST_MS[1]]
    clip = io.BytesIO()
    first.save(clip, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return clip.getvalue()


def _picture(address: str) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])), formats=["PNG"])
        if image.width * image.height <= MAX_PIXELS:
            return image.convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise TableError(say("The recording was damaged. Please try again.")) from error
    raise TableError(say("The player is too large to record. Enlarge one panel, and try again."))
