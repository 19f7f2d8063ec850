import shutil
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_files import workbook

from kmeans_teach import read_table
from kmeans_teach.tables import cluster_table, export

DATA = (
    b"plot,cluster,day,size\n007,=1+1,2024-01-31,1\n012,https://example.org,2024-02-01,2\n"
    b"130,<r>$b</r>,,\n044,{=A1},2024-03-05,9.5\nTotal,,,12.5\n"
)


@pytest.fixture(scope="module")
def result():
    return cluster_table(read_table(DATA, name="mine.csv"), 2, blanks="drop")


def load(result):
    with tempfile.TemporaryDirectory() as folder:
        return openpyxl.load_workbook(export(result, Path(folder, "out.xlsx")))


def test_every_row_and_column_keeps_its_type(result):
    book = load(result)
    assert list(book["Rows"].values) == [
        ("plot", "cluster", "day", "size", "cluster (2)", "silhouette"),
        ("007", "=1+1", datetime(2024, 1, 31), 1, 0, pytest.approx(7.5 / 8.5)),
        ("012", "https://example.org", datetime(2024, 2, 1), 2, 0, pytest.approx(6.5 / 7.5)),
        ("130", "<r>$b</r>", None, None, None, None),
        ("044", "{=A1}", datetime(2024, 3, 5), 9.5, 1, 0),
        ("Total", None, None, 12.5, None, None),
    ]
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


@pytest.mark.parametrize("uploaded", ["csv", "xlsx"])
@pytest.mark.parametrize("above", [0, 150])
def test_the_cells_that_were_read_are_exported_untouched(uploaded, above):
    header = ["version", "power", "phone", "year", "mass", "share", "x"]
    usual = [["1.5", "7", "8", 2001 + i % 3, "70 kg", "5%", i * i % 11 + 0.5] for i in range(above)]
    odd = [
        ["1.1", "1E2", "+44 207 946 000", 2007, "68.8 kg", "25%", 1.25],
        ["1.10", "5", "+15550100", 2009, "<50 kg", "30%", "NA"],
        ["2.3", "6", "5550111", 2008, "81 kg", "28%", 4],
    ]
    rows = [header, *usual, *odd]
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    data = text.encode() if uploaded == "csv" else workbook(data=rows)
    table = read_table(data, columns=["mass", "share", "x"])
    sheet = load(cluster_table(table, 2, blanks="median"))["Rows"]
    assert [list(row[:-2]) for row in sheet.values] == rows


def test_the_scores_and_the_verdict(result):
    book = load(result)
    header, *rows = book["Scores"].values
    assert {"K", "silhouette", "Calinski–Harabasz", "Davies–Bouldin", "gap"} <= set(header)
    assert dict(zip(header, rows[1], strict=True))["silhouette"] == pytest.approx(result.score)
    assert dict(book["Settings"].values)["verdict"] == result.verdict


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_same_cells(result, tmp_path):
    saved, profile = export(result, tmp_path / "out.xlsx"), (tmp_path / "profile").as_uri()
    shows = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
    command = [
        "soffice",
        f"-env:UserInstallation={profile}",
        "--headless",
        "--convert-to",
        shows,
    ]
    subprocess.run([*command, "--outdir", tmp_path, saved], check=True, capture_output=True)
    shown = pd.read_csv(tmp_path / "out-Rows.csv", dtype=str, keep_default_na=False)
    assert shown.iloc[:, :4].to_csv(index=False, lineterminator="\n").encode() == DATA
    assert shown["cluster (2)"].tolist() == ["0", "0", "", "1", ""]
    assert len(list(tmp_path.glob("out-*.csv"))) == 6


def test_profiles_and_settings(result):
    book = load(result)
    header, _, last = book["Profiles"].values
    assert (header, last) == (("cluster", "size (2)", "silhouette", "size"), (1, 1, 0, 9.5))
    saved = list(book["Settings"].values)
    assert {("data", "mine.csv"), ("k", 2), ("blanks", "drop"), ("feature", "size")} <= set(saved)
    assert [value for name, value in saved if name == "note"] == result.table.notes


def test_what_excel_cannot_hold_becomes_text():
    frame = pd.DataFrame(
        {
            "x": [1.5, float("inf")],
            "id": [110101199003071234, 5],
            "old": [datetime(1850, 1, 2), datetime(2000, 1, 2, 3, 4)],
            "zoned": pd.to_datetime(["2024-01-02 03:00Z", None]),
            "ok": [True, False],
        }
    )
    table = read_table(frame, columns=["x"])
    _, first, second = load(cluster_table(table, 1, blanks="zero"))["Rows"].values
    assert first[1:5] == ("110101199003071234", "1850-01-02 00:00:00", str(frame.zoned[0]), True)
    assert second[:5] == ("inf", 5, datetime(2000, 1, 2, 3, 4), None, False)


def test_a_wide_table_exports_with_no_warning():
    table = read_table(pd.DataFrame([[1.5] * 240, [4.5] * 240]))
    assert load(cluster_table(table, 2))["Rows"].max_column == 242


def test_a_file_is_replaced_only_when_asked(result, tmp_path):
    target = export(result, tmp_path / "out")
    target.write_bytes(b"my work")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        export(result, target)
    assert target.read_bytes() == b"my work"
    export(result, target, overwrite=True)
    assert read_table(target).frame["plot"][0] == "007"
    assert list(tmp_path.iterdir()) == [tmp_path / "out.xlsx"]


@pytest.mark.parametrize("uploaded", [False, True])
def test_the_input_is_never_replaced(result, tmp_path, monkeypatch, uploaded):
    file = export(result, tmp_path / "data.xlsx")
    before = file.read_bytes()
    table = read_table(before, name=file.name) if uploaded else read_table(file)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileExistsError, match="your data"):
        export(cluster_table(table, 1, blanks="zero"), "data.xlsx", overwrite=True)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        ("pathlib.Path.replace", PermissionError(), "open in Excel"),
        ("os.fsync", OSError("full"), "full"),
    ],
)
def test_a_failed_write_loses_nothing(result, tmp_path, monkeypatch, step, error, message):
    def fail(*_):
        raise error

    target = tmp_path / "out.xlsx"
    target.write_bytes(b"my work")
    monkeypatch.setattr(step, fail)
    with pytest.raises(OSError, match=message):
        export(result, target, overwrite=True)
    assert target.read_bytes() == b"my work"
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.parametrize(
    ("name", "message"), [("", "folder"), ("a.csv", "xlsx"), ("no/a.xlsx", "no folder")]
)
def test_bad_targets(result, tmp_path, name, message):
    with pytest.raises((OSError, ValueError), match=message):
        export(result, tmp_path / name)


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.sampled_from(["=", "@", "<r>", "<b>", "mailto:", "0x"]), st.text("<>/r&$'\"{}簇1"))
def test_text_stays_the_same_text(start, rest):
    frame = pd.DataFrame({start + rest: [start + rest, "b"], "x": [1.5, 4]})
    sheet = load(cluster_table(read_table(frame, columns=["x"]), 1))["Rows"]
    assert [(cell.value, cell.data_type) for cell in sheet["A"][:2]] == [(start + rest, "s")] * 2
