"""The workbench shows, writes up and exports one result."""

import re
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from workbench_steps import (
    NAMES,
    choose,
    choose_k_once,
    cleaned,
    click,
    drawn_sizes,
    reproduced,
    small_bench,
    survey,
    upload,
    visible,
)

import kmeans_teach as kt
from kmeans_teach import datasets
from kmeans_teach.explorers.workbench import Workbench, html_tables, open_table, report, write_up
from kmeans_teach.plots import features
from kmeans_teach.tables import TableResult, cluster, cluster_table

FILES = Path(__file__).parents[1] / "tables" / "files"
pytestmark = pytest.mark.usefixtures("hands")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cluster, "choose_k", choose_k_once)


def exports():
    return sorted(path.name for path in Path("my_work").glob("*") if path.is_dir())


def test_the_penguins_leave_no_files_and_the_k_slider_clusters_nothing(monkeypatch):
    bench = Workbench()
    assert (bench["k"], drawn_sizes(bench)) == (2, [219, 123])
    monkeypatch.setattr(TableResult, "with_k", None)
    choose(bench, k=5)
    assert drawn_sizes(bench) == bench.result.sizes.tolist()
    assert len(drawn_sizes(bench)) == 5
    assert reproduced(bench).labels.equals(bench.result.labels)
    assert not list(Path().iterdir())


def test_an_upload_opens_on_its_columns_and_points_at_the_traps():
    upload(bench := small_bench(), "survey.csv", survey())
    notes = {row[1]: row[-1] for row in bench.controls["columns"].rows}
    assert (bench["view"], drawn_sizes(bench)) == ("Columns", [])
    assert "category" in notes.pop("grade")
    assert "200" in notes.pop("<b>ozone</b>")
    assert not any(notes.values())


def test_it_asks_about_codes_and_blanks_before_clustering():
    upload(bench := small_bench(), "survey.csv", survey())
    choose(bench, view="Clusters")
    assert "missing=" in bench.picture.readout
    choose(bench, missing="-200")
    assert "4 of 45 rows" in bench.picture.readout
    click(bench, "export")
    assert (drawn_sizes(bench), exports()) == ([], [])
    choose(bench, blanks="drop")
    assert sum(drawn_sizes(bench)) == 41
    assert reproduced(bench).labels.equals(bench.result.labels)
    choose(bench, missing="[]")
    assert sum(drawn_sizes(bench)) == 45


def long_table(rows):
    """Four groups of different sizes, and ten far rows."""
    rng = np.random.default_rng(0)
    values = (
        rng.normal(size=(rows, 3)) + 9 * np.eye(4, 3)[rng.choice(4, rows, p=[0.4, 0.3, 0.2, 0.1])]
    )
    values[:10] += 300
    return pd.DataFrame(values.round(3), columns=["a", "b", "c"])


@pytest.mark.parametrize("rows", [200, pytest.param(50_000, marks=pytest.mark.slow)])
def test_a_long_table_has_one_result_of_which_only_the_picture_is_a_sample(rows, monkeypatch):
    if rows == 200:
        monkeypatch.setattr(open_table, "QUICK_ROWS", 100)
        monkeypatch.setattr(features, "MOST_DRAWN", 50)
    long_table(rows).to_csv("long.csv", index=False)
    bench = Workbench("long.csv", k=3)
    result, saved = bench.result, bench.export()
    assert f"Sizes {', '.join(map(str, result.sizes))}." in bench.picture.readout
    assert (result.sizes.sum(), result.sizes.min(), min(drawn_sizes(bench))) == (rows, 10, 10)
    assert sum(drawn_sizes(bench)) < rows / 2
    places = kt.plots.project(result.prepared.X, "abc").places
    for j, line in enumerate(bench.axes[0].lines):
        assert np.isin(line.get_xdata(), places[result.clustering.labels == j, 0]).all()

    labels = result.labels.tolist()
    assert (
        pd.read_excel(saved / "clusters.xlsx", "Rows", engine="openpyxl")["cluster"].tolist()
        == labels
    )
    assert reproduced(bench).labels.tolist() == labels
    assert "\n\n".join(write_up(result)) in (saved / "write_up.txt").read_text("utf-8")
    for name in report.FIGURES:
        with Image.open(saved / f"{name}.png") as figure:
            assert round(figure.info["dpi"][0]) == 300
    monkeypatch.chdir(saved)
    runpy.run_path("cluster.py", run_name="__main__")
    assert pd.read_csv("cluster_labels.csv")["cluster"].tolist() == labels


def test_it_shows_that_it_is_busy_and_clusters_a_long_table_once_for_each_k(monkeypatch):
    monkeypatch.setattr(open_table, "QUICK_ROWS", 10)
    bench, said = cleaned(), []
    bench.picture.observe(lambda change: said.append(change.new), "readout")
    for k in 5, 3, 5, 3:
        choose(bench, k=k)
    assert said.count("Clustering every row…") == 1


def test_a_double_click_exports_once_and_nothing_is_replaced(monkeypatch):
    monkeypatch.setattr(report, "figures", lambda result: [report.Figure((1, 1))] * 3)
    bench = cleaned()
    click(bench, "export")
    Path("my_work/survey K3/write_up.txt").write_text("my words", "utf-8")
    click(bench, "export")
    assert exports() == ["survey K3"]
    assert "my_work/survey K3" in bench.picture.readout
    choose(bench, scale="range", k=3)
    click(bench, "export")
    assert exports() == ["survey K3", "survey K3 (2)"]
    assert Path("my_work/survey K3/write_up.txt").read_text("utf-8") == "my words"
    Path("my_work/survey K3 (2)").rename("handed in")
    click(bench, "export")
    assert exports() == ["survey K3", "survey K3 (2)"]


def test_an_interrupted_export_says_so_and_leaves_nothing(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    bench = cleaned()
    monkeypatch.setattr(report, "figures", interrupt)
    with pytest.raises(KeyboardInterrupt):
        click(bench, "export")
    assert "Interrupted" in bench.picture.readout
    assert exports() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["contest.xlsx", "customers.csv", "regions_gbk.csv", "semicolons.csv"]
)
def test_files_as_students_bring_them(name):
    upload(bench := small_bench(), name, (FILES / name).read_bytes())
    choose(bench, blanks="zero", view="Scores", k=2)
    assert reproduced(bench).labels.equals(bench.result.labels)
    assert len(list(bench.export().iterdir())) == 6


def test_an_ambiguous_file_is_settled_in_a_box():
    upload(bench := small_bench(), "a.csv", b"x;y\n1.234;5\n7;2\n9;9\n")
    assert "decimal=" in bench.picture.readout
    assert (bench["file"], visible(bench, "refused")) == ("", True)
    click(bench, "refused")
    assert (bench["view"], visible(bench, "refused")) == ("Reading", False)
    choose(bench, decimal=",")
    assert bench.result.table.values[0, 0] == 1234


def test_a_question_comes_with_the_box_for_its_answer():
    text = b"who,h,w\nAnn,170,60\nBo,180,80\nCai,160,55\nMean,170,65\nSkew,0,1.46\n"
    upload(bench := small_bench(), "a.csv", text)
    choose(bench, view="Clusters")
    assert "leave_out=[5, 6]" in bench.picture.readout
    assert (visible(bench, "leave_out"), visible(bench, "header")) == (True, False)
    choose(bench, leave_out="[5, 6]")
    assert (bench.result.labels.count(), visible(bench, "leave_out")) == (3, False)


@pytest.mark.parametrize(
    "box", ["header", "encoding", "separator", "leave_out", "names", "missing"]
)
def test_whatever_is_typed_gives_a_table_or_a_message(box):
    bench = Workbench(FILES / "customers.csv")
    for words in [
        "abc",
        "-1",
        "2.5",
        "None",
        "[[1]]",
        '{"a": [1]}',
        '"',
        '"\\n"',
        " ",
        "true",
        "1e999",
    ]:
        choose(bench, **{box: words})
        assert "Reading the file" not in bench.picture.readout
    choose(bench, **{box: ""})
    assert bench.picture.readout.startswith("12 rows, 3 features")


def test_too_few_rows_or_no_ticks_give_a_message():
    choose(bench := Workbench(pd.DataFrame({"x": [1.5, 7]})), view="Clusters")
    assert "too few different rows" in bench.picture.readout
    choose(bench, columns=[])
    assert "No column" in bench.picture.readout
    assert "'typo'" in Workbench(survey(), columns=["typo", "grade"]).picture.readout


def test_with_no_evidence_it_opens_on_the_best_cut_and_writes_of_segments():
    frame = pd.DataFrame(datasets.uniform(80).X)
    bench = Workbench(frame, scale="none")
    result, words = bench.result, " ".join(write_up(bench.result))
    assert (result.choice.evidence, bench["k"]) == ("none", result.choice.best_cut)
    assert f"For segments, use K = {result.k}." in bench.picture.readout
    assert f"{result.scores['stability'][result.k]:.2f}" in words
    assert "Segment 1" in words
    for claim in "no clusters", "no groups", "one cloud", "natural", "[":
        assert claim not in words.lower()
    assert reproduced(bench, your_dataframe=frame).labels.equals(result.labels)


def test_only_the_k_with_clear_evidence_is_written_up_as_clusters():
    result = cluster_table(kt.read_table(survey(), columns=NAMES, missing=-200), blanks="drop")
    weak = replace(result.choice, evidence="weak")
    assert (result.k, result.choice.evidence) == (3, "clear")
    assert write_up(result)[-1].startswith("Cluster 2 has")
    assert "segment" not in " ".join(write_up(result)).lower()
    assert "weak" in " ".join(write_up(result, weak))
    for paragraphs in write_up(result, weak), write_up(result.with_k(12)):
        assert paragraphs[-1].startswith("Segment")
        assert re.search("stability|stable", paragraphs[2])
        assert "[" not in " ".join(paragraphs)


def test_the_scores_stand_side_by_side_and_names_stay_text():
    result = cleaned().result
    scores = html_tables.scores_html(result)
    for name in "silhouette", "Calinski–Harabasz", "Davies–Bouldin", "gap":
        assert f"<th>{name}</th>" in scores
    assert f"★ {result.score:.3f}" in scores
    assert "agree" in scores
    for html in html_tables.profiles_html(result), html_tables.reading_html(result.table):
        assert "&lt;b&gt;ozone" in html
        assert "<b>" not in html


def test_the_logarithm_is_suggested_for_skewed_features_until_it_is_taken():
    rng = np.random.default_rng(0)
    bench = Workbench(
        pd.DataFrame({"spent": rng.lognormal(3, 1.5, 40), "age": rng.normal(40, 5, 40)})
    )
    assert ["logarithm" in row[-1] for row in bench.controls["columns"].rows] == [True, False]
    choose(bench, view="Clusters")
    assert "are skewed" in bench.picture.readout
    choose(bench, scale="log")
    assert "skewed" not in bench.picture.readout
    assert_allclose(bench.result.prepared.X, kt.standardise(np.log(bench.result.prepared.values)))
    assert "log x" in write_up(bench.result)[0]


def test_a_table_keeps_its_features_and_its_rows():
    table = kt.read_table(
        b"x,y\n1,5\n4,2\n9,9\n2,-1\n8,8\n", leave_out=[3], columns=["y"], missing=-1
    )
    assert Workbench(table, k=2, blanks="drop").result.labels.tolist() == [0, pd.NA, 1, pd.NA, 1]


def test_a_k_beyond_the_search_can_be_asked_for():
    bench = Workbench(survey(), columns=NAMES[:2], k=7)
    assert (bench["k"], len(drawn_sizes(bench))) == (7, 7)


def test_other_ticks_need_no_second_reading_and_give_the_same_table(monkeypatch):
    bench = cleaned()
    monkeypatch.setattr(open_table, "read_table", None)
    choose(bench, columns=NAMES[1:])
    ours = bench.result.table
    read = kt.read_table(ours.path, **ours.options)
    assert (ours.columns, ours.notes, ours.name) == (NAMES[1:], read.notes, read.name)
    assert_allclose(ours.values, read.values)


def test_the_result_outlives_the_widgets():
    first = Workbench(survey(), columns=NAMES[:2], k=2)
    first.close()
    assert first.result.k == 2
