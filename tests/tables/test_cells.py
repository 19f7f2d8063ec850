"""Units, bounds, ratings, missing codes, labels made of numbers, and encodings."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from saved_files import noted, read, workbook

from kmeans_teach import read_table
from kmeans_teach.tables import cluster_table, prepare


def column(*cells, **options):
    rows = (f"{cell};{i * i % 7}.5\n" for i, cell in enumerate(cells))
    return read("x;other\n" + "".join(rows), **options)


@pytest.mark.parametrize(
    ("cells", "values", "note"),
    [
        (["<0.01", "0.5", "0.7"], [0.01, 0.5, 0.7], "'<0.01' in row 2"),
        (["3 mg", "＜1", "≥20 mg"], [3, 1, 20], "'＜1' in row 3"),
        (["1 - Never", "5 - Always", "3"], [1, 5, 3], "'1 - Never' in row 2"),
        (["4.满意", "1=从不", "2 (Rarely)"], [4, 1, 2], "'4.满意' in row 2"),
        (["68.8 kg", "70kg", "0"], [68.8, 70, 0], ""),
        (["-3.5°C", "12°C", "7°C"], [-3.5, 12, 7], ""),
        (["95分", "60分", "72分"], [95, 60, 72], ""),
    ],
)
def test_the_number_in_a_cell_is_used(cells, values, note):
    table = column(*cells)
    assert_allclose(prepare(table).values[:, 0], values)
    assert noted(table, note)
    assert table.frame["x"][0] == cells[0]


def test_a_table_in_which_every_number_has_a_unit():
    for separator in ",;\t":
        table = read("n,mass\nA,68.8 kg\nB,70 kg\n".replace(",", separator))
        assert (table.columns, table.values.tolist()) == (["mass"], [[68.8], [70]])


@pytest.mark.parametrize(
    "cells",
    [
        ["1st", "2nd", "4th"],
        ["1班", "3班", "1班"],
        ["12 High Street", "5 Mill Lane", "9 Quay"],
        ["1-Jan", "5-Mar", "9-Oct"],
        ["3A", "4A", "4C"],
        ["3pm", "4pm", "9am"],
        ["1 May", "2 May", "9 May"],
    ],
)
def test_a_label_that_begins_with_a_number_is_text(cells):
    assert column(*cells).columns == ["other"]


@pytest.mark.parametrize(
    ("cells", "odd"),
    [
        (["25%", "30", "28%"], "30"),
        (["2 kg", "900 g", "3 kg"], "900 g"),
        (["80", "1.2万", "95"], "1.2万"),
    ],
)
def test_a_cell_in_another_unit_is_named(cells, odd):
    with pytest.raises(ValueError, match=f"'x' holds '{odd}' in row 3"):
        cluster_table(column(*cells), 2, blanks="median")
    assert prepare(column(*cells, columns=["other"])).X.shape == (3, 1)
    assert len(prepare(column(*cells, missing=odd), blanks="drop").X) == 2


@pytest.mark.parametrize(
    ("real", "code", "times"),
    [(range(25), -999, 3), (range(40, 60), -99, 1), (range(0, 9000, 700), -99, 1),
     ([1, 5, 2, 4], 99, 1), ([2, 7, 3, 5], -200, 2), (range(25), 999.9, 2)],
)  # fmt: skip
def test_a_likely_missing_code_is_asked_about(real, code, times):
    cells = [*np.random.default_rng(0).permutation(real) * 1.01, *[code] * times]
    table = column(*cells)
    assert noted(table, f"'x' holds {code},")
    with pytest.raises(ValueError, match=rf"missing=\[{code}\].*missing=\[\]"):
        cluster_table(table, 2)
    assert len(prepare(column(*cells, missing=code), blanks="drop").X) == len(real)
    assert code in prepare(column(*cells, missing=[])).values


@pytest.mark.parametrize(
    "cells",
    [
        [60, 99, 88, 75],
        [-1, 0, 1, -1, 1],
        [-1, 1, -1, 1],
        [-9, -3, 4, 12],
        [3, 5, 4, 700],
        [0, 0, 99],
    ],
)
def test_ordinary_values_are_not_taken_for_codes(cells):
    assert not column(*cells).questions


@pytest.mark.parametrize(
    ("first", "is_feature"),
    [
        ([11, 12, 13, 21, 31, 32, 51, 52], False),
        ([1, 2, 3, 4, 1, 2, 3, 4], False),
        ([1, 2, 2, 4, 5, 6, 7, 8, 9, 10], False),
        ([424773, 426727, 412374, 475328, 441720], False),
        ([31, 12, 13, 21, 35, 32, 51, 52], True),
        ([1, 2, 1, 2, 1, 1, 2, 1], True),
        ([1.5, 2.5, 4, 7, 9, 12], True),
    ],
)
def test_codes_and_ranks_are_not_features(first, is_feature):
    rows = (f"{cell},r{i},{i * i % 7}.5\n" for i, cell in enumerate(first))
    assert ("kode" in read("kode,name,x\n" + "".join(rows)).columns) == is_feature


def test_a_table_sorted_by_a_measurement_keeps_it():
    ages = [18, 23, 31, 40, 44, 67]
    assert column(*ages).columns == ["x", "other"]
    assert read_table(pd.DataFrame({"name": list("abcdef"), "age": ages})).columns == ["age"]


def test_text_in_a_workbook_stays_text():
    cells = ["1.1", "1.10", "1E2", " padded "]
    data = workbook(a=[["v", "x"], *([cell, i * i + 0.5] for i, cell in enumerate(cells))])
    assert read_table(data, columns=["x"]).frame["v"].tolist() == cells


def sales(sign, *names):
    names = [*names, *(f"c{i}" for i in range(12 - len(names)))]
    rows = (f"{name};{i * i % 29};{sign.format(i * 7.31)}\r\n" for i, name in enumerate(names))
    return "who;visits;spend\r\n" + "".join(rows)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (sales("{:.2f} €"), "cp1252"),
        (sales("{:.2f}", "Orléans", "Nîmes", "Lyon"), "cp1252"),
        (sales("{:.2f}", "Łódź", "Kraków", "Gdańsk"), "cp1250"),
        (sales("{:.2f}", "Москва", "Казань"), "cp1251"),
        (sales("￥{:.2f}", "张三", "李四", "王小明"), "gbk"),
        (sales("{:.2f}", "Zürich"), "utf-16-le"),
        (sales("{:.2f}").replace("who", "BMI"), "ascii"),
    ],
)
def test_encodings(text, encoding):
    table = read_table(text.encode(encoding))
    assert table.values.shape == (12, 2)
    assert table.frame.equals(read(text).frame)


def test_an_encoding_that_cannot_be_told_keeps_the_numbers_and_names_the_cure():
    data = sales("￥{:.2f}").encode("gbk")
    table = read_table(data)
    assert table.values.shape == (12, 2)
    assert noted(table, 'encoding="cp1252"', 'encoding="gb18030"')
    assert read_table(data, encoding="gb18030").frame["spend"][1] == "￥7.31"


def test_pounds_in_a_western_file_are_numbers():
    text = sales("£{:.2f}")
    assert read_table(text.encode("cp1252")).values.tolist() == read(text).values.tolist()


@pytest.mark.parametrize("first_byte", [199_999, 450_000])
def test_a_first_accent_far_down(first_byte):
    top = "town,x\n" + "Winterthur-Ost,1.5\nSchaffhausen-West,4\n" * (first_byte // 39 - 1)
    text = top + "Z" * (first_byte - len(top)) + "ürich,2\n"
    assert read(text).frame["town"].iloc[-1].endswith("Zürich")
