"""Your own table in, labelled rows out."""

from .cluster import TableResult, cluster_table
from .export import export
from .prepare import prepare, suggest_log
from .read import read_table
from .script import cluster_script
from .table import Table, summarise

__all__ = [
    "Table",
    "TableResult",
    "cluster_script",
    "cluster_table",
    "export",
    "prepare",
    "read_table",
    "suggest_log",
    "summarise",
]
