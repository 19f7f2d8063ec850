"""The one mechanism behind every live figure."""

from .controls import button, choice, slider, tick_box
from .explore import explore
from .explorer import Explorer
from .upload import Upload

__all__ = ["Explorer", "Upload", "button", "choice", "explore", "slider", "tick_box"]
