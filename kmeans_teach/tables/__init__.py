"""Your own table in, labelled rows out."""

from .cluster import TableResult, cluster_table
from .export import export
from .prepare import BLANKS, SCALES, prepare, suggest_log
from .read import read_table
from .scores import compare_scores, preferred_ks, score_table
from .script import cluster_script
from .table import Table, summarise

__all__ = [
    "BLANKS",
    "SCALES",
    "Table",
    "TableResult",
    "cluster_script",
    "cluster_table",
    "compare_scores",
    "export",
    "preferred_ks",
    "prepare",
    "read_table",
    "score_table",
    "suggest_log",
    "summarise",
]
