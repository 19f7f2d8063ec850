"""What the maths accepts, and what it says about the rest."""

import numpy as np
import pandas as pd
import pytest

import kmeans_teach as kt
from benchmarks.maths import blobs

X = [[0, 0], [0, 1], [4, 0], [4, 1]]
CALLS = [
    lambda data: kt.distances(data, data),
    lambda data: kt.assign(data, data),
    lambda data: kt.centroids(data, [0]),
    lambda data: next(kt.lloyd(data, data)),
    lambda data: kt.kmeans(data, 2),
    lambda data: kt.silhouette(data, [0]),
    lambda data: kt.sweep(data, [2]),
    lambda data: kt.noise_band(data, [2]),
    kt.standardise,
    kt.choose_k,
]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([0, 1, np.nan, 10, 11], r"NaN\) at row 2, column 0"),
        ([[0, 1], [2, -np.inf]], "infinity at row 1, column 1"),
        ([[0, 1], [2, 1e200]], "row 1, column 1.*too large"),
        ([[0, 1], [None, 2]], "None at row 1, column 0"),
        ([[0, 1], [2, "7"]], "text '7' at row 1, column 1"),
        ([1, 2j], "numbers only"),
        (pd.DataFrame({"a": [1, 2], "town": ["Ely", "Rye"]}), r"'Ely' at row 0, column 1 \('town'"),
        (pd.DataFrame({"a": [1, None], "b": [1, 2]}, dtype="Int64"), "row 1, column 0"),
        (np.ma.masked_equal([1, -200, 3], -200), "row 1, column 0"),
        ([], "empty"),
        ([[], []], "empty"),
        ([[1, 2], [3]], "differ in length"),
        (np.zeros((2, 2, 3)), r"shape is \(2, 2, 3\)"),
        ("data.csv", "must be a table"),
    ],
)
def test_bad_data_is_named(data, message):
    for call in CALLS:
        with pytest.raises(ValueError, match=message):
            call(data)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kt.kmeans(X, 0), "K must be a whole number, 1 or more, but it is 0"),
        (lambda: kt.kmeans(X, -1), "it is -1"),
        (lambda: kt.kmeans(X, 2.5), "it is 2.5"),
        (lambda: kt.kmeans(X, 5), "only 4 points"),
        (lambda: kt.kmeans([1, 1, 2, 2], 3), "only 2 distinct points"),
        (lambda: next(kt.lloyd([0.0, -0.0], [1, 2])), "only 1 distinct point"),
        (lambda: kt.kmeans(X, 2, init="best"), "init must be"),
        (lambda: kt.kmeans(X, 3, init=X[:2]), "init has 2 centres"),
        (lambda: kt.kmeans(X, 2, max_iter=0), "max_iter must"),
        (lambda: kt.kmeans(X, 2, seed=-1), "seed must"),
        (lambda: kt.kmeans(X, 2).predict([0, 1]), r"\[\[x, y\]\]"),
        (lambda: kt.silhouette(X, [0, 1]), r"4 points but labels has shape \(2,\)"),
        (lambda: kt.silhouette(X, [0, 0, np.nan, 1]), "label of row 2 is missing"),
        (lambda: kt.silhouette(X, pd.array([0, None, 1, 1])), "label of row 1 is missing"),
        (lambda: kt.silhouette(X, ["a", "a", np.nan, "b"]), "label of row 2 is missing"),
        (lambda: kt.silhouette(X, [0, None, 1, 1]), "label of row 1 is missing"),
        (lambda: kt.silhouette(X, [0, np.float32("nan"), 1, 1]), "label of row 1 is missing"),
        (lambda: kt.silhouette(X, pd.Categorical(["a", None, "b", "b"])), "row 1 is missing"),
        (lambda: kt.silhouette(X, np.ma.masked_equal([0, 9, 1, 1], 9)), "row 1 is missing"),
        (lambda: kt.silhouette(X, pd.to_datetime(["2020", None, "2021", "2021"])), "1 is missing"),
        (lambda: kt.centroids(X, [0, None, 1, 1]), "label of row 1 is missing"),
        (lambda: kt.centroids(X, [0, 0, 2, 2]), "Cluster 1 is empty"),
        (lambda: kt.centroids(X, [0, 0, 1, 1], k=3), "Cluster 2 is empty"),
        (lambda: kt.centroids(X, [0, 1, 2, 10**12]), "Cluster 3 is empty"),
        (lambda: kt.centroids(X, [0, 0, 1, 2], k=2), "row 3 has 2"),
        (lambda: kt.centroids(X, [0, -1, 1, 0.5]), "row 1 has -1"),
        (lambda: [*kt.lloyd(X, X[:2], assign=lambda *_: None)], "assign must return a label"),
        (lambda: [*kt.lloyd(X, X[:2], assign=lambda *_: [1, 1, 2, 2])], "assign.*row 2 has 2"),
        (lambda: [*kt.lloyd(X, X[:2], update=lambda *_: None)], "result of update must be"),
        (lambda: [*kt.lloyd(X, X[:2], update=lambda *_: [0, 4])], r"update.*shape \(2, 2\)"),
        (lambda: kt.sweep(X, 3), "ks must list"),
        (lambda: kt.choose_k(X, []), "ks must list"),
        (lambda: kt.valley(X, kt.kmeans(X, 1)), "at least two clusters"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "data",
    [
        np.array(X, np.float32),
        np.asfortranarray(X),
        pd.DataFrame({"x": [0, 0, 4, 4], "y": [False, True, False, True]}),
        pd.DataFrame(X, dtype="Int64"),
    ],
)
def test_any_numeric_table_will_do(data):
    assert kt.kmeans(data, np.int64(2)).centres.tolist() == [[0, 0.5], [4, 0.5]]


@pytest.mark.parametrize(
    "labels",
    [
        list("bbaa"),
        [7, 7, -1, -1],
        ["a", "a", 0, 0],
        ["None", "None", "nan", "nan"],
        [1, 1, "1", "1"],
        [[0], [0], [1], [1]],
    ],
)
def test_labels_may_be_any_values(labels):
    assert kt.silhouette(X, labels).score == kt.silhouette(X, [0, 0, 1, 1]).score


def test_predict_matches_columns_by_name():
    iris = kt.datasets.iris()
    frame = pd.DataFrame(iris.X, columns=iris.features)
    for init in (None, "random"):
        fit = kt.kmeans(frame, 3, init=init)
        for new in (frame, frame.iloc[:, [2, 0, 3, 1]], iris.X, pd.DataFrame(iris.X)):
            assert np.array_equal(fit.predict(new), fit.labels)
    with pytest.raises(ValueError, match="'colour'"):
        fit.predict(frame.rename(columns={iris.features[0]: "colour"}))


def test_other_tables_match_columns_by_name_too():
    frame = pd.DataFrame(X, columns=["x", "y"])
    centres = pd.DataFrame({"y": [0, 0], "x": [0, 4]})
    assert kt.assign(frame, centres).tolist() == [0, 0, 1, 1]
    assert kt.distances(frame, centres)[2].tolist() == [4, 0]
    assert next(kt.lloyd(frame, centres)).labels.tolist() == [0, 0, 1, 1]
    assert kt.kmeans(frame, 2, init=centres).inertia == 1


def test_input_is_never_written_to():
    data = blobs(100, 2, 3).round()
    data.flags.writeable = False
    fit = kt.kmeans(data, 3, init=data[:3])
    assert kt.choose_k(data).k >= 1
    assert not np.shares_memory(fit.centres, data)
    assert not np.shares_memory(kt.standardise(data), data)
