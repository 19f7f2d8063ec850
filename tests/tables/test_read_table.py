import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal
from saved_files import noted, read, workbook

from kmeans_teach import read_table
from kmeans_teach.tables import grid, summarise

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
BODY = "A,1.5,20\nB,3.5,10\nC,2.5,45\n"
VALUES = [[1.5, 20], [3.5, 10], [2.5, 45]]


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_students_bring_them(name):
    table, expected = read_table(FILES / name), EXPECTED[name]
    assert len(table.frame) == len(table.values) == expected["rows"]
    assert expected["features"] in (table.columns, len(table.columns))
    assert_array_equal(table.values[0], np.array(expected["first_row"], dtype=float))
    upload = read_table(memoryview((FILES / name).read_bytes()), name=name)
    assert upload.frame.equals(table.frame)
    assert upload.notes == table.notes


@pytest.mark.parametrize(
    "text",
    [
        "My report\n\nname,x,y\n" + BODY,
        "My report,,\nname,x,y\n" + BODY,
        "Year,2024\nSamples,3\nname,x,y\n" + BODY,
        "Survey 2024\nx y\n1.5 20\n3.5 10\n2.5 45\n",
        "# x y\n1.5 20\n3.5 10\n2.5 45\n",
        "plot name\tx\ty\nPlot 7\t1.5\t20\nPlot 31\t3.5\t10\nPlot 4\t2.5\t45\n",
        "sep=,\nname,x,y\n" + BODY,
        "name,x,y\n,cm,kg\n" + BODY,
        "name,x,y\nUnit,cm,kg\n" + BODY,
        "name,x,y\n名称,长,宽\n" + BODY,
        "name,x,y\n1,2,3\n" + BODY,
        "name,x,y\n,cm,kg\n(1),(2),(3)\n" + BODY,
        "name,x,y\n" + BODY + "__________\n© The statistics office\n",
        "name,x,y\n" + BODY + "Mean ± SD,2.5 ± 1,25 ± 18\n",
        ("name,x,y\n" + BODY).replace(",", "，"),
        ("name,x,y\n" + BODY).replace(",", "， "),
        "name,x,y\n\n" + BODY,
        "who,size,\nname,x,y\n" + BODY,
        "name,x,y,\n" + BODY.replace("\n", ",\n"),
        "name,x,y\n" + BODY.replace("\n", ",\n"),
        "name,x,y\n" + BODY + "Total,7.5,75\n",
        "name,x,y\n" + BODY + "合计,7.5,75\nAverage,2.5,25\n\nSource: a survey of 2024\n",
        "name,x,y\n全国,2.4,75\n" + BODY,
        "name,x,y\nA,1.5,20\nB,3.5,10\nSubtotal,5,30\nC,2.5,45\nSubtotal,2.5,45\nTotal,7.5,75",
        "name,x,y\nA,1.5,20\nname,x,y\nB,3.5,10\nC,2.5,45\n",
        "name,x,y\r" + BODY.replace("\n", "\r"),
        '"first\nname",x,y\n' + BODY,
        "name|x|y\n" + BODY.replace(",", "|"),
        "Data from the third lab\nname x y\n" + BODY.replace(",", "   "),
        "  x  y\n 1,5 20\n 3,5 10\n 2,5 45\n",
        'name,x,y\nA,"1,5",20\nB,"3,5",10\nC,"2,5",45\n',
        "x,y\n150%,$20\n350%,$10\n２５０％,$45\n",
    ],
)
def test_the_same_table_saved_another_way(text):
    table = read(text)
    assert table.columns == ["x", "y"]
    assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize(
    ("text", "columns", "values"),
    [
        ("x\n4,5\n6\n7,25\n", ["x"], [[4.5], [6], [7.25]]),
        ('x\n"4,5"\n"7,25"\n', ["x"], [[4.5], [7.25]]),
        ("body mass\n4\n9\n7\n", ["body mass"], [[4], [9], [7]]),
        ("10 200\n30 100\n", ["column 1", "column 2"], [[10, 200], [30, 100]]),
        ("1,5;2,5\n3,5;1,5\n", ["column 1", "column 2"], [[1.5, 2.5], [3.5, 1.5]]),
        ("1,2,3\n4,5,6\n", ["column 1", "column 2", "column 3"], [[1, 2, 3], [4, 5, 6]]),
        ("0,1,2\n.5,.1,.7\n.2,.9,.3\n", ["0", "1", "2"], [[0.5, 0.1, 0.7], [0.2, 0.9, 0.3]]),
        ("land,2019,2020\nA,5,7\nB,9,2\n", ["2019", "2020"], [[5, 7], [9, 2]]),
        ("land,area,2020\nA,5,7\nB,9,2\n", ["area", "2020"], [[5, 7], [9, 2]]),
        ("x\ty\tz\n1\t\t3\n5\t2\t1\n4\t7\t\n", list("xyz"), [[1, nan, 3], [5, 2, 1], [4, 7, nan]]),
        ("x y\n1 NA\n5 2\n4 7\n", ["x", "y"], [[1, nan], [5, 2], [4, 7]]),
        ("n,x,y\nA,,\nB,1,5\nC,4,2\n", ["x", "y"], [[nan, nan], [1, 5], [4, 2]]),
        ("n,x,y\nB,1,5\nC,4,2\nD,,\n", ["x", "y"], [[1, 5], [4, 2], [nan, nan]]),
        ("n,x\nB,1\nC,4\nSource: me\n", ["x"], [[1], [4]]),
        ("plot name,x\nPlot 17,5\nPlot 20,3\n", ["x"], [[5], [3]]),
        (
            ",0,1\n0,1.5,2.2\n1,3.1,1.1\n2,7.1,7.2\n",
            ["0", "1"],
            [[1.5, 2.2], [3.1, 1.1], [7.1, 7.2]],
        ),
        ("a,b,c\n1,2,3\n7,5,1\n4,9,8\n", list("abc"), [[1, 2, 3], [7, 5, 1], [4, 9, 8]]),
        ("n,x,y\nA,ill,ill\nB,1,5\nC,4,2\n", ["x", "y"], [[nan, nan], [1, 5], [4, 2]]),
        ("n,x\nA,absent\nB,1\nC,4\n", ["x"], [[nan], [1], [4]]),
        ("A,,7\nB,1,5\nC,4,2\n", ["column 2", "column 3"], [[nan, 7], [1, 5], [4, 2]]),
        ("x;y\n12.500;1,5\n980;(2,5)\n", ["x", "y"], [[12500, 1.5], [980, -2.5]]),
        ('x,y\n"1,234",5\n7,−2\n', ["x", "y"], [[1234, 5], [7, -2]]),
        ("x,x\n1,5\n4,2\n", ["x", "x (2)"], [[1, 5], [4, 2]]),
        ("n,a,,b\n,x,y,x\nA,1,5,3\nB,4,2,9", ["a x", "y", "b x"], [[1, 5, 3], [4, 2, 9]]),
        ("x,y\n1.5,5,8\n4,2,3\n", ["x", "y", "column 3"], [[1.5, 5, 8], [4, 2, 3]]),
        ("firm,x\nBP,1\nShell,5\nTotal,2\nEni,9\n", ["x"], [[1], [5], [2], [9]]),
        ("grade,x\nAverage,1\nGood,5\nAverage,2\n", ["x"], [[1], [5], [2]]),
    ],
)
def test_layouts_that_look_like_others(text, columns, values):
    table = read(text)
    assert table.columns == columns
    assert_array_equal(table.values, values)


@pytest.mark.parametrize(
    ("text", "cause", "option", "first_row"),
    [
        ("x;y\n1.234;5\n7;2\n", "Row 2 of column 'x'.*decimal=", {"decimal": ","}, [1234, 5]),
        ("x\ty\n1,234\t5\n7\t2\n", "'1,234'.*decimal=", {"decimal": ","}, [1.234, 5]),
        ("x,y\n" + BODY, "2 names.*3 cells.*names=", {"names": ["n", "x", "y"]}, [1.5, 20]),
        ("x,50\n1,5\n4,2\n9,9\n", "header=1.*header=None", {"header": 1}, [1, 5]),
        ('"x,y"\n"1,5"\n"4,2"\n', "whole line.*decimal=.*Columns", {"decimal": ","}, [1.5]),
        ('"1,5"\r\n"4,25"\r\n\r\n', "whole line.*decimal=", {"decimal": ","}, [1.5]),
        ("a b c\n1 5\n4 2\n", "3 names.*names=", {"names": ["a b", "c"]}, [1, 5]),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(text, cause, option, first_row):
    with pytest.raises(ValueError, match=cause):
        read(text)
    assert read(text, **option).values[0].tolist() == first_row


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"", {}, "empty"),
        (b"\n \n", {}, "no numbers"),
        (b"x,y\n", {}, "no numbers"),
        (b"Dear Ann,\nwe met on 3 May.\nSee you soon.\n", {}, "A table needs"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "neither text nor a workbook"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", {}, "damaged"),
        (b"n,x\nA,1\nLi, Wei,5\nC,2\n", {}, "Row 3 does not have 2 cells"),
        (b"x,y\n" + b"1,5\n" * 300 + b"1,5,6\n", {}, "Row 302 does not have 2 cells"),
        (b"x y z\n1 5 2\n4 2\n7 7 1\n", {}, "Row 3 does not have 3 cells"),
        (b'x,y\n1,5\n4,2\n"7,1\n', {}, "quote is never closed in row 4"),
        (b"x,y,note\n7,2,\n1,234.5,9,\n4,1,\n8,3,ok\n", {}, "Row 3 does not have 3 cells"),
        (b"x\xff\n1\n5\n", {"encoding": "utf-8"}, "encoding="),
        (b"x\n1\n5\n", {"encoding": "no such"}, "encoding="),
        (b"x\n1\n5\n", {"columns": ["y"]}, r"'y'.*\['x'\]"),
        (b"x\n1\n5\n", {"missing": {"y": 1}}, r"'y'.*\['x'\]"),
        (b"x\n1\n5\n", {"header": 0}, "first row is header=1"),
        (b"x\n1\n5\n", {"leave_out": [9]}, "rows 2 to 3"),
        (b"x\n1\n5\n", {"sheet": "a"}, "no sheets"),
        (b"n,x\nA,1\nB,5\n", {"columns": ["n"]}, "text such as 'A'"),
    ],
)
def test_bad_input_says_what_is_wrong(data, options, message):
    with pytest.raises(ValueError, match=message):
        read_table(data, **options)


def test_size_limits(monkeypatch):
    with pytest.raises(ValueError, match="16,384 columns; the limit"):
        read_table(workbook(lambda book: book["a"].cell(2**20, 2**14, 1), a=[["x", "y"], *VALUES]))
    monkeypatch.setattr(grid, "MAX_CELLS", 10)
    with pytest.raises(ValueError, match="limit is 10 cells"):
        read_table(FILES / "customers.csv")
    monkeypatch.setattr(grid, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="MB"):
        read_table(FILES / "customers.csv")


def test_only_measurements_are_features():
    table = read(
        "row,UserID,plot,card,day,land,same,x\n"
        "1,905,007,110101199003071234,2024-01-31,NA,4,2.5\n"
        "2,311,120,,2024-02-01,DE,4,1\n"
        "3,647,033,110101199003075678,2024-03-05,FR,4,7\n"
    )
    assert table.columns == ["x"]
    first = [1, 905, "007", "110101199003071234", datetime(2024, 1, 31), "NA", 4, 2.5]
    assert table.frame.iloc[0].tolist() == first
    assert all(noted(table, repr(name), "not a feature") for name in table.frame.columns[:-1])
    assert table.candidates == ["row", "UserID", "plot", "card", "same", "x"]
    assert read("row,x\n1,5\n2,3\n3,9", columns=["x", "row"]).values[0].tolist() == [5, 1]


@pytest.mark.parametrize("name", ["Rank", "World rank", "排名", "No.", "Unnamed: 0", "class"])
def test_whole_numbers_under_the_name_of_a_label_are_not_a_feature(name):
    assert read(f"land,x,{name}\nA,1.5,31\nB,3.5,4\nC,2.5,17\nD,2.4,17\n").columns == ["x"]


@pytest.mark.parametrize("text", ["x,y\n1,4\n2,6\n3,5\n4,1\n", "NO,NO2\n7,13\n70,93\n16,12\n"])
def test_measurements_that_look_like_row_numbers(text):
    assert len(read(text).columns) == 2


def test_the_index_of_a_filtered_dataframe_is_not_a_feature():
    frame = pd.DataFrame({"x": [5, 8, 9, 14, 20], "y": [2, 7, 1, 8, 3]}, [3, 4, 15, 16, 21])
    assert read(frame.to_csv()).columns == ["x", "y"]
    assert len(read(frame.to_csv(index=False, header=False)).columns) == 2


def test_surprises_far_down_a_long_file():
    text = "plot,x,town\n" + "120,1.5,Bonn\n340,2.5,Ulm\n" * 10_000 + "007,about 3,München\n"
    table = read(text)
    assert table.frame.iloc[-1].tolist() == ["007", "about 3", "München"]
    assert table.columns == ["x"]
    assert np.isnan(table.values).sum() == 1
    assert noted(table, "'about 3' in row 20002")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_decimal_comma_that_shows_only_far_down(separator):
    text = "site|x\n" + 'A|"1,101"\nB|"2,250"\n' * 75 + 'C|"0,5"\n'
    assert read(text.replace("|", separator)).values[[0, -1], 0].tolist() == [1.101, 0.5]


def test_a_number_too_long_for_pandas_far_down():
    table = read("id,x\n" + "120,1.5\n340,2.5\n" * 100 + "9" * 24 + ",3\n")
    assert str(table.frame["id"].iloc[-1]) == "9" * 24


def test_missing_codes_are_blank_in_values_and_kept_in_frame():
    text = "x,y\n-200,1\n3,-200\n4,absent\n9,8\n"
    table = read(text, missing=[-200, "absent"])
    assert_array_equal(table.values, [[nan, 1], [3, nan], [4, nan], [9, 8]])
    assert table.frame["y"].tolist() == [1, -200, "absent", 8]
    assert not noted(table, "not a number")
    assert_array_equal(read(text, missing={"y": "-200"}).values[:2], [[-200, 1], [3, nan]])


def test_a_totals_row_stays_in_the_frame_and_can_be_kept():
    text = "x,y\n1,5\n4,2\n9,9\n2,7\n16,23\n"
    table = read(text)
    assert (len(table.frame), table.rows.tolist()) == (5, [0, 1, 2, 3])
    assert noted(table, "Row 6", "leave_out=[]")
    assert len(read(text, leave_out=[]).values) == 5
    assert read(text, leave_out=[2]).rows.tolist() == [1, 2, 3, 4]


def test_sheets():
    data = workbook(
        empty=[],
        about=[["Year", 2024], ["Samples", 3]],
        one=[["x", "y"], *VALUES],
        two=[[], [None, "z", "when"], [None, "4", datetime(2024, 5, 6)], [None, 9.5, None]],
    )
    table = read_table(data, columns=["y"])
    assert (table.sheet, table.sheets) == ("one", ["empty", "about", "one", "two"])
    for sheet in "two", 3:
        other = read_table(data, sheet=sheet)
        assert other.values.tolist() == [[4], [9.5]]
        assert other.frame["when"][0] == datetime(2024, 5, 6)
    with pytest.raises(ValueError, match=r"no sheet 'three'.*'two'"):
        read_table(data, sheet="three")


def test_an_old_xls_workbook(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("数据")
    rows = [["code", "x", "y"], ["007", 1.5, 20], ["008", 3.5, 10], ["019", 2.5, 45]]
    for i, j in np.ndindex(4, 3):
        sheet.write(i, j, rows[i][j])
    book.save(tmp_path / "old.xls")
    table = read_table(tmp_path / "old.xls")
    assert (table.sheet, table.values.tolist()) == ("数据", VALUES)
    assert table.frame["code"].tolist() == ["007", "008", "019"]


def test_a_dataframe_keeps_its_rows_and_its_labels():
    frame = pd.DataFrame(
        {"x": pd.array([1, None, 4], dtype="Int64"), 7: [2.5, nan, 1], "ok": [True, None, False]},
        index=pd.Index(["a", "b", "c"], name="who"),
    )
    before = frame.copy()
    table = read_table(frame)
    assert list(table.frame) == ["who", "x", "7", "ok"]
    assert_array_equal(table.values, [[1, 2.5], [nan, nan], [4, 1]])
    assert frame.equals(before)


def test_lists_in_cells_count_as_text():
    table = read_table(pd.DataFrame({"tags": [[1, 2], {"a": 1}, None], "x": [1.5, [2], 4]}))
    assert_array_equal(table.values, [[1.5], [nan], [4]])
    assert noted(table, "'[2]' in row 2")
    assert summarise(table).loc["tags", "distinct"] == 2
    assert read_table(pd.DataFrame({"place": [(1, 2), (3, 4)], "x": [1.5, 4]})).columns == ["x"]


def test_summary():
    summary = summarise(read("n,x\nA,-200\nB,3\nA,-200\nC,\nTotal,-397\n"))
    assert summary.loc["x"].tolist() == [True, -200, 3, 2, -200, 2, 1]
    assert summary.loc["n", ["feature", "distinct", "commonest"]].tolist() == [False, 3, "A"]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    seed=st.integers(0, 999),
    shape=st.tuples(st.sampled_from([4, 9, 130]), st.sampled_from([1, 2, 5, 12])),
    style=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", ",,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk"]),
    header=st.booleans(),
    title=st.sampled_from(["", "各地区的调查结果\r\n\r\n"]),
)
@example(seed=712, shape=(4, 5), style=",.", encoding="utf-8", header=False, title="")
def test_whatever_pandas_writes_comes_back(seed, shape, style, encoding, header, title):
    values = np.random.default_rng(seed).normal(0, 900, shape).round(2)
    frame = pd.DataFrame(values, index=[f"我们的第{i}个地区" for i in range(len(values))])
    frame = frame.add_prefix("人均收入").rename_axis("地区名称")
    text = title + frame.to_csv(sep=style[0], decimal=style[1], header=header)
    table = read_table(text.encode(encoding))
    assert_allclose(table.values, values)
    assert table.frame.iloc[:, 0].tolist() == list(frame.index)
    assert (table.columns == list(frame)) == header


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(st.sampled_from([*',,;\t \n\n\n".-0157x', "Total", "NA", "1.5"]), max_size=30))
def test_any_text_gives_a_table_or_a_message_of_ours(pieces):
    try:
        table = read("".join(pieces))
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert table.values.shape == (len(table.rows), len(table.columns))
        assert len(summarise(table)) == table.frame.shape[1]


def outcome(data):
    try:
        table = read_table(data)
    except ValueError as error:
        return str(error)
    return table.frame.map(repr).to_dict(), table.columns, repr(table.values), table.notes


ODD_CELLS = ["7", "-2.5", "007", "", "NA", "True", "é", '"a\n0,1"', '5"', '"open', "1,2", "\0"]


@settings(derandomize=True, deadline=None, max_examples=12)
@given(
    st.dictionaries(st.integers(100, 299), st.sampled_from(ODD_CELLS), max_size=3),
    st.sampled_from([",", ";", "\t", " "]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "Title\n\nx,y\n", '"x\nin cm",y\n']),
)
def test_line_ends_make_no_difference(odd, separator, end, header):
    cells = [odd.get(i, str(i * i % 89)) for i in range(300)]
    text = header + "".join(f"{x},{y}\n" for x, y in zip(cells[::2], cells[1::2], strict=True))
    text = text.replace(",", separator)
    assert outcome(text.replace("\n", end).encode()) == outcome(text.encode())


def test_a_run_of_true_is_never_taken_for_ones():
    rows = ["x,y", *(f"{i % 7},{i % 5 if i < 4500 else True}" for i in range(8000))]
    assert np.isnan(read("\n".join(rows)).values[:, 1]).sum() == 3500
    table = read_table(pd.DataFrame({"x": [1, True, 5, 0, False, 3]}))
    assert_array_equal(table.values[:, 0], [1, nan, 5, 0, nan, 3])
    assert noted(table, "True in row 2")


@pytest.mark.parametrize("other", ["2024-02-30", "01/02/2024", "1234-05-06"])
def test_only_a_column_of_real_dates_that_begin_with_the_year_becomes_dates(other):
    text = "when,x\n2024/1/5 09:30,1.5\n{},2.5\n"
    dates = [datetime(2024, 1, 5, 9, 30), datetime(2024, 2, 3)]
    assert read(text.format("2024-02-03")).frame["when"].tolist() == dates
    assert read(text.format(other)).frame["when"].tolist() == ["2024/1/5 09:30", other]
