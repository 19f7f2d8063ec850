"""Pictures of a user's features, and of their names."""

import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.text import Text
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

import kmeans_teach as kt
from kmeans_teach import datasets, plots
from kmeans_teach.plots import fonts
from kmeans_teach.plots.features import shorten
from kmeans_teach.plots.show import render
from kmeans_teach.plots.style import panels


def test_the_projection_is_scikit_learns():
    X = kt.standardise(datasets.wine().X)
    flat, pca = plots.project(X, "abcdefghijklm"), PCA(2)
    assert_allclose(abs(flat.places), abs(pca.fit_transform(X)), atol=1e-9)
    assert flat.kept == pytest.approx(pca.explained_variance_ratio_.sum())


def lettered(words):
    """The pixels of a figure with `words` in every place that takes a user's names."""
    figure, (ax,) = panels()
    plots.profiles(ax, [-1, -2], [0, 1], [words])
    plots.axis_names(ax, words, words)
    plots.note(ax, (0, 0), words)
    return render(figure).tobytes(), [t.get_text() for t in figure.findobj(Text) if t.get_visible()]


def test_chinese_names_draw_as_text_and_leave_the_settings_alone():
    if not fonts.families("收"):
        pytest.skip("This machine has no Chinese font.")
    before = dict(mpl.rcParams.copy())
    pixels, texts = lettered("收入 −1 $ (US$)")
    assert texts.count("收入 −1 $ (US$)") == 4
    assert pixels != lettered("支出 −1 $ (US$)")[0]
    assert dict(mpl.rcParams.copy()) == before


def test_with_no_font_one_message_says_so(monkeypatch, capsys):
    monkeypatch.setattr(fonts, "_installed", list)
    monkeypatch.setattr(fonts, "_family", fonts._family.__wrapped__)
    fonts._stand_in.cache_clear()
    assert lettered("收入 −1")[1].count("□□ −1") == 4
    assert capsys.readouterr().out == fonts.NO_FONT + "\n"


def test_latin_text_looks_for_no_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", None)
    assert lettered("Größe −1 µm")[1].count("Größe −1 µm") == 4


def test_a_long_table_is_drawn_in_part_with_its_smallest_cluster():
    X, labels = np.random.default_rng(0).normal(size=(50_000, 2)), np.zeros(50_000, int)
    labels[:3] = 1
    _, (ax,) = panels()
    plots.projection(ax, plots.project(X, "xy"), labels)
    large, small = (len(line.get_xdata()) for line in ax.lines)
    assert (round(large, -2), small) == (3000, 3)
    assert ax.texts[0].get_text() == f"{large + small:,} of 50,000 rows are drawn"


@pytest.mark.parametrize(
    ("form", "parts"),
    [
        ("Average monthly spending on {} in the last year (yuan)", ["food", "fuel", "rent"]),
        ("Concentration of ozone in {} at the roadside stations", ["2022", "2023", "2024"]),
        ("二零二三年全年各地区规模以上{}企业主营业务收入合计金额万元", ["工业", "商业", "农业"]),
    ],
)
def test_long_names_that_differ_in_the_middle_show_the_difference(form, parts):
    _, (ax,) = panels()
    plots.profiles(ax, [[0, 0, 0], [1, 1, 1]], [0, 1], [form.format(part) for part in parts])
    for letters in 16, 26, 36:
        short = shorten([form.format(part) for part in parts], letters)
        assert all(part[0] in name for part, name in zip(parts, short, strict=True))
    if form.isascii():
        labels = [label.get_text() for label in ax.get_yticklabels()]
        assert all(f"{part}…" in label for part, label in zip(parts, labels, strict=True))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab 1年", max_size=40), unique=True, max_size=6))
def test_short_names_are_always_short_and_different(middles):
    short = shorten([f"the same start {middle} the same end" for middle in middles], 16)
    assert len(set(short)) == len(middles)
    assert all(len(name) <= 20 for name in short)
