"""The standard scores for each K, and the sentence that compares them."""

import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach.scores import compare_scores, preferred_ks, score_table


@pytest.mark.parametrize("unit", [1, 1e-12])
def test_the_scores_are_those_worked_on_paper(unit):
    X = np.multiply([9, 1, 8, 2, 3, 10], unit)
    table = score_table(X, kt.choose_k(X, [2, 3]))
    assert table.index.tolist() == [1, 2, 3]
    assert table.loc[1].dropna().index.tolist() == ["gap", "gap error"]
    assert table.loc[2, "Calinski–Harabasz"] == pytest.approx(73.5 / (4 / 4))
    assert table.loc[2, "Davies–Bouldin"] == pytest.approx((2 / 3 + 2 / 3) / 7)
    assert table.loc[2, "silhouette"] == pytest.approx(kt.silhouette(X, 5 * unit < X).score)


def test_scores_that_agree():
    X = kt.datasets.blobs(90, 3, gap=12).X
    assert compare_scores(X, kt.choose_k(X, range(2, 6))) == (
        "The scores agree: the silhouette, Calinski–Harabasz, Davies–Bouldin "
        "and the gap statistic prefer K = 3."
    )


def test_scores_that_disagree():
    X = kt.datasets.uniform(200).X
    choice = kt.choose_k(X, range(2, 6))
    assert preferred_ks(X, choice)["gap"] == 1
    sentence = compare_scores(X, choice)
    assert sentence.startswith("The scores disagree: ")
    assert sentence.endswith("; the gap statistic prefers K = 1.")


@pytest.mark.parametrize("X", [[5], [1, 2], [[3, 3]] * 40, [0, 1] * 20])
def test_a_score_that_does_not_exist_is_blank_and_has_no_vote(X):
    choice = kt.choose_k(X)
    assert score_table(X, choice)["Calinski–Harabasz"].isna().all()
    assert "Calinski–Harabasz" not in compare_scores(X, choice)
