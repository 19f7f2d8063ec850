"""The widget that shows a frame and reports the pointer and the keys."""

from base64 import b64encode
from pathlib import Path

import anywidget
import traitlets

_HERE = Path(__file__).parent


def _address(frame: bytes, _: object = None) -> str:
    """A browser puts up a data address sooner than it does bytes, which need a Blob."""
    return f"data:image/jpeg;base64,{b64encode(frame).decode('ascii')}"


class Picture(anywidget.AnyWidget):
    """A JPEG `frame` with its `readout`. It asks for a frame every `pace` ms, unless that is 0.

    The page sets `pixels` to the picture's width on the screen.
    """

    _esm = (_HERE / "picture.js").read_text(encoding="utf-8")
    _css = (_HERE / "picture.css").read_text(encoding="utf-8")

    frame = traitlets.Bytes().tag(sync=True, to_json=_address)
    readout = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    pixels = traitlets.Int().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    shape = traitlets.Unicode().tag(sync=True)
    pace = traitlets.Int(0).tag(sync=True)
