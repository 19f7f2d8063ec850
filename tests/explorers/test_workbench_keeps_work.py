"""Nothing that a user does in the workbench displaces their table, choices or report."""

import json
import os
import random
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from workbench_steps import (
    NAMES,
    choose,
    choose_k_once,
    cleaned,
    click,
    drawn_sizes,
    reproduced,
    shown,
    small_bench,
    survey,
    upload,
    visible,
)

from kmeans_teach import datasets
from kmeans_teach.explorers.workbench import Workbench, open_table, report
from kmeans_teach.tables import cluster

SAVED = Path("my_work/workbench-choices.json")
pytestmark = pytest.mark.usefixtures("hands")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cluster, "choose_k", choose_k_once)
    monkeypatch.setattr(open_table, "QUICK_ROWS", 0)


def state(bench):
    return {
        name: control.value
        for name, control in bench.controls.items()
        if control.has_trait("value")
    }


def press_enter(bench):
    bench.controls["file"]._handle_custom_msg({"event": "submit"}, [])


def save_again(frame, path):
    later = Path(path).stat().st_mtime + 5
    frame.to_csv(path, index=False)
    os.utime(path, (later, later))


def sites(n=24):
    i = np.arange(n)
    columns = {"收入": 10 * (i % 3) + i * 7 % 5 / 4, "rain": 20 * (i % 3 == 1) + i * 3 % 7 / 4 + 1}
    return pd.DataFrame({"site": [f"s{j}" for j in i], **columns, "wind": i * 5 % 11 / 2 + 1})


def write_book():
    with pd.ExcelWriter("book.xlsx") as book:
        sites().to_excel(book, sheet_name="north", index=False)
        sites(18).to_excel(book, sheet_name="south", index=False, startrow=1)
        pd.DataFrame({"notes": ["only words"]}).to_excel(book, sheet_name="notes", index=False)


def test_a_picture_an_empty_file_or_a_wrong_path_changes_nothing():
    choose(bench := cleaned(), k=5)
    before, result, saved = state(bench), bench.result, SAVED.read_bytes()
    picture = (datasets.FILES / "coffee.png").read_bytes()
    for slip, words in (
        (lambda: upload(bench, "coffee.png", picture), "coffee.png"),
        (lambda: upload(bench, "survey.csv", b""), "empty"),
        (lambda: choose(bench, file="nowhere.csv"), "no file at"),
        (lambda: choose(bench, upload=("huge.csv", 10**9, b"")), "limit is 250 MB"),
    ):
        slip()
        assert words in bench.picture.readout
        assert (state(bench), bench.result, SAVED.read_bytes()) == (before, result, saved)
        assert sum(drawn_sizes(bench)) == 41
        assert not visible(bench, "refused")
    again = small_bench()
    assert state(again) == before
    assert again.result.labels.equals(result.labels)


def test_the_report_is_a_snapshot_and_the_workbench_says_when_it_is_old(monkeypatch):
    pages = []
    monkeypatch.setattr(report, "show", lambda *_: None)
    monkeypatch.setattr(report, "show_html", lambda html, plain: pages.append(plain))
    write_book()
    bench = Workbench("book.xlsx", k=2)
    bench.report()
    assert "sheet='north'" in pages[0]
    assert "scale='standardise', blanks=None, k=2. After any change, run this cell" in pages[0]
    assert "rows of book.xlsx (sheet north)" in pages[0]
    choose(bench, view="Columns")
    assert "report" not in bench.picture.readout
    choose(bench, k=3)
    assert "Run its cell again" in bench.picture.readout
    bench.report()
    assert "report" not in bench.picture.readout
    assert "k=3" in pages[2]


@pytest.mark.parametrize("way", ["Enter", "upload", "restart"])
def test_a_corrected_file_gives_its_new_rows_with_the_old_choices(way):
    choose(bench := cleaned(), leave_out="10", scale="range", k=4)
    before, corrected = state(bench), survey().assign(extra=np.arange(45) % 7 / 3)
    corrected.iloc[20, 0] = 5.55
    if way == "upload":
        upload(bench, "survey.csv", corrected)
        before["file"] = "my_work/survey (2).csv"
        assert "5.55" not in Path("my_work/survey.csv").read_text("utf-8")
    else:
        save_again(corrected, "my_work/survey.csv")
        if way == "Enter":
            press_enter(bench)
        else:
            bench = small_bench()
    assert 5.55 in bench.result.prepared.values
    assert state(bench) == before


def test_choices_that_no_longer_fit_a_corrected_file_are_given_up_and_named():
    Path("a.csv").write_text("A title\n" + sites().to_csv(index=False), "utf-8")
    bench = Workbench("a.csv")
    choose(bench, header="2", leave_out="7", columns=["rain", "wind"], scale="range")
    Path("a.csv").write_text("A title\n" + sites()[2:].to_csv(index=False), "utf-8")
    bench = Workbench("a.csv")
    assert "no longer fit: leave_out." in bench.picture.readout
    assert (bench["header"], bench.result.labels.count()) == ("2", 22)
    save_again(sites().drop(columns="wind"), "a.csv")
    press_enter(bench)
    assert "no longer fit: header, columns." in bench.picture.readout
    assert (shown(bench, "columns", "scale"), bench.result.labels.count()) == (
        [["rain"], "range"],
        24,
    )


def test_another_table_under_the_same_name_starts_afresh():
    upload(bench := cleaned(), "survey.csv", sites())
    assert shown(bench, "missing", "blanks", "columns") == ["", "", ["收入", "rain", "wind"]]
    choose(bench, file="my_work/survey.csv")
    assert shown(bench, "missing", "blanks", "columns") == ["[-200]", "drop", NAMES]


def test_ticks_survive_another_sheet_and_a_mistyped_header():
    write_book()
    bench = Workbench("book.xlsx")
    choose(bench, columns=["rain"], leave_out="3", scale="range", sheet="south")
    assert shown(bench, "columns", "leave_out", "scale") == [["收入", "rain", "wind"], "", "range"]
    choose(bench, columns=["wind"], sheet="notes")
    assert bench["view"] == "Reading"
    choose(bench, sheet="north")
    assert shown(bench, "columns", "leave_out") == [["rain"], "[3]"]
    for slip in "2", "200", "abc":
        choose(bench, header=slip)
        choose(bench, header="")
        assert bench["columns"] == ["rain"]
    choose(again := Workbench("book.xlsx"), sheet="south")
    assert again["columns"] == ["wind"]


def test_choices_belong_to_a_dataframe_and_not_to_its_column_names():
    choose(Workbench(sites()), leave_out="1, 2")
    other = Workbench(sites().assign(rain=np.arange(24) % 5 / 2))
    assert (other["leave_out"], len(other.current.table.rows)) == ("", 24)
    assert Workbench(sites())["leave_out"] == "[1, 2]"


def test_reset_can_be_undone_even_after_a_second_click_and_a_restart():
    choose(bench := cleaned(), k=5)
    before = state(bench)
    assert not visible(bench, "undo")
    bench.reset_button.click()
    bench.reset_button.click()
    assert shown(bench, "file", "missing", "blanks") == ["my_work/survey.csv", "", ""]
    again = small_bench()
    assert (again["missing"], visible(again, "undo")) == ("", True)
    click(again, "undo")
    assert (state(again), visible(again, "undo")) == (before, False)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))]
)
def test_after_any_steps_a_restart_and_the_code_give_what_is_on_the_screen(seed):
    write_book()
    bench, rng = Workbench("book.xlsx"), random.Random(seed)
    steps = [
        lambda: choose(bench, scale=rng.choice(["log", "range", "none"])),
        lambda: choose(bench, columns=rng.sample(["收入", "rain", "wind"], 2)),
        lambda: choose(bench, leave_out=rng.choice(["", "4", "5, 6"])),
        lambda: choose(bench, file=rng.choice(["book.xlsx", "nowhere.csv"])),
        lambda: bench["sheet"] and choose(bench, sheet=rng.choice(["north", "south"])),
        lambda: upload(bench, "sites.csv", sites(rng.choice([12, 15]))),
        lambda: upload(bench, "sites.csv", b""),
        lambda: click(bench, "undo"),
        bench.reset,
    ]
    for _ in range(25 if seed else 10):
        rng.choice(steps)()
    choose(bench, view="Clusters", k=3)
    again = Workbench("book.xlsx")
    assert state(again) == state(bench)
    for result in again.result, reproduced(bench):
        assert result.labels.equals(bench.result.labels)


def test_a_changed_call_wins_over_earlier_choices():
    sites(9).to_csv("a.csv", index=False)
    choose(Workbench("a.csv", k=2), k=4)
    assert [Workbench("a.csv", k=k)["k"] for k in (2, 3)] == [4, 3]


def test_a_lost_upload_keeps_its_choices_and_is_never_replaced_by_other_data(capsys):
    cleaned()
    Path("my_work/survey.csv").rename("elsewhere.csv")
    (bench := small_bench()).report()
    assert "no file at" in capsys.readouterr().out
    Path("elsewhere.csv").rename("my_work/survey.csv")
    press_enter(bench)
    assert sum(drawn_sizes(bench)) == 41


def test_a_file_from_before_there_were_versions_opens_whole():
    """The first release wrote this file, for these tables."""
    SAVED.parent.mkdir()
    shutil.copy(Path(__file__).with_name("files") / "choices_with_no_version.json", SAVED)
    with_code = sites()
    with_code.loc[3, "rain"] = -200
    for name in "survey", "other":
        with_code.to_csv(f"my_work/{name}.csv", index=False)
    write_book()

    bench = Workbench()
    assert shown(bench, "file", "columns", "k") == ["my_work/survey.csv", ["收入", "rain"], 4]
    assert shown(bench, "missing", "leave_out") == ["[-200]", "[5, 6]"]
    assert shown(bench, "blanks", "scale") == ["median", "range"]
    assert np.flatnonzero(bench.result.labels.isna()).tolist() == [3, 4]
    assert json.loads(SAVED.read_bytes())["version"] == 1
    choose(bench, file="my_work/other.csv")
    assert shown(bench, "scale", "blanks", "k") == ["none", "drop", 2]
    book = Workbench("book.xlsx", k=2)
    assert shown(book, "sheet", "header", "columns", "k") == ["south", "2", ["rain", "wind"], 3]
    assert shown(Workbench(sites()), "leave_out", "k") == ["[1]", 5]
    assert Workbench(sites(12))["leave_out"] == ""


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"version": 2, "calls": []}', "newer"),
        (b'{"version": 1, "calls": {"a": {"b": {"k', "damaged"),
        (b'{"version": 1}', "damaged"),
        (b'{"a": {"b": {"k": "three"}}}', "damaged"),
        (b"[1]", "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"", "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(content, words):
    bench = small_bench()
    SAVED.parent.mkdir()
    SAVED.write_bytes(content)
    choose(bench, scale="range")
    assert words in bench.picture.readout
    with pytest.raises(ValueError, match=f"workbench-choices.json is .*{words}"):
        small_bench()
    assert SAVED.read_bytes() == content


def test_a_folder_that_cannot_be_written_is_reported_and_the_choice_holds():
    Path("my_work").write_text("a file is in the way", "utf-8")
    choose(bench := small_bench(), scale="range")
    assert "could not be saved" in bench.picture.readout
    assert bench.result.settings["scale"] == "range"
