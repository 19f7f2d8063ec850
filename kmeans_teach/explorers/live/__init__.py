"""The one mechanism behind every live figure."""

from .controls import button, choice, slider, tick_box
from .explorer import Explorer
from .scene import explore
from .upload import Upload

__all__ = ["Explorer", "Upload", "button", "choice", "explore", "slider", "tick_box"]
