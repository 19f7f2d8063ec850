import ast
import runpy
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from kmeans_teach import read_table
from kmeans_teach.tables import cluster_script, cluster_table, export
from kmeans_teach.tables.prepare import BLANKS, SCALES


def customers():
    rng = np.random.default_rng(0)
    group = np.repeat([0, 1, 2], 10)
    frame = pd.DataFrame(
        {
            "who": [f"c{i}" for i in range(30)],
            "spend": rng.lognormal(2 * group, 0.3),
            "cluster": rng.poisson(6 * group),
            "row": rng.normal(4 - 4 * group),
            "weight": [f"${value:.1f}" for value in rng.normal(70, 5, 30)],
        }
    )
    frame.loc[[3, 17], "spend"] = np.nan
    frame.loc[25, "spend":] = np.nan
    return frame


def save(result, folder, name="clusters.xlsx"):
    export(result, folder / name)
    (folder / "cluster.py").write_text(cluster_script(result, name), encoding="utf-8")
    return folder / "cluster.py"


def labels_from(script):
    return pd.read_csv(script.with_name("cluster_labels.csv"), index_col=0)["cluster"]


def reported(result):
    return {row + 2: label for row, label in result.labels.dropna().items()}


@pytest.mark.parametrize("blanks", BLANKS)
@pytest.mark.parametrize("scale", SCALES)
def test_the_script_gives_the_same_points_and_labels(scale, blanks, tmp_path):
    result = cluster_table(read_table(customers()), 3, scale=scale, blanks=blanks)
    script = save(result, tmp_path)
    names = runpy.run_path(str(script))
    assert_allclose(names["X"], result.prepared.X, atol=1e-9)
    assert labels_from(script).to_dict() == reported(result)
    assert names["model"].inertia_ == pytest.approx(result.clustering.inertia)


def test_it_finds_clear_clusters_with_no_help_from_the_report(tmp_path):
    result = cluster_table(
        read_table(customers().dropna(), columns=["spend", "row"]), 3, scale="log"
    )
    script = save(result, tmp_path)
    book = openpyxl.load_workbook(tmp_path / "clusters.xlsx")
    book["Centres"].delete_rows(2, 3)
    for cell in book["Features"]["B"][1:]:
        cell.value = 0
    book.save(tmp_path / "clusters.xlsx")
    runpy.run_path(str(script))
    assert labels_from(script).to_dict() == reported(result)


def test_it_says_when_its_own_search_ends_elsewhere(tmp_path, capsys):
    noise = pd.DataFrame(np.random.default_rng(0).random((120, 5)))
    result = cluster_table(read_table(noise), 14)
    script = save(result, tmp_path)
    runpy.run_path(str(script))
    assert labels_from(script).to_dict() == reported(result)
    assert "from the reported centres" in capsys.readouterr().out


def test_a_users_text_stays_text(tmp_path):
    names = ['"""\nprint(1)', "{k} \\", "收入 'x'"]
    frame = pd.DataFrame(np.random.default_rng(0).random((12, 3)), columns=names)
    result = cluster_table(read_table(frame, name='"""\n1/0'), 1)
    script = save(result, tmp_path, "Li's {k} 数据.xlsx")
    runpy.run_path(str(script))
    assert labels_from(script).tolist() == [0] * 12
    assert script.read_bytes().isascii()


@pytest.mark.slow
def test_it_runs_alone_from_any_folder(tmp_path):
    result = cluster_table(read_table(customers()), blanks="median", scale="log")
    script = save(result, tmp_path)
    run = subprocess.run([sys.executable, "-I", script], capture_output=True, text=True, check=True)
    assert "30 of 30 rows are in their reported cluster" in run.stdout
    assert f"Silhouette: {result.score:.3f}" in run.stdout
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).split(".")[0]
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported - sys.stdlib_module_names == {"numpy", "pandas", "sklearn"}
