"""Summary rows, second tables and headers of several rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from saved_files import noted, read, workbook

from kmeans_teach import read_table
from kmeans_teach.tables import prepare

HEADER, PEOPLE = "name,h,w\n", "Ann,170,60\nBo,180,80\nCai,160,55\n"
OTHERS = "Dev,150,50\nEva,155,70\nFay,172,66\n"
VALUES = [[170, 60], [180, 80], [160, 55]]


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(
    "summary",
    [
        "Mean,170,65\nSD,10,13.2",
        "Moyenne,170,65\nÉcart-type,10,13.2",
        "Keskiarvo,170,65",
        ",170,65",
        "Max,180,80",
        "Min,160,55",
        "Median,170,60",
        "N,3,3",
        "Anzahl,3,3",
        "平均分,170,65\n标准差,8.16,10.8",
        "North total,510,195",
        "Total (n=20),3400,1300",
        "Yhteensä,510,195",
        "count,3,3\nmean,170,65\nstd,10,13.23\nmin,160,55\n25%,165,57.5\n50%,170,60\nmax,180,80",
    ],
)
def test_a_summary_is_left_out_with_a_note(summary, first):
    table = read(HEADER + (f"{summary}\n{PEOPLE}" if first else PEOPLE + summary))
    assert_array_equal(table.values, VALUES)
    assert noted(table, "is not clustered", "leave_out=[]")
    assert len(table.frame) == 3 + len(summary.splitlines())


@pytest.mark.parametrize(
    "layout",
    [
        "{}North total,510,195\n{}South total,477,186\nAll,987,381",
        "North total,510,195\n{}South total,477,186\n{}",
        "Total,987,381\n{}Subtotal,510,195\n{}Subtotal,477,186",
        "{}Max,180,80\nMin,160,55\n{}Max,172,70\nMin,150,50",
        "{}平均分,170,65\n标准差,10,13.2\n{}平均分,159,62\n标准差,11.5,10.6",
        "{}Pohjoinen,510,195\n{}Etelä,477,186\nKaikki,987,381",
        "Pohjoinen,510,195\n{}Etelä,477,186\n{}",
    ],
)
def test_summaries_between_groups(layout):
    table = read(HEADER + layout.format(PEOPLE, OTHERS))
    assert table.frame["name"][table.rows].tolist() == ["Ann", "Bo", "Cai", "Dev", "Eva", "Fay"]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + PEOPLE + "Max,177,58",
        HEADER + "Max,177,58\n" + PEOPLE,
        HEADER + PEOPLE + "Total,171,77\n" + OTHERS,
        HEADER + PEOPLE + "Gus,170,65\n" + OTHERS,
        "x,y\n0,0\n0,100\n100,0\n100,100",
        "x,y\n100,200\n200,100\n300,300\n50,900\n70,10",
        "x,y\n0,0\n0,100\n100,0\n100,100\n50,50",
        "p,x,y\nA,0,0\nB,0,100\nC,100,0\nD,100,100\nE,50,50",
        "p,x,y\nP1,0,0\nP2,0,100\nP3,100,0\nP4,100,100\nP5,50,50",
        "who,a,b,c\nAnn,5,4,5\nBo,1,5,5\nCai,5,5,2\nDev,3,2,1\nEva,5,5,5",
        "ok,x,y\nY,7,2\nN,1,1\nY,4,9\nN,3,8\nN,6,5\nY,2,2",
    ],
)
def test_a_sample_that_looks_like_a_summary_stays(text):
    table = read(text)
    assert len(table.rows) == len(table.frame)


def measured(rows=24):
    """Three measurements to one decimal, with a made-up name for each row."""
    rng = np.random.default_rng(3)
    names = pd.Index(["".join(rng.choice(list("bcdfghjklp"), 8)) for _ in range(rows)], name="site")
    return pd.DataFrame(rng.normal(500, 90, (rows, 3)).round(1), names, list("xyz"))


@pytest.mark.parametrize(
    "statistic",
    [
        pd.DataFrame.sem,
        pd.DataFrame.var,
        pd.DataFrame.median,
        lambda frame: frame.max() - frame.min(),
        lambda frame: 100 * frame.std() / frame.mean(),
    ],
)
def test_rarer_statistics_below_the_mean(statistic):
    frame = measured()
    below = pd.DataFrame({"Mean": frame.mean(), "Muu": statistic(frame)}).T.round(2)
    assert_array_equal(read(pd.concat([frame, below]).to_csv()).values, frame)


def test_a_mean_below_a_table_with_no_labels():
    frame = measured()
    text = pd.concat([frame, frame.agg(["mean"]).round(2)]).to_csv(index=False)
    assert_array_equal(read(text).values, frame)


def test_an_unknown_row_below_the_summaries_is_asked_about():
    text = HEADER + PEOPLE + "Mean,170,65\nSkew,0,1.46"
    with pytest.raises(ValueError, match=r"Row 6 lies below.*leave_out=\[5\].*leave_out=\[5, 6\]"):
        prepare(read(text))
    assert_array_equal(prepare(read(text, leave_out=[5, 6])).values, VALUES)
    assert len(prepare(read(text, leave_out=[5])).values) == 4


@pytest.mark.parametrize("name", ["Li Min", "Max", "Nürnberg"])
def test_a_name_that_holds_a_statistic_does_not_hide_the_summaries(name):
    frame = measured()
    frame = frame.rename(index={frame.index[5]: name})
    below = frame.agg(["mean", "count"]).round(1).rename(index={"count": "N"})
    assert_array_equal(read(pd.concat([frame, below]).to_csv()).values, frame)


def test_a_weak_match_below_a_summary_is_a_summary():
    text = HEADER + PEOPLE + OTHERS + "Class average,164.5,63.5\nHighest,180,80\nLowest,150,50"
    assert read(text).rows.tolist() == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("last", ["Gus,30,30", "Gus,171.5,69"])
def test_a_sample_that_alone_equals_a_rare_statistic_stays(last):
    assert len(read(HEADER + PEOPLE + OTHERS + last).rows) == 7  # the range, and a quartile


@pytest.mark.parametrize("series", [2 ** np.arange(20), (1000 / 2 ** np.arange(14)).round(2)])
def test_a_column_that_doubles_or_halves_holds_no_sums(series):
    frame = measured(len(series))[["x"]].assign(dose=series)
    assert_array_equal(read(frame.to_csv(index=False)).values, frame)


def test_a_row_with_no_numbers_gets_a_note():
    table = read(f"{HEADER}{PEOPLE}South,,\n{OTHERS}")
    assert noted(table, "Row 5 has no numbers", "leave_out=")


def test_two_weak_matches_together_are_enough():
    assert_array_equal(read(HEADER + PEOPLE + "Suurin,180,80\nPienin,160,55").values, VALUES)


def test_a_row_that_may_be_either_stays_with_a_note():
    table = read(HEADER + PEOPLE + "Gus,180,80")
    assert len(table.rows) == 4
    assert noted(table, "Row 5 equals the max", "leave_out=")


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    seed=st.integers(0, 9999),
    shape=st.tuples(st.sampled_from([6, 31, 300]), st.integers(2, 5)),
    statistics=st.lists(st.sampled_from(["sum", "mean", "std", "count"]), unique=True, max_size=3),
    first=st.booleans(),
)
def test_exactly_the_summaries_go_whatever_they_are_called(seed, shape, statistics, first):
    rng = np.random.default_rng(seed)
    samples = pd.DataFrame(rng.normal(500, 90, shape).round(1))
    parts = [samples, *(samples.agg([name]).round(2) for name in statistics)]
    frame = pd.concat(parts[::-1] if first else parts)
    frame.index = ["".join(rng.choice(list("bcdfghjklp"), 8)) for _ in frame.index]
    assert_array_equal(read_table(frame).values, samples)


@pytest.mark.parametrize(
    "second",
    [
        "site,rain,sun\nOslo,1000,5\nRome,900,7",
        "Table 2\nsite,rain\nOslo,1000\nRome,900",
        "site,2022,2023\nOslo,1000,5\nRome,900,7",
        "First centres\ncentre,h,w\nC1,150,50\nC2,190,90",
        "Correlations\n,h,w\nh,1,0.94\nw,0.94,1",
        "site,rain,sky\n" + "Oslo,1000,grey\nRome,900,blue\n" * 5,
    ],
)
def test_only_the_first_of_two_tables_is_clustered(second):
    table = read(f"{HEADER}{PEOPLE}\n{second}")
    assert (table.columns, table.values.tolist()) == (["h", "w"], VALUES)
    assert noted(table, "second table")


@pytest.mark.parametrize("second", ["site,rain,sun\nOslo,1000,5", "\nsite,a,b,c\nOslo,1000,5,1"])
def test_a_second_table_that_cannot_be_told_apart_is_named(second):
    with pytest.raises(ValueError, match=r"Row [57] .*second table"):
        read(HEADER + PEOPLE + second)


def test_a_stray_word_after_a_gap_starts_no_second_table():
    assert len(read(f"{HEADER}{PEOPLE}\nGus,absent,\n{OTHERS}").rows) == 6


def test_titles_and_repeated_headers_between_groups():
    table = read(f"{HEADER}{PEOPLE}\nClass B\n{HEADER}{OTHERS}")
    assert table.values.shape == (6, 2)
    assert not np.isnan(table.values).any()


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("site,Yield,,\n,2022,2023,2024", ["Yield 2022", "Yield 2023", "Yield 2024"]),
        (",Yield,,\nsite,2022,2023,2024", ["Yield 2022", "Yield 2023", "Yield 2024"]),
        ("site,Hour,,\n,0,2,24", ["Hour 0", "Hour 2", "Hour 24"]),
        ("site,100m,400m,<18", ["100m", "400m", "<18"]),
    ],
)
def test_names_that_hold_numbers(header, columns):
    table = read(header + "\nA,1.5,2.5,3\nB,4,2,7\nC,8,1,2\n")
    assert (list(table.frame), len(table.rows)) == (["site", *columns], 3)


def test_years_that_repeat_below_their_groups():
    table = read("site,Rain,,Sun,\n,2022,2023,2022,2023\nA,1.5,2.5,3,9\nB,4,2,7,1\nC,8,1,2,5\n")
    assert (table.columns, len(table.rows)) == (
        ["Rain 2022", "Rain 2023", "Sun 2022", "Sun 2023"],
        3,
    )


def test_an_instruments_settings_above_the_table():
    settings = "Instrument,Spectro X\nOperator,Lab\nGain,40\nScans,16\n"
    table = read(settings + measured().to_csv())
    assert table.columns == ["x", "y", "z"]
    assert_array_equal(table.values, measured())


def test_merged_names_above_repeated_ones():
    def merge(book):
        for cells in "A1:A2", "B1:B2", "C1:D1", "E1:F1":
            book["一班"].merge_cells(cells)

    rows = [["学号", "姓名", "期中", None, "期末"], [None, None, "语文", "数学", "语文", "数学"]]
    rows += [[11, "甲", 80, 90, 70, 60], [12, "乙", 70, 95, 72, 66], [15, "丙", 60, 50, 88, 91]]
    table = read_table(workbook(merge, 一班=rows))
    assert table.columns == ["期中 语文", "期中 数学", "期末 语文", "期末 数学"]


def test_a_first_row_that_rises_like_times_is_asked_about():
    text = "gene,0,2,8,24\nabc,15,25,3,1\nxyz,4,2,7,2\npqr,8,1,2,4\n"
    with pytest.raises(ValueError, match=r"0, 2, 8, 24.*header=1.*header=None"):
        read(text)
    assert read(text, header=1).columns == ["0", "2", "8", "24"]


def test_rows_of_separators_are_empty():
    table = read("n;a;b;c;d\nx;1,5;2;3;4\ny;2,5;7;1;1\n;;;;,,,\n;;;;,,,\n")
    assert len(table.frame) == len(table.rows) == 2


@pytest.mark.parametrize("above", [2, 200, 30_000])
def test_a_row_reads_the_same_wherever_it_is(above):
    top = "x,y,town\n" + "1.1,2.2,Ulm\n3.3,0.4,Bonn\n" * (above // 2)
    table = read(top + '1.5, 2.5, "Paris, France"\n7,8,Rome,\n\nSource: a, b, c, d and e\n')
    assert table.frame.iloc[above, :3].tolist() == [1.5, 2.5, "Paris, France"]
    assert len(table.rows) == above + 2


def test_hidden_sheets_and_rows():
    def hide(book):
        book["lookup"].sheet_state = "hidden"
        book["plots"].row_dimensions[3].hidden = True

    data = workbook(hide, lookup=[["a", "b"], [5, 1], [3, 2], [9, 7]], plots=[["h", "w"], *VALUES])
    table = read_table(data)
    assert (table.sheet, table.values.tolist()) == ("plots", VALUES)
    assert noted(table, "Row 3 is hidden")
    assert read_table(data, sheet="lookup").columns == ["a", "b"]


@pytest.mark.parametrize("sheet", ["plots", "notes"])
def test_a_format_in_a_far_corner_does_not_make_a_workbook_large(sheet):
    def paint(book):
        book[sheet]["BI1048576"].number_format = "0.00"

    table = read_table(workbook(paint, notes=[["Read me"]], plots=[["h", "w"], *VALUES]))
    assert (table.sheet, table.values.tolist()) == ("plots", VALUES)
