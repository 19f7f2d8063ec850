"""Lesson 10: from your own table to a result that you can defend."""

from .bench import Workbench
from .html_tables import show_table
from .prose import write_up

__all__ = ["Workbench", "show_table", "write_up"]
